"""`plot`: what each kind of plot shows, as plain values."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from itertools import compress

import numpy as np

from supplygraph.analysis.layout import layout
from supplygraph.analysis.plotted import Comparison, Descriptions, Map, Plotted, RouteMap, ScoreSample
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import ScorerOptions, many
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.metrics import reliability
from supplygraph.graph import inferred
from supplygraph.operations.evaluate import evaluate
from supplygraph.operations.recommend import Subject, recommend
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.lir import Lir
from supplygraph.scoring.registry import BASELINES, SCORERS, scorer_named
from supplygraph.session.inferrers import whole_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

_OF_SCORERS = {"scorer", "l1", "l2", "inverses", "sources", "where", "where_edge", "signal_columns", "ignore_columns"}
_HEEDS = {
    "map": {"relation", "colour", "where", "sources", "where_edge"},
    "routes": {"relation", "top", "min_confidence", *_OF_SCORERS},
    "scores": {"relation", "top", *_OF_SCORERS},
    "scorers": {"relation", *_OF_SCORERS},
    "descriptions": {"where"},
}
_LIKELY_SHOWN, _COMPANIES_SCORED = 3, 3000


def plotted(
    session: Session,
    kind: str,
    company: str | None,
    relation: Relation,
    colour: str | None,
    scorers: Sequence[str],
    choices: ScorerOptions,
) -> Plotted:
    if kind not in _HEEDS:
        raise InputError(f"Unknown plot {kind!r}. Choose from {', '.join(_HEEDS)}.")
    if (kind == "routes") != (company is not None):
        raise InputError("`plot routes` needs a COMPANY, and the other plots take none.")
    session.populated()
    choices = choices._replace(scorer=scorers[0] if scorers else None)
    _report_unheeded(kind, {*choices.given(), *["colour"] * bool(colour)}, relation, scorers)
    choices = choices._replace(relations=relation)
    if company is not None:
        return _routes(session, company, relation, choices)
    if kind == "map":
        return _map(session, relation, colour, choices)
    if kind == "scores":
        return _scores(session, relation, choices)
    if kind == "scorers":
        left_out = [] if scorers else [name for name in SCORERS if _needs_partners(name)]
        compared = scorers or [name for name in SCORERS if name not in left_out]
        return Comparison(evaluate(session, _protocol(compared), compared, 0, choices), BASELINES, left_out)
    allowed, every = passing(session, many(choices.where)), Snapshot.of(session).catalogue.companies
    return Descriptions(list(compress(every, allowed)), int((~allowed).sum()))


def _report_unheeded(kind: str, given: set[str], relation: Relation, scorers: Sequence[str]) -> None:
    given |= set() if relation is Relation.CUSTOMERS else {"relation"}
    if unheeded := sorted(given - _HEEDS[kind]):
        options = (f"--{name if name == 'inverses' else name.removesuffix('s')}".replace("_", "-") for name in unheeded)
        log.warning("%s has no effect on `plot %s`.", some(options, 12), kind)
    if kind in ("routes", "scores") and len(scorers) > 1:
        log.warning("`plot %s` shows one --scorer, so not %s. `plot scorers` compares them.", kind, some(scorers[1:]))


def _needs_partners(scorer: str) -> bool:
    return isinstance(scorer_named(scorer), Lir)


def _protocol(scorers: Sequence[str]) -> str:
    if not any(map(_needs_partners, scorers)):
        return "cold"
    log.warning("LIR needs a company's own partners, so this hides only some of them: the `warm` protocol.")
    return "warm"


def _map(session: Session, relation: Relation, colour: str | None, choices: ScorerOptions) -> Map:
    database = session.graph()
    check_company_properties(database, [colour] if colour else [])
    task = Snapshot.of(session).task(relation, chosen_settings(database, choices))
    row_of = task.catalogue.row_of
    known = {own: np.stack(task.labels.claims(own).nonzero(), axis=1) for own in Relation}
    likely = {
        own: [
            (row_of[edge.source], row_of[edge.target], edge.confidence)
            for edge in sorted(inferred.read_all(database, own, max_rank=_LIKELY_SHOWN), key=lambda edge: edge.rank)
            if edge.source in row_of and edge.target in row_of
        ]
        for own in Relation
    }
    allowed = passing(session, many(choices.where))
    return Map(task.catalogue.companies, _places(session), allowed, known, likely, relation, colour)


def _routes(session: Session, company: str, relation: Relation, choices: ScorerOptions) -> RouteMap:
    inferences = recommend(session, Subject.find(session, company, None, cold=False), (), choices)
    if not inferences:
        raise InputError(f"There are no routes to draw, as no {relation} can be offered. Try another --relation.")
    return RouteMap(Snapshot.of(session).catalogue.companies, _places(session), inferences)


def _places(session: Session) -> Array:
    catalogue = Snapshot.of(session).catalogue
    if not (held := catalogue.cache.get("layout", catalogue.version)):
        catalogue.cache.put("layout", catalogue.version, held := {"places": layout(catalogue.vectors)})
    return held["places"]


def _scores(session: Session, relation: Relation, choices: ScorerOptions) -> ScoreSample:
    settings = chosen_settings(session.graph(), choices)
    task, protocol = Snapshot.of(session).task(relation, settings), _protocol([settings.scorer])
    outcome = hold_out(scorer_named(settings.scorer), task, warm=protocol == "warm")
    if outcome is None:
        raise InputError(
            f"There are no known {relation} to check scores against. Load some, or try another --relation."
        )
    _, (confidence, truth, raw) = outcome.pairs()
    inferrer, size = whole_inferrer(session, relation, settings), len(task.catalogue)
    rows, offered = np.sort(np.random.default_rng(0).permutation(size)[:_COMPANIES_SCORED]), []
    for block in blocks(rows, inferrer.ranker.block_size):
        pairs = inferrer.offers(task.catalogue.queries(block), settings.top)[1]
        offered.append(inferrer.confidence(block[pairs.at], pairs.value))
    held_out = raw[truth > 0], raw[truth == 0], reliability(confidence, truth)["reliability"]
    kind = inferrer.calibrator.kind
    return ScoreSample(settings.scorer, relation, protocol, kind, *held_out, np.concatenate(offered), len(rows) / size)
