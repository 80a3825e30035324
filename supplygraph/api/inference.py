"""Methods that run a scorer."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from supplygraph.api.calls import Connection, Consent, File, call, either
from supplygraph.api.handing_over import Handover
from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names, ScorerOptions, many
from supplygraph.domain.values import Inference
from supplygraph.support.errors import InputError

if TYPE_CHECKING:
    from supplygraph.operations.expand import ExpandOptions, ExpandResult
    from supplygraph.operations.recommend import Explanation

log = logging.getLogger(__name__)


class InferenceMethods(Connection):
    """Inference

    `relation`, or `relations`, is one or several of `customers`, `suppliers` and `competitors`. The keywords from
    `scorer` on are the scorer's options; one that is left out has the value that the graph has saved, and an empty
    list clears a saved one.
    """

    @call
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
    ) -> ExpandResult:
        """Infer edges for every company, and write those that have changed.

        `full` fits the model again, `save` makes these settings the graph's defaults, `adopt` takes on a database
        that already has Company nodes, and `scheduler` is the address of a Dask cluster to score on. `digest`
        is an `.html` or `.xlsx` file to write afterwards, of what has changed since `digest_since`.
        """
        from supplygraph.operations.expand import ExpandOptions

        asked = either(relation, relations)
        choices = ScorerOptions(
            asked,
            scorer,
            top,
            min_confidence,
            l1,
            l2,
            inverses,
            sources,
            where,
            where_edge,
            signal_column,
            ignore_column,
        )
        return self._expand(ExpandOptions(full, dry_run, save, adopt, scheduler), choices, digest, digest_since)

    @call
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
    ) -> Iterator[ExpandResult]:
        """`expand` for ever, at an interval such as `1h`. A failed run is a warning, and is tried again."""
        from supplygraph.operations.expand import ExpandOptions
        from supplygraph.operations.expand.schedule import parse_interval, repeat

        asked = either(relation, relations)
        choices = ScorerOptions(
            asked,
            scorer,
            top,
            min_confidence,
            l1,
            l2,
            inverses,
            sources,
            where,
            where_edge,
            signal_column,
            ignore_column,
        )
        run = partial(
            self._expand_once, ExpandOptions(full, dry_run, save, adopt, scheduler), choices, digest, digest_since
        )
        return repeat(run, parse_interval(interval), rest=self.close)  # hold no snapshot while idle

    def _expand(
        self, options: ExpandOptions, choices: ScorerOptions, out: File | None, since: str | None
    ) -> ExpandResult:
        from supplygraph.operations.digest import digest, moment_of
        from supplygraph.operations.expand import expand
        from supplygraph.views.handover.digests import of_digest

        if (since and not out) or (out and options.dry_run):
            raise InputError("--digest-since needs --digest, and a dry run writes no digest.")
        if since:
            moment_of(since)
        handover = Handover(self._session, out, False)
        result = expand(self._session, options, choices)
        handover.write(lambda _: of_digest(digest(self._session, since, (), ())), {"since": since}, [])
        return result

    _expand_once = call(_expand)

    @call
    def runs(self, count: int = 20) -> Rows[dict[str, Any]]:
        """What each of the last runs of `expand` changed, or why it failed; the latest first."""
        from supplygraph.operations.expand.runs import history

        return Rows(history(self._session.graph(), count))

    @call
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
        from supplygraph.operations.recommend import Subject, recommend
        from supplygraph.views.handover.shortlists import of_inferences

        asked = either(relation, relations) or ()
        choices = ScorerOptions(
            asked,
            scorer,
            top,
            min_confidence,
            l1,
            l2,
            inverses,
            sources,
            where,
            where_edge,
            signal_column,
            ignore_column,
        )
        handover, subject = Handover(self._session, out, yes), Subject.find(self._session, company, text, cold=cold)
        found = recommend(self._session, subject, many(show), choices)
        report = partial(of_inferences, found, subject.company, text)
        handover.write(report, choices.given() | {"cold": cold}, [inference.id for inference in found], show)
        return Rows(found, Inference)

    @call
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
        from supplygraph.operations.recommend import Subject, explain

        _warn_if_cut("explain", top, min_confidence)
        asked = either(relation, relations) or ()
        choices = ScorerOptions(
            asked,
            scorer,
            top,
            min_confidence,
            l1,
            l2,
            inverses,
            sources,
            where,
            where_edge,
            signal_column,
            ignore_column,
        )
        return explain(self._session, Subject.find(self._session, company, text, cold=cold), other, choices)

    @call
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
        from supplygraph.operations.evaluate import evaluate

        _warn_if_cut("evaluate", top, min_confidence)
        asked = either(relation, relations) or ()
        choices = ScorerOptions(
            asked, None, top, min_confidence, l1, l2, inverses, sources, where, where_edge, signal_column, ignore_column
        )
        return Rows(evaluate(self._session, protocol, many(scorer), seed, choices, as_of))


def _warn_if_cut(method: str, top: int | None, min_confidence: float | None) -> None:
    if top is not None or min_confidence is not None:
        log.warning("`%s` cuts no list, so `top` and `min_confidence` have no effect.", method)
