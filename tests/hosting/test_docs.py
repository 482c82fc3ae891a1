"""The operator's manual stays in step with the server."""

import re
from fnmatch import fnmatch

import pytest

from tapage_server import reference
from tapage_server.store.redis import layout
from tapage_server.tools.loadtest.report import Report
from tests.hosting.processes import ROOT

GENERATED = reference.pages()
MANUAL = {page.name: page.read_text("utf-8") for page in ROOT.glob("docs/host/*.md")}


@pytest.mark.parametrize("page", GENERATED, ids=str)
def test_the_generated_page_is_up_to_date(page):
    assert (ROOT / page).read_text("utf-8") == GENERATED[page], f"Run `{reference.COMMAND}`."


def test_each_flag_variable_and_metric_that_the_manual_names_exists():
    def names(pages):
        return set(re.findall(r"(?<=`)--[a-z-]+|TAPAGE_\w+|(?<=`)tapage_\w+", "\n".join(pages)))

    redis_flag = "--appendonly"
    assert names(MANUAL.values()) - names(GENERATED.values()) == {redis_flag}


def test_each_link_to_a_heading_of_the_manual_finds_it():
    links = re.findall(r"\]\(([\w-]+\.md)#([\w-]+)\)", "\n".join(MANUAL.values()))
    headings = {
        (name, heading.lower().replace(" ", "-"))
        for name, text in MANUAL.items()
        for heading in re.findall(r"^#+ (.*)", text, re.M)
    }
    assert links and set(links) <= headings


def test_the_table_of_redis_keys_covers_the_layout():
    patterns = re.findall(r"`(tapage:\S+)`", MANUAL["redis.md"])
    keys = re.findall(r"^    (tapage:\S+)", layout.__doc__.partition("Sharded channels")[0], re.M)
    assert keys and all(any(fnmatch(key, pattern) for pattern in patterns) for key in keys)


def test_the_load_tests_report_is_listed_whole():
    listed = re.search(r"the report is one object: (.*?)\.", MANUAL["monitoring.md"], re.S)[1]
    assert tuple(re.findall(r"`(\w+)`", listed)) == Report.__struct_fields__
