"""Methods that run a scorer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.domain.values import Inference
from supplygraph.operations.requests.inference import (
    EvaluateRequest,
    ExpandRequest,
    ExplainRequest,
    RecommendRequest,
    RunsRequest,
)

if TYPE_CHECKING:
    from supplygraph.operations.expand.job import ExpandResult
    from supplygraph.operations.recommend.explanation import Explanation


class InferenceMethods(Connection):
    """Inference

    `relation`, or `relations`, is one or several of `customers`, `suppliers` and `competitors`. The keywords from
    `scorer` on are the scorer's options; one that is left out has the value that the graph has saved, and an empty
    list clears a saved one.
    """

    def expand(
        self,
        relation: Names = None,
        *,
        full: bool = False,
        dry_run: bool = False,
        save: bool = False,
        adopt: bool = False,
        scheduler: str | None = None,
        scorer: str | None = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        signal_column: Names = None,
        ignore_column: Names = None,
        digest: File | None = None,
        digest_since: str | None = None,
        screen: File | Sequence[File] | None = None,
        yes: Consent = False,
    ) -> ExpandResult:
        """Infer edges for every company, and write those that have changed.

        `full` fits the model again, `save` makes these settings the graph's defaults, `adopt` takes on a database
        that already has Company nodes, and `scheduler` is the address of a Dask cluster to score on. `digest`
        is an `.html` or `.xlsx` file to write afterwards, of what has changed since `digest_since`. `screen` names
        watch lists to screen against before that.
        """
        return self._run(ExpandRequest, locals())

    def expand_every(
        self,
        interval: str,
        relation: Names = None,
        *,
        full: bool = False,
        dry_run: bool = False,
        save: bool = False,
        adopt: bool = False,
        scheduler: str | None = None,
        scorer: str | None = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        signal_column: Names = None,
        ignore_column: Names = None,
        digest: File | None = None,
        digest_since: str | None = None,
        screen: File | Sequence[File] | None = None,
        yes: Consent = False,
    ) -> Iterator[ExpandResult]:
        """`expand` for ever, at an interval such as `1h`. A failed run is a warning, and is tried again."""
        return self._every(interval, partial(self._run, ExpandRequest, dict(locals())))

    def runs(self, count: int = 20) -> Rows[dict[str, Any]]:
        """What each of the last runs of `expand` changed, or why it failed; the latest first."""
        return self._run(RunsRequest, locals())

    def recommend(
        self,
        company: str | None = None,
        relation: Names = None,
        *,
        text: str | None = None,
        cold: bool = False,
        show: Names = None,
        scorer: str | None = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        signal_column: Names = None,
        ignore_column: Names = None,
        out: File | None = None,
        yes: Consent = False,
    ) -> Rows[Inference]:
        """Score one company, by id or name, or else a description, now. Nothing is written.

        `cold` hides the company's own known edges, and `show` names properties of the targets to include. `out` is an
        `.xlsx` or `.html` shortlist to write as well.
        """
        return self._run(RecommendRequest, locals())

    def explain(
        self,
        company: str | None,
        other: str,
        relation: Names = None,
        *,
        text: str | None = None,
        cold: bool = False,
        scorer: str | None = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        signal_column: Names = None,
        ignore_column: Names = None,
    ) -> Explanation:
        """What is known or inferred for a pair, with every route and signal. With `text`, `company` is None."""
        return self._run(ExplainRequest, locals())

    def evaluate(
        self,
        protocol: str = "cold",
        relation: Names = None,
        *,
        seed: int = 0,
        scorer: Names = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        signal_column: Names = None,
        ignore_column: Names = None,
        as_of: Day = None,
    ) -> Rows[dict[str, Any]]:
        """Hide known edges as `protocol` says, and measure how well they are found.

        It is `cold`, `warm`, `paper`, or `dated`, which hides those that began after `as_of`. There is a row for each
        relation and scorer, and the three baselines are always added.
        """
        return self._run(EvaluateRequest, locals())
