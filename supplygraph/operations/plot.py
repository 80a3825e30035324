"""`plot`: what each kind of plot shows, as plain values."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from supplygraph.analysis.layout import layout
from supplygraph.analysis.plotted import Comparison, Descriptions, Map, Plotted, RouteMap, ScoreSample
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Settings
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.metrics import reliability
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.operations.evaluate import evaluate
from supplygraph.operations.recommend.lists import recommend
from supplygraph.operations.requests.inference import EvaluateRequest, RecommendRequest
from supplygraph.operations.requests.results import PlotRequest
from supplygraph.scoring.arrays import Array, blocks
from supplygraph.scoring.lir import Lir
from supplygraph.scoring.registry import BASELINES, SCORERS, scorer_named
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties, chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.session.targets import passing
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

_OF_SCORERS = {"scorer", "l1", "l2", "inverses", "sources", "where", "where_edge", "signal_column", "ignore_column"}
_HEEDS = {
    "map": {"relation", "colour", "where", "sources", "where_edge"},
    "routes": {"relation", "top", "min_confidence", *_OF_SCORERS},
    "scores": {"relation", "top", *_OF_SCORERS},
    "scorers": {"relation", *_OF_SCORERS},
    "descriptions": {"where"},
}
_LIKELY_SHOWN, _COMPANIES_SCORED = 3, 3000


def plot(session: Session, request: PlotRequest, context: Context) -> Plotted:
    database, kind, scorers = session.populated(), request.kind, request.scorer
    if unheeded := sorted(request.given().keys() - _HEEDS[kind] - {"kind", "company", "out"}):
        log.warning("%s has no effect on `plot %s`.", some(map(spell, unheeded), 12), kind)
    if kind in ("routes", "scores") and len(scorers) > 1:
        log.warning("`plot %s` shows one scorer, so not %s. `plot scorers` compares them.", kind, some(scorers[1:]))
    if kind == "scorers":
        return _comparison(session, request, context)
    scorer, snapshot = next(iter(scorers), None), Snapshot.of(session)
    if kind == "routes":
        inferences = recommend(session, RecommendRequest.of(vars(request) | {"scorer": scorer}), context)
        if not (inferences := Rows([inference for inference in inferences if not inference.quotes])):
            raise InputError(f"There are no routes to draw, as none can be offered. Try another {spell('relation')}.")
        return RouteMap(snapshot.catalogue.companies, _places(snapshot), inferences)
    if kind == "scores":
        return _scores(database, snapshot, chosen_settings(database, request.settings(scorer)))
    allowed = passing(database, snapshot, request.where or ())
    if kind == "map":
        return _map(database, snapshot, chosen_settings(database, request.settings(scorer)), allowed, request.colour)
    stated = (replace(c, description=c.stated_description) for c in compress(snapshot.catalogue.companies, allowed))
    return Descriptions(list(stated), int((~allowed).sum()))


def _comparison(session: Session, request: PlotRequest, context: Context) -> Comparison:
    """The graph's own scorer is always compared, as the question is whether another is better."""
    own = chosen_settings(session.populated(), request.settings(None)).scorer
    compared = [own, *(request.scorer or (name for name in SCORERS if not _needs_partners(name)))]
    changed = {"protocol": _protocol(compared), "scorer": compared, "top": None, "min_confidence": None}
    rows = evaluate(session, EvaluateRequest.of(vars(request) | changed), context)
    return Comparison(rows, own, BASELINES, [name for name in SCORERS if name not in (*compared, *BASELINES)])


def _needs_partners(scorer: str) -> bool:
    return isinstance(scorer_named(scorer), Lir)


def _protocol(scorers: Sequence[str]) -> str:
    if not any(map(_needs_partners, scorers)):
        return "cold"
    log.warning("LIR needs a company's own partners, so this hides only some of them: the `warm` protocol.")
    return "warm"


def _map(database: Database, snapshot: Snapshot, settings: Settings, allowed: Array, colour: str | None) -> Map:
    check_company_properties(database, [colour] if colour else [])
    task = snapshot.task(settings.relations[0], settings)
    row_of = task.catalogue.row_of
    known = {relation: np.stack(task.labels.claims(relation).nonzero(), axis=1) for relation in Relation}
    likely = {
        relation: [
            (row_of[source], row_of[target], confidence, was_read)
            for source, head in inferred.list_heads(database, relation, _LIKELY_SHOWN)
            for target, confidence, was_read in head
            if source in row_of and target in row_of
        ]
        for relation in Relation
    }
    return Map(task.catalogue.companies, _places(snapshot), allowed, known, likely, task.relation, colour)


def _places(snapshot: Snapshot) -> Array:
    catalogue = snapshot.catalogue
    if not (held := catalogue.cache.get("layout", catalogue.version)):
        catalogue.cache.put("layout", catalogue.version, held := {"places": layout(catalogue.vectors)})
    return held["places"]


def _scores(database: Database, snapshot: Snapshot, settings: Settings) -> ScoreSample:
    (relation,) = settings.relations
    task, protocol = snapshot.task(relation, settings), _protocol([settings.scorer])
    outcome = hold_out(scorer_named(settings.scorer), task, warm=protocol == "warm")
    if outcome is None:
        raise InputError(
            f"There are no known {relation} to check scores against. Load some, or try another {spell('relation')}."
        )
    _, (confidence, truth, raw) = outcome.pairs()
    inferrer, size = fitted_inferrer(database, snapshot, relation, settings), len(task.catalogue)
    rows, offered = np.sort(np.random.default_rng(0).permutation(size)[:_COMPANIES_SCORED]), []
    for block in blocks(rows, inferrer.ranker.block_size):
        pairs = inferrer.offers(task.catalogue.queries(block), settings.top)[1]
        offered.append(inferrer.confidence(block[pairs.at], pairs.value))
    held_out = raw[truth > 0], raw[truth == 0], reliability(confidence, truth)["reliability"]
    kind = inferrer.calibrator.kind
    return ScoreSample(settings.scorer, relation, protocol, kind, *held_out, np.concatenate(offered), len(rows) / size)
