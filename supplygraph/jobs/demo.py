"""`demo`: from nothing to inferred edges, on IWSC or the bundled sample."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from supplygraph.domain.errors import InputError, SetupError
from supplygraph.graph import bookkeeping
from supplygraph.jobs.expand import ExpandOptions, ExpandResult, expand
from supplygraph.jobs.load import LoadOptions, LoadResult, load
from supplygraph.jobs.workspace import Workspace
from supplygraph.loaders import iwsc
from supplygraph.loaders.batch import ReadOptions

log = logging.getLogger(__name__)

SAMPLE_CREDIT = "The sample's companies and relationships are fictional, and were written by a language model."


@dataclass(frozen=True)
class DemoResult:
    credit: str
    load: LoadResult
    expand: ExpandResult
    company: str
    """The name of the company whose inferences are shown."""
    examples: list[dict[str, Any]]
    browser: str
    username: str
    password: str


def sample_files() -> list[Path]:
    folder = Path(str(resources.files("supplygraph.loaders"))) / "sample"
    return [folder / "companies.csv", folder / "relationships.csv"]


def demo(workspace: Workspace, path: Path | None, *, sample: bool) -> DemoResult:
    server = workspace.local("demo")
    database = workspace.connect() if workspace.exists else None
    # A second demo goes on with the data of the first, whether or not IWSC can be reached now.
    sample = sample or (path is None and database is not None and "sample" in bookkeeping.source_properties(database))
    if path is None and not sample:
        try:
            log.info("Downloading IWSC from github.com")
            path = iwsc.download()
        except SetupError as error:
            log.warning("%s Using the bundled sample instead; if you have IWSC.json, give its path.", error)
    files, source, credit = (
        ([path], "IWSC", iwsc.CREDIT) if path and not sample else (sample_files(), "sample", SAMPLE_CREDIT)
    )
    if database:
        ((nodes, stated),) = database.rows("schema.count_nodes", sources=[source])
        if nodes > stated:
            raise InputError(
                f"The graph in {server.home} holds other data. Give the demo a folder of its own with --home."
            )
    loaded = load(workspace, files, ReadOptions(source=source), LoadOptions(), lambda _: False)
    expanded = expand(workspace, ExpandOptions(), {})
    examples = [dict(row) for row in workspace.graph().column("inferred.showcase")]
    company = examples[0]["company"] if examples else ""
    address = server.address
    return DemoResult(credit, loaded, expanded, company, examples, server.browser, address.username, address.password)
