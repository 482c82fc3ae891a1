"""deploy/Caddyfile, run natively: on loopback, with a certificate authority of its own."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

from testkit.redis import free_port
from tests.hosting.processes import ROOT

CONFIG = ("--config", ROOT / "deploy/Caddyfile", "--adapter", "caddyfile")
OFFLINE = "default_bind 127.0.0.1\nlocal_certs\nauto_https disable_redirects\nocsp_stapling off"


class Caddy:
    def __init__(self, path, home, nodes, base_path, options=""):
        self.binary = shutil.which("caddy", path=path)
        assert self.binary, "This test needs caddy. scripts/test installs it."
        self.port = free_port()
        self.url = f"wss://127.0.0.1:{self.port}{base_path}/ws"
        self.authority = home / "caddy/pki/authorities/local/root.crt"
        self._log = home / "caddy.log"
        self._env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home)) | {
            "PROXY_SITE": f"https://127.0.0.1:{self.port}",
            "PROXY_OPTIONS": f"{OFFLINE}\n{options}",
            "PROXY_SERVERS": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
            "TAPAGE_BASE_PATH": base_path,
        }

    def __enter__(self):
        self._check_that_it_stays_on_this_machine()
        with self._log.open("w") as log:
            command = [self.binary, "run", *CONFIG]
            self._process = subprocess.Popen(command, env=self._env, stdout=log, stderr=log)
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def status(self, path, headers=None):
        """Of a GET, or None until it serves with a certificate that checks out."""
        assert self._process.poll() is None, self.log
        try:
            context = ssl.create_default_context(cafile=self.authority)
            with closing(HTTPSConnection("127.0.0.1", self.port, context=context)) as connection:
                connection.request("GET", path, headers=headers or {})
                return connection.getresponse().status
        except OSError:
            return None

    def _check_that_it_stays_on_this_machine(self):
        config = json.loads(subprocess.check_output([self.binary, "adapt", *CONFIG], env=self._env))
        apps = config["apps"]
        (server,) = apps["http"]["servers"].values()
        assert server["listen"] == [f"127.0.0.1:{self.port}"]
        assert server["automatic_https"]["disable_redirects"]
        assert set(re.findall(r'"dial": "([^":]*)', json.dumps(server))) == {"127.0.0.1"}
        assert config["admin"]["disabled"]
        assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        policies = apps["tls"]["automation"]["policies"]
        assert {issuer["module"] for p in policies for issuer in p["issuers"]} == {"internal"}
