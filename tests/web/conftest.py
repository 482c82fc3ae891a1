import pytest

from tapage_server.api import bundles
from testkit.checkouts import Checkout


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A copy of this checkout with fresh bundles, whether or not the committed ones are."""
    return Checkout(tmp_path_factory.mktemp("built")).build()


@pytest.fixture
def bundled(built, monkeypatch):
    """The servers of this process serve those bundles."""
    monkeypatch.setattr(bundles, "BUILT", built.root / "server/tapage_server/built")


@pytest.fixture
def unbundled(tmp_path, monkeypatch):
    """The servers of this process serve the sources, so a test can import any of them."""
    monkeypatch.setattr(bundles, "BUILT", tmp_path / "nothing")
