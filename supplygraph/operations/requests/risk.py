"""Requests about spend, risk and time."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from supplygraph.domain import limits
from supplygraph.domain.days import Day
from supplygraph.operations.requests.base import CONDITION, SHARE, ReportOptions, Request, Texts, argument, request_for
from supplygraph.support.context import spell
from supplygraph.support.errors import UsageError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.dealings import Dealings  # noqa: F401
    from supplygraph.operations.digest import Digest  # noqa: F401
    from supplygraph.operations.exposure import Exposure  # noqa: F401
    from supplygraph.operations.impact.result import Impact  # noqa: F401
    from supplygraph.operations.spend import Spend  # noqa: F401


@dataclass(frozen=True, kw_only=True)
class PeriodOptions(ReportOptions):
    as_of: Day = option(
        "Count what was paid by this day, and contracts running on it. By default, today.", metavar="DATE"
    )
    since: Day = option(
        "Count payments from this date on, or `all`. By default, those of the latest twelve months with payments.",
        metavar="DATE",
    )
    where_edge: Texts = option("Count only these dealings: category=Cleaning", (), **CONDITION)


@dataclass(frozen=True, kw_only=True)
class SpendOptions(PeriodOptions):
    buyer: Texts = argument("The buyers. By default, all.", ())
    by: Texts = option(
        "supplier, group, category, buyer, month, quarter, year or a property. Two nest.", ("supplier",), metavar="KEY"
    )
    supplier: Texts = option("Count only what was paid to this company.", (), metavar="COMPANY")
    where: Texts = option("Count only these suppliers: country=GB", (), **CONDITION)
    shared: bool = option("Count only the suppliers that two or more of the buyers pay.", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.by) <= 2 or not all(self.by):
            raise UsageError(f"Give {spell('by')} one or two keys, such as category.")


@request_for("spend.spend", asks=True)
class SpendRequest(Request["Spend"], SpendOptions):
    """Say where the money went: how much, on what, to whom, and what moved most."""

    top: int | None = option(
        "Show this many rows, and the rest as one. A terminal shows 15 by default.", limits=(1, 10**9)
    )
    compare: bool = option("Set each row beside the period before, and sort by the change.", False)


@request_for("dealings.dealings", asks=True)
class DealingsRequest(Request["Dealings"], SpendOptions):
    """List the payments and contracts behind the total of `spend`, or behind one of its rows."""

    key: Texts = option("A row's key, one for each of its groupings. A company is given by its id.", ())
    until: Day = option("Count payments only up to this day.", metavar="DATE")
    top: int | None = option("Show only this many, the largest.", limits=(1, 10**9))

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.by) == 2 and len(self.key) > 2:
            raise UsageError(f"With two of {spell('by')}, give at most two of {spell('key')}.")


@dataclass(frozen=True, kw_only=True)
class TierOptions(PeriodOptions):
    tiers: int = option("How many steps away.", 3, limits=(1, limits.TIERS))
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
    inferred: bool = option(
        "Add likely paths, apart from the known ones. It does by default.", True, flag="--inferred/--no-inferred"
    )
    by: str | None = option("Split each tier by group, or by a property such as country.", metavar="PROPERTY")


@request_for("impact.job.impact", asks=True)
class ImpactRequest(Request["Impact"], TierOptions):
    """Say who is hit if these stop supplying, how hard, and whom they could call."""

    company: Texts = argument("The companies that stop.", ())
    where: Texts = option("All of these stop too: country=Taiwan", (), **CONDITION)
    group: bool = option("Each of them stops with its whole known group.", False)
    for_: str | None = option("Keep only what reaches this company.", metavar="COMPANY")
    inferred: bool = option("Add likely paths, apart from the known ones.", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.company and not self.where:
            raise UsageError(f"Name the companies that stop, or choose them with {spell('where', 'country=Taiwan')}.")


@request_for("digest.digest", asks=True)
class DigestRequest(Request["Digest"], ReportOptions):
    """Show which links became known, whether they had been foreseen, and which inferences came and went."""

    since: str | None = option(
        "Count changes from this run, date or span such as 7d. By default, from just before the latest run that "
        "changed something.",
        metavar="RUN|DATE|SPAN",
        parse=str,
    )
    company: Texts = option("Watch this company.", ())
    where: Texts = option("Watch these companies.", (), **CONDITION)
