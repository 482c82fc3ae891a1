from contextlib import AsyncExitStack

import pytest

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.site_folder import site_folder


@pytest.fixture
async def serve(tmp_path):
    """Starts a server with these files in its site's folder, and gives its port."""
    async with AsyncExitStack() as stack:

        async def serve(files=None, **settings):
            config = Config(port=0, site_dir=site_folder(tmp_path, files or {}), **settings)
            return (await stack.enter_async_context(Server(config))).port

        yield serve
