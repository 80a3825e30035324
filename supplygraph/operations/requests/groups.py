"""Requests about who owns whom, and who is on a watch list."""

from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.domain import limits
from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.operations.requests.base import OperationKind, ReportOptions, Request, argument, request_for
from supplygraph.operations.requests.review import SignatureOptions
from supplygraph.operations.requests.risk import PeriodOptions
from supplygraph.support.context import spell
from supplygraph.support.errors import UsageError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.group import CompanyGroup  # noqa: F401
    from supplygraph.operations.screen.result import Hit, Screening  # noqa: F401


@request_for("group.group", asks=True)
class GroupRequest(Request["CompanyGroup"], ReportOptions):
    """Show a company's owners and subsidiaries, known and likely."""

    company: str = argument("A company's id or name.")


@request_for("screen.job.screen", OperationKind.LONG, asks=True)
class ScreenRequest(Request["Screening"], PeriodOptions):
    """Find the companies that are on these watch lists, or are owned by those that are."""

    lists: tuple[Path, ...] = argument(
        "The lists' files. By default, the lists that were screened against before.",
        (),
        metavar="LIST",
        path=True,
        parse=Path,
    )
    for_: str | None = option("Keep only this company's suppliers, with their tier and spend.", metavar="COMPANY")
    tiers: int = option("How many steps away.", 3, limits=(1, limits.TIERS))
    date: Day = option("The lists' date. By default, the day on which their files were saved.", metavar="DATE")
    name_column: str | None = option("The column of names, in a table of your own.")
    encoding: str | None = option("Such as utf-8 or cp1250. By default it is detected.", metavar="NAME")

    def __post_init__(self) -> None:
        super().__post_init__()
        for needed, its_options in (
            ("for_", {"tiers", "as_of", "since", "where_edge"}),
            ("lists", {"date", "name_column", "encoding"}),
        ):
            if not getattr(self, needed) and (idle := sorted(its_options & self.given().keys())):
                raise UsageError(
                    f"{spell(idle[0])} needs {spell('for_') if needed == 'for_' else 'the file of a list'}."
                )


@request_for("screen.job.resolve_hit", OperationKind.WRITE)
class ResolveHitRequest(Request[Rows["Hit"]], SignatureOptions):
    """Say whether a company is the one on a watch list. A no clears it until the list's entry changes."""

    company: str = argument("A company's id or name.")
    verdict: str = argument("Whether it is the listed party.", choices=("yes", "no"))
    key: str | None = option("The key of one hit. By default, all of the company's.")
