"""`demo`: from nothing to inferred edges, on IWSC or the bundled sample."""

import logging
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from supplygraph.domain.results import Result
from supplygraph.graph import inferred, schema, sources
from supplygraph.loaders.tables import iwsc
from supplygraph.operations.expand.job import ExpandResult, expand
from supplygraph.operations.load.job import load
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.requests.data import LoadRequest
from supplygraph.operations.requests.inference import ExpandRequest
from supplygraph.operations.requests.server import DemoRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError, SetupError

log = logging.getLogger(__name__)

SAMPLE_CREDIT = "The sample's companies and relationships are fictional, and were written by a language model."


@dataclass(frozen=True)
class DemoResult(Result):
    """What the demo loaded and inferred, and how to log in to the Browser."""

    credit: str
    load: LoadResult
    expand: ExpandResult
    company: str
    """The name of the company whose inferences are shown."""
    examples: list[dict[str, Any]]
    browser: str
    username: str
    password: str

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each of `examples`."""
        return self.examples


def sample_files() -> list[Path]:
    folder = Path(str(resources.files("supplygraph.loaders"))) / "sample"
    return [folder / "companies.csv", folder / "relationships.csv"]


def demo(session: Session, request: DemoRequest, context: Context) -> DemoResult:
    server, path = session.local("demo"), request.iwsc
    database = session.connect() if session.exists else None
    # A second demo goes on with the data of the first, whether or not IWSC can be reached now.
    sample = request.sample or (path is None and database is not None and "sample" in sources.read_all(database))
    if path is None and not sample:
        try:
            log.info("Downloading IWSC from github.com")
            path = iwsc.download()
        except SetupError as error:
            log.warning("%s Using the bundled sample instead; if you have IWSC.json, give its path.", error)
    files, source, credit = (
        ([path], "IWSC", iwsc.CREDIT) if path and not sample else (sample_files(), "sample", SAMPLE_CREDIT)
    )
    if database and not schema.holds_only(database, source):
        raise InputError(f"The graph in {server.home} holds other data. Give the demo another {spell('home')}.")
    loaded = load(session, LoadRequest(files=tuple(files), source=source), context)
    expanded = expand(session, ExpandRequest(), context)
    examples = inferred.showcase(session.graph())
    company = examples[0]["company"] if examples else ""
    address = server.address
    return DemoResult(credit, loaded, expanded, company, examples, server.browser, address.username, address.password)
