"""Requests that get results out."""

from collections.abc import Mapping
from dataclasses import MISSING
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supplygraph.domain import limits
from supplygraph.domain.relations import Relation, Role
from supplygraph.domain.results import Rows
from supplygraph.domain.sheets import Sheet
from supplygraph.operations.requests.base import (
    RELATION,
    ROLE,
    SHARE,
    Request,
    ScoringOptions,
    Texts,
    argument,
    request_for,
)
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.analysis.plotted import Plotted  # noqa: F401


@request_for("query.query")
class QueryRequest(Request[Rows[dict[str, Any]]]):
    """List the library's queries, run one, or run your own."""

    name: str | None = argument("A query of the library.", None)
    params: Mapping[str, Any] | None = option("The query's parameters.", flag="--param")
    cypher: str | None = option("Any read-only query. A parameter that reads as JSON is taken as such.")
    timeout: float = option("Stop the query after so many seconds.", limits.QUERY_SECONDS, limits=(0.001, 86_400))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.name and self.cypher is not None:
            raise InputError(f"Give either a query's name or {spell('cypher')}.")


@request_for("export.export", asks=True)
class ExportRequest(Request[Sheet]):
    """Write edges or companies as .csv, .xlsx, .jsonl or .graphml."""

    path: Path = argument("The file to write.", metavar="FILE", path=True)
    what: str = option("Which edges, or the companies.", "both", choices=("both", "inferred", "known", "companies"))
    company: Texts = option("Only this company's.", ())
    relation: tuple[Role, ...] = option("Only this relation's.", (), **ROLE)
    min_confidence: float = option("Leave out weaker inferences.", 0.0, limits=SHARE)


@request_for("plot.plot", asks=True)
class PlotRequest(Request["Plotted"], ScoringOptions):
    """Write a plot as one HTML file that works offline. `routes` needs a COMPANY."""

    kind: str = argument("What to plot.", choices=("map", "routes", "scores", "scorers", "descriptions"))
    company: str | None = argument("A company's id or name.", None)
    out: Path = option("The file to write. By default, KIND.html.", MISSING, metavar="FILE.html", path=True)
    relation: tuple[Relation, ...] = option("The relation to show.", (Relation.CUSTOMERS,), **RELATION)
    colour: str | None = option("Colour the map by this.", flag="--colour --color", metavar="PROPERTY")
    scorer: Texts = option("The scorer, or for `scorers` several.", ())

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.kind == "routes") != (self.company is not None):
            raise InputError("`plot routes` needs a company, and the other plots take none.")
        if len(self.relation) != 1:
            raise InputError(f"A plot shows one relation. Give it as {spell('relation')}.")


@request_for("server.browser_files", asks=True)
class BrowserFilesRequest(Request[Rows[Path]]):
    """Write the style and queries, to drop on any Neo4j Browser."""

    folder: Path = argument("The folder to write to.", metavar="DIR", path=True)
