"""Starting `supplygraph serve`, and talking to it. The benchmarks use this too."""

import signal
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from tests.support import spawn

TOKEN = "a-token-for-tests"


class Served(NamedTuple):
    url: str
    process: object

    def client(self, name=None):
        cookies = {"supplygraph_name": name} if name else None
        headers = {"authorization": f"Bearer {TOKEN}"}
        return httpx.Client(base_url=self.url, headers=headers, cookies=cookies, timeout=300, trust_env=False)


@contextmanager
def serving(address, home, *options):
    environment = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password, "SUPPLYGRAPH_HOME": str(home)}
    process = spawn("serve", "--port", 0, *options, SUPPLYGRAPH_TOKEN=TOKEN, **environment)
    try:
        printed = process.stdout.readline()
        assert TOKEN in printed, process.stderr.read()
        yield Served(printed.split()[-1].partition("/?")[0].replace("127.0.0.1", "localhost"), process)
    finally:
        process.send_signal(signal.SIGTERM)
        _, log = process.communicate(timeout=120)
    assert "Traceback" not in log, log


def finished(client, started):
    """Wait for the job that a request has started, and return how it ended."""
    assert started.status_code == 202, started.text
    while (job := client.get(f"/api/jobs/{started.json()['job']}").json())["state"] in ("waiting", "running"):
        time.sleep(0.1)
    return job


def upload(client, name, text):
    return client.post("/api/uploads", files={"file": (name, text.encode())}).json()["upload"]
