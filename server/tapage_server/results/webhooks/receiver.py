"""The operator's endpoint for webhooks: signing a request, and reading its reply."""

import asyncio
import logging
import ssl
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from standardwebhooks import Webhook

from tapage_server.config import Config
from tapage_server.terminal.failure import Failure

TIMEOUT_SECONDS = 15.0
ADVISED_SECRET_LENGTH = len("whsec_") + 24 * 4 // 3

log = logging.getLogger(__name__)


class FailedAttempt(NamedTuple):
    cause: str
    """It never quotes the URL, which may hold a secret."""
    status: int | None = None
    retry_after_seconds: float = 0


class Receiver:
    def __init__(self, config: Config) -> None:
        self._url = config.webhook_url
        self._signers = [Webhook(secret) for secret in config.webhook_secrets()]
        try:
            # By itself httpx trusts a list of authorities of its own, not the system's.
            self._client = httpx.AsyncClient(verify=ssl.create_default_context(), timeout=None)
        except (ImportError, ValueError, httpx.InvalidURL):
            # The error's own text may quote the proxy's password.
            advice = "Give HTTP_PROXY, HTTPS_PROXY and ALL_PROXY an http:// URL, or set NO_PROXY=*."
            raise Failure(f"Webhooks can't use this system's proxy. {advice}") from None
        if any(len(one.rstrip("=")) < ADVISED_SECRET_LENGTH for one in config.webhook_secrets()):
            log.warning("--webhook-secret is under 24 bytes, the least that the standard advises.")

    async def close(self) -> None:
        await self._client.aclose()

    async def post(self, id_: str, body: bytes) -> FailedAttempt | None:
        now = datetime.now(UTC)
        signatures = (signer.sign(id_, now, body.decode()) for signer in self._signers)
        headers = {
            "content-type": "application/json",
            "webhook-id": id_,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        request = self._client.stream("POST", self._url, content=body, headers=headers)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), request as response:
                if response.is_success:
                    return None
                status, asked = response.status_code, response.headers.get("Retry-After", "")
                return FailedAttempt(f"status {status}", status, _seconds(asked))
        except httpx.ConnectError as error:
            return FailedAttempt(f"can't connect ({error})")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            return FailedAttempt(type(error).__name__)


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date. Anything else asks for no wait."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
