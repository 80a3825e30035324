"""Requests that look things up: a company by its name, what is held on it, and the state of the whole graph."""

from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.domain import limits
from supplygraph.domain.results import Rows
from supplygraph.operations.requests.base import ReportOptions, Request, argument, request_for
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.company import Profile  # noqa: F401
    from supplygraph.operations.overview import Overview  # noqa: F401
    from supplygraph.operations.preview import TablePreview  # noqa: F401
    from supplygraph.operations.search import Named  # noqa: F401


@request_for("search.search")
class SearchRequest(Request[Rows["Named"]]):
    """Find companies by the beginning of a name, an alias or an id."""

    text: str = argument("A name, or part of one.")
    top: int = option("How many companies.", 10, limits=(1, limits.TOP))


@request_for("company.company", asks=True)
class CompanyRequest(Request["Profile"], ReportOptions):
    """Show what a company does, and its known and likely partners with their evidence, as the graph holds them."""

    company: str = argument("A company's id or name.")
    other: str | None = option("Only what concerns this company.", metavar="COMPANY")
    top: int = option("Partners of each kind.", 10, limits=(1, 10**9))


@request_for("overview.overview")
class OverviewRequest(Request["Overview"]):
    """Say what is in the graph, whether its inferences are up to date, and what waits for a person."""


@request_for("preview.preview")
class PreviewRequest(Request[Rows["TablePreview"]]):
    """Show the columns and first rows of some files, as `load` would see them."""

    files: tuple[Path, ...] = argument("The files.", metavar="FILE", path=True, parse=Path)
    encoding: str | None = option("Such as utf-8 or cp1250. By default it is detected.", metavar="NAME")
