"""The two trees that these tests compare, and how to run a program from either."""

import re
import sys
from pathlib import Path

from testkit import released
from tests.js.node import ROOT, run

PROGRAMS = Path(__file__).parent / "programs"


def root_of(version):
    return {"released": released.checkout(), "today": ROOT}[version]


def python(version, *arguments):
    path = released.python_path(root_of(version))
    return run("env", f"PYTHONPATH={path}", sys.executable, *arguments)


def javascript_sdk(version):
    return (root_of(version) / "client_sdk/js/sdk/tapage.js").as_uri()


def released_text(path):
    return (released.checkout() / path).read_text("utf-8")


def snippets(language, page):
    return re.findall(rf"```{language}\n(.*?)```", released_text(page), re.DOTALL)
