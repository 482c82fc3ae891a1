"""Plain HTTP requests to a server that may be on this very event loop."""

import asyncio
from http.client import HTTPConnection


async def fetch(port, path, method="GET", **headers):
    """The response, with its bytes in `body`."""

    def request():
        connection = HTTPConnection("127.0.0.1", port, timeout=10)
        try:
            fields = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, headers=fields)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    return await asyncio.to_thread(request)


async def metric(port, sample):
    """The value of a sample such as `tapage_commands_total{outcome="ok"}`, or 0."""
    response = await fetch(port, "/metrics")
    assert response.status == 200, response.body
    lines = response.body.decode().splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{sample} "))
