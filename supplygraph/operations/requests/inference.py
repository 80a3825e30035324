"""Requests that find likely partners."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supplygraph.domain import limits
from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.domain.values import Inference
from supplygraph.operations.requests.base import (
    CONDITION,
    TOP,
    OperationKind,
    Request,
    ScoringOptions,
    ShortlistOptions,
    Texts,
    argument,
    request_for,
)
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError, UsageError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.expand.job import ExpandResult  # noqa: F401
    from supplygraph.operations.find import Found  # noqa: F401
    from supplygraph.operations.needs import Needs  # noqa: F401
    from supplygraph.operations.recommend.explanation import Explanation  # noqa: F401

_SCORER = "evidence (the default), tsr-a to tsr-q, lir, lir-span, popularity, cosine or random."
_COMPANY, _TEXT = "A company's id or name.", "A description, in place of a company."
_WHERE = "Only these companies: country=GB,IE"


@dataclass(frozen=True, kw_only=True)
class SubjectOptions(ScoringOptions):
    company: str | None = argument(_COMPANY, None)
    text: str | None = option(_TEXT)
    cold: bool = option("Hide the company's own known edges.", False)
    scorer: str | None = option(_SCORER)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.company is None) == (self.text is None):
            raise UsageError(f"Give either a company or {spell('text')}.")


@request_for("find.find", asks=True)
class FindRequest(Request[Rows["Found"]], ShortlistOptions):
    """Find who makes or does this, by descriptions or by what a ledger says each was paid for."""

    phrase: str = argument("A few words.")
    for_: str | None = option("The buyer. It marks who already supplies it.", metavar="COMPANY")
    where: Texts = option(_WHERE, (), **CONDITION)
    top: int = option("How many companies.", 10, limits=TOP)


@request_for("needs.needs", asks=True)
class NeedsRequest(Request["Needs"], ShortlistOptions):
    """Say what a company buys, by its industry or its ledger, and who here sells it."""

    company: str | None = argument(_COMPANY, None)
    text: str | None = option(_TEXT)
    sells: bool = option("Say whom it sells to, rather than what it buys.", False)
    industry: str | None = option(
        "Its industry, in place of the guess: 336111, 'SIC 3711' or words.", metavar="CODE_OR_WORDS"
    )
    where: Texts = option(_WHERE, (), **CONDITION)
    top: int = option("Companies for each industry.", 3, limits=TOP)

    def __post_init__(self) -> None:
        super().__post_init__()
        subjects = sum(given is not None for given in (self.company, self.text))
        if subjects == 2 or (not subjects and self.industry is None):
            raise UsageError(f"Give either a company or {spell('text')}, or else {spell('industry')}.")


@request_for("expand.job.expand", OperationKind.LONG, asks=True)
class ExpandRequest(Request["ExpandResult"], ScoringOptions):
    """Infer edges for every company, and write those that have changed."""

    scorer: str | None = option(_SCORER)
    full: bool = option("Fit the model again, and bring every figure up to date.", False)
    dry_run: bool = option("Say what would change, and write nothing.", False)
    save: bool = option("Make these settings the graph's defaults.", False)
    digest: Path | None = option("After each run, write a digest: .html or .xlsx.", metavar="FILE", path=True)
    digest_since: str | None = option("What it covers: 7d, or a date. By default, the last changes.", metavar="SPAN")
    screen: tuple[Path, ...] = option(
        "After each run, screen against this list.", (), metavar="LIST", path=True, parse=Path
    )
    scheduler: str | None = option("Embed and score on this Dask cluster.", metavar="tcp://...")
    adopt: bool = option("Take on a database that already has Company nodes.", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.digest_since and not self.digest) or (self.digest and self.dry_run):
            raise InputError(f"{spell('digest_since')} needs {spell('digest')}, and a dry run writes no digest.")
        if self.screen and self.dry_run:
            raise InputError(f"A dry run screens nothing, so leave out {spell('screen')}.")


@request_for("expand.runs.runs")
class RunsRequest(Request[Rows[dict[str, Any]]]):
    """Show what each run of `expand` changed, or why it failed."""

    count: int = option("How many to show.", 20, flag="--last", limits=(0, limits.RUNS))


@request_for("recommend.lists.recommend", asks=True)
class RecommendRequest(Request[Rows[Inference]], SubjectOptions, ShortlistOptions):
    """Score one company, or a description, now. The graph is not changed."""


@request_for("recommend.explanation.explain")
class ExplainRequest(Request["Explanation"], SubjectOptions):
    """Show what is known or inferred for a pair, with every route and signal."""

    other: str = argument("The other company.")


@request_for("evaluate.evaluate", OperationKind.LONG)
class EvaluateRequest(Request[Rows[dict[str, Any]]], ScoringOptions):
    """Hide known edges, and measure how well scorers find them again."""

    protocol: str = option("Which edges to hide.", "cold", choices=("cold", "warm", "paper", "dated"))
    as_of: Day = option("For `dated`: learn from the edges that had begun by then.", metavar="DATE")
    scorer: Texts = option("A scorer to measure. The three baselines are always added.", ())
    seed: int = option("The seed of the random choices.", 0, limits=(0, 2**32 - 1))

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.protocol == "dated") != (self.as_of is not None):
            raise InputError(f"{spell('protocol', 'dated')} needs {spell('as_of')}, and no other protocol takes it.")
