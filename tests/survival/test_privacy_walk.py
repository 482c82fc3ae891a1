"""Nothing erased, hidden or deleted comes back, and nothing else goes, whatever happens around."""

import pytest

from testkit.privacy.stores import STORES
from testkit.privacy.walk import walk
from testkit.released import checkout, python_path

LEAKY_RELEASE = "fefb0bd"
LEAKS = {("leak", "erased"), ("leak", "hidden"), ("leak", "deleted")}


@pytest.mark.parametrize("store", STORES)
async def test_no_route_frame_or_stored_byte_gives_what_was_taken_back(store, pytestconfig):
    walked = await walk(store, pytestconfig.getoption("seed"))
    assert walked.audit.findings == {}, walked.trail
    assert walked.missing == []


async def test_the_walk_finds_each_kind_of_leak_in_the_release_that_had_them(pytestconfig):
    def all_leak(findings):
        return {(finding.fault, finding.what) for finding in findings} >= LEAKS

    seed, release = pytestconfig.getoption("seed"), python_path(checkout(LEAKY_RELEASE))
    walked = await walk("redis", seed, enough=all_leak, PYTHONPATH=release)
    assert all_leak(walked.audit.findings)
