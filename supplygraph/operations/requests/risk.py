"""Requests about risk and time."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from supplygraph.domain import limits
from supplygraph.domain.days import Day
from supplygraph.operations.requests.base import CONDITION, SHARE, ReportOptions, Request, Texts, argument, request_for
from supplygraph.support.context import spell
from supplygraph.support.errors import UsageError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.digest import Digest  # noqa: F401
    from supplygraph.operations.exposure import Exposure  # noqa: F401
    from supplygraph.operations.impact.result import Impact  # noqa: F401


@dataclass(frozen=True, kw_only=True)
class TierOptions(ReportOptions):
    tiers: int = option("How many steps away.", 3, limits=(1, limits.TIERS))
    as_of: Day = option("Leave out what had not begun, or had ended. By default, today.", metavar="DATE")
    since: Day = option("Leave out payments before this.", metavar="DATE")
    max_inferred: int = option("Inferred paths in each tier.", limits.INFERRED_PATHS, limits=(0, 10**9))


@request_for("exposure.exposure", asks=True)
class ExposureRequest(Request["Exposure"], TierOptions):
    """Show who a company depends on, tier by tier, how much, and the choke points."""

    company: str = argument("A company's id or name.")
    direction: str = option(
        "Look towards suppliers, or customers.",
        "upstream",
        flag="--upstream/--downstream",
        choices=("upstream", "downstream"),
    )
    min_confidence: float = option("Leave out weaker inferences.", 0.0, limits=SHARE)
    where_edge: Texts = option("Known edges to follow, by their properties.", (), **CONDITION)
    by: str | None = option("Split the first tier by this, such as country.", metavar="PROPERTY")


@request_for("impact.job.impact", asks=True)
class ImpactRequest(Request["Impact"], TierOptions):
    """Say who is hit if these stop supplying, how hard, and whom they could call."""

    company: Texts = argument("The companies that stop.", ())
    where: Texts = option("All of these stop too: country=Taiwan", (), **CONDITION)
    for_: str | None = option("Keep only what reaches this company.", metavar="COMPANY")
    inferred: bool = option("Add likely paths, apart from the known ones.", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.company and not self.where:
            raise UsageError(f"Name the companies that stop, or choose them with {spell('where', 'country=Taiwan')}.")


@request_for("digest.digest", asks=True)
class DigestRequest(Request["Digest"], ReportOptions):
    """Show what is new, dropped, confirmed and refuted, and how much had been foreseen."""

    since: str | None = option(
        "A run, a date, or a span such as 7d. By default, the run before the latest.",
        metavar="RUN|DATE|SPAN",
        parse=str,
    )
    company: Texts = option("Watch this company.", ())
    where: Texts = option("Watch these companies.", (), **CONDITION)
