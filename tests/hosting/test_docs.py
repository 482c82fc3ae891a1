"""docs/host/deploying.md stays in step with the server."""

import re

from tapage_server.config import flag
from tapage_server.hosting.flags import description, settings
from tapage_server.runtime.metrics import Metrics
from tests.hosting.processes import ROOT

PAGE = (ROOT / "docs/host/deploying.md").read_text()


def row(field):
    default = "off" if field.default is False else f"`{field.default}`" if field.default else "none"
    return f"| `{flag(field.name)}` | {default} | {description(field)} |"


def test_the_table_of_settings_is_the_servers_own():
    assert re.findall(r"^\| `--.*", PAGE, re.M) == [row(field) for field in settings()]


def test_the_table_of_metrics_is_complete():
    served = set(re.findall(r"# TYPE (\w+)", Metrics().render().decode()))
    served = {name for name in served if not name.endswith("_created")}
    assert set(re.findall(r"^\| `(tapage_\w+)` \|", PAGE, re.M)) == served
