"""`/qr.svg?text=`: a QR code, for phones to join a room by."""

import io
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tapage_server.api.replies import reply
from tapage_server.limits.work_budget import in_thread

QR_BYTES = 200


async def qr_code(request: Request) -> Response:
    text = next(filter(None, request.query_params.getlist("text")), "")
    if not 0 < len(text.encode()) <= QR_BYTES:
        return reply(HTTPStatus.BAD_REQUEST, f"Give ?text=, of {QR_BYTES} bytes at most.")
    svg = await in_thread(None, lambda: _draw(text))
    return reply(HTTPStatus.OK, svg, {"Content-Type": "image/svg+xml"})


def _draw(text: str) -> bytes:
    import segno

    svg = io.BytesIO()
    # Choosing the best of the eight masks would take eight times as long.
    segno.make_qr(text, mask=0).save(svg, kind="svg", light="#fff", omitsize=True)
    return svg.getvalue()


ROUTES = [Route("/qr.svg", qr_code)]
