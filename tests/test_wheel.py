import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from supplygraph.loaders.tables import iwsc
from supplygraph.local_neo4j.local import LocalServer
from supplygraph.support.errors import SetupError
from tests.web.serving import serving


@pytest.mark.slow
def test_the_wheel_runs_the_demo_and_the_workbench_outside_the_checkout(tmp_path, monkeypatch):
    def python(*arguments, **options):
        return subprocess.run(
            [sys.executable, *arguments], check=True, capture_output=True, text=True, **options
        ).stdout

    python("-m", "build", "--wheel", "--outdir", tmp_path, Path(__file__).parents[1])
    python("-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", *tmp_path.glob("*.whl"))
    own = {"PYTHONPATH": str(tmp_path / "site"), "SUPPLYGRAPH_HOME": str(tmp_path / "home"), "NEO4J_URI": "ignored"}
    outside = {"cwd": tmp_path, "env": os.environ | own}
    assert python("-c", "import supplygraph; print(supplygraph.__file__)", **outside).startswith(str(tmp_path))
    try:
        result = json.loads(
            python(tmp_path / "site/bin/supplygraph", "demo", "--sample", "--format", "json", **outside)
        )
        address = LocalServer(tmp_path / "home").address
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PYTHONPATH", own["PYTHONPATH"])
        with serving(address, tmp_path / "home") as workbench, workbench.client() as client:
            for path in ("/", "/static/workbench.js", "/static/page.css", "/parts/report/spend"):
                client.get(path).raise_for_status()
    finally:
        python("-m", "supplygraph", "down", **outside)
    assert len({row["type"] for row in result["examples"]}) == 3
    assert "language model" in result["credit"]


def test_help_imports_nothing_heavy():
    probe = "import sys, supplygraph.cli; print(*sorted({'numpy', 'neo4j', 'rich'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == ""


def test_a_wrong_download_is_refused_and_demo_falls_back(local_sample, local_server, monkeypatch, caplog, tmp_path):
    download, wrong = iwsc.download, f"http://127.0.0.1:{local_server.ports.http}/"

    def download_wrong():
        with monkeypatch.context() as patch:
            patch.setenv("SUPPLYGRAPH_CACHE", str(tmp_path))
            return download(wrong)

    with pytest.raises(SetupError):
        download_wrong()
    local_sample.unload("sample", yes=True)
    monkeypatch.setattr(iwsc, "download", download_wrong)
    assert local_sample.demo().load.companies_added == 56
    assert "bundled sample instead" in caplog.text
