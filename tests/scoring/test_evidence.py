import gc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.data import public
from supplygraph.domain.relations import Relation, claim
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.evidence.context import ScoringContext
from supplygraph.scoring.evidence.signals.track_record import TrackRecordSignal
from supplygraph.scoring.evidence.text_space import TextSpace, fit_space
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from tests.support import planted

EVIDENCE = SCORERS["evidence"]
PLANTED = planted()
COMPANIES = PLANTED.catalogue.companies


def with_edges(edges, relation=Relation.CUSTOMERS, base=PLANTED, **chosen):
    return Snapshot(base.catalogue, edges).task(relation, Settings(**chosen))


def everyone(task):
    return task.catalogue.queries(np.arange(len(task.catalogue)))


def lists(task):
    return Inferrer(EVIDENCE, task, Model.fit(EVIDENCE, task)).lists(everyone(task), 10)


@pytest.mark.parametrize("limits", [{}, {"l1": 0, "l2": 0}, {"l1": 3, "l2": 2}])
@pytest.mark.parametrize(("relation", "kind"), [("customers", "k4"), ("suppliers", "k2"), ("competitors", "k3")])
def test_a_company_with_no_edges_gets_the_planted_kind(relation, kind, limits):
    found = [i for i in lists(with_edges(PLANTED.edges, Relation(relation), **limits)) if i.company == "k3-11"]
    assert {i.id[:2] for i in found[:5]} == {kind}


@pytest.mark.slow
@settings(max_examples=10)
@given(st.lists(st.tuples(*[st.sampled_from(PLANTED.catalogue.ids)] * 2), min_size=2, max_size=30, unique=True))
def test_a_rejection_never_raises_any_score_even_after_a_refit(pairs):
    kinds = ("NOT_SUPPLIES", "UNRELATED", "NOT_CONSUMES")
    rejections = [KnownEdge(a, b, kinds[place % 3], ("file",)) for place, (a, b) in enumerate(pairs)]
    tasks = [with_edges(PLANTED.edges + rejections[:count]) for count in (len(pairs) - 1, len(pairs))]
    before, after = (EVIDENCE.ranker(t, EVIDENCE.fit(t)).score(everyone(t)).table() for t in tasks)
    assert (after <= before + 1e-5).all()


def test_a_rejection_lowers_the_target_for_similar_companies():
    tasks = with_edges(PLANTED.edges), with_edges([*PLANTED.edges, KnownEdge("k3-00", "k4-11", "NOT_SUPPLIES")])
    cell = tuple(PLANTED.catalogue.row_of[id_] for id_ in ("k3-11", "k4-11"))
    before, after = (EVIDENCE.ranker(t, EVIDENCE.fit(t)).score(everyone(t)).table()[cell] for t in tasks)
    assert after < before - 0.05


def test_either_spelling_of_a_table_of_pairs_gives_the_same_lists():
    stated = [edge for edge in PLANTED.edges if edge.type == "SUPPLIES"]
    turned = [KnownEdge(edge.target, edge.source, "CONSUMES", edge.sources) for edge in stated]
    assert lists(with_edges(stated)) == lists(with_edges(turned))


def test_a_star_gives_more_of_the_same_and_nothing_to_strangers():
    star = [KnownEdge(f"k{kind}-{number:02}", "k0-00", "SUPPLIES") for kind in (1, 2) for number in range(8)]
    # In few dimensions, strangers are often alike by chance.
    found = lists(with_edges(star, Relation.SUPPLIERS, planted(dimensions=384)))
    assert {i.id[:2] for i in found if i.company == "k0-00" and i.rank <= 6} <= {"k1", "k2"}
    assert len([i for i in found if i.company == "k0-00"]) >= 6
    assert {i.company[:2] for i in found} == {"k0"}
    assert all(i.route_count and i.calibration == "none" for i in found)


def test_with_no_labels_only_competitors_are_offered():
    assert lists(with_edges([])) == []
    found = lists(with_edges([], Relation.COMPETITORS))
    assert len(found) == 10 * len(PLANTED.catalogue)
    assert all(i.id[:2] == i.company[:2] and "similar description" in i.reason for i in found if i.rank == 1)


def test_the_reason_admits_when_a_track_record_is_most_of_it():
    task = with_edges(PLANTED.edges)
    inferrer = Inferrer(EVIDENCE, task, Model.fit(EVIDENCE, task))
    found = inferrer.lists(task.catalogue.queries(np.array([11])), 95, guess=True)
    assert any(i.reason.startswith("Mostly its track record") for i in found[12:])
    assert not any("track record" in i.reason for i in found[:3])


def test_a_claim_has_one_score_and_confidence_from_either_end_and_under_any_filter():
    def claims(relation, **chosen):
        found = lists(with_edges(PLANTED.edges, relation, **chosen))
        return {claim(i.relation, i.company, i.id): (i.score, i.confidence, i.calibration) for i in found}

    ahead = claims(Relation.CUSTOMERS)
    for other in (claims(Relation.SUPPLIERS), claims(Relation.CUSTOMERS, where=("even=true",))):
        shared = ahead.keys() & other.keys()
        assert len(shared) > 100
        assert {key: ahead[key] for key in shared} == {key: other[key] for key in shared}


def test_true_links_beside_a_few_rejections_are_not_a_sample_of_judgements():
    ids = PLANTED.catalogue.ids
    denied = [KnownEdge(ids[n], ids[n + 40], "NOT_SUPPLIES", ("review",)) for n in range(40)]
    assert Model.fit(EVIDENCE, with_edges(PLANTED.edges + denied)).calibrator.kind == "known"


def test_a_model_stops_suiting_with_other_signals_descriptions_or_enough_edges(monkeypatch):
    supplies = [edge for edge in PLANTED.edges if edge.type == "SUPPLIES"]
    task = with_edges(supplies[:29])
    model = Model.from_bytes(Model.fit(EVIDENCE, task).to_bytes())
    assert model.suits(EVIDENCE, task)
    assert not model.suits(EVIDENCE, with_edges(supplies[:30]))
    reworded = [replace(c, description="something else") for c in PLANTED.catalogue.companies]
    other = Snapshot(Catalogue(reworded, PLANTED.catalogue.vectors), [])
    assert not model.suits(EVIDENCE, with_edges(supplies[:29], base=other))
    monkeypatch.setattr("supplygraph.scoring.evidence.scorer.SIGNALS", ("routes",))
    assert not model.suits(EVIDENCE, task)


def test_contexts_are_freed_without_the_cycle_collector():
    """The command line seldom runs it, and each context holds arrays for every company."""

    def contexts():
        return sum(type(item) is ScoringContext for item in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = contexts()
        assert lists(with_edges(PLANTED.edges))
        assert contexts() == before
    finally:
        gc.enable()


def test_columns_are_found_named_and_ignored():
    companies = [replace(c, properties={"kind": c.id[:2], "code": c.id, "staff": n}) for n, c in enumerate(COMPANIES)]
    base = Snapshot(Catalogue(companies, PLANTED.catalogue.vectors), [])

    def used(**chosen):
        return EVIDENCE.columns(EVIDENCE.fit(with_edges(PLANTED.edges, base=base, **chosen)))

    assert used() == ["kind"]
    assert used(signal_columns=("Staff",), ignore_columns=("KIND",)) == ["staff"]


def test_companies_of_one_group_are_marked_among_competitors():
    names = {"k0-00": "Cheniere Energy", "k0-01": "Cheniere Energy Partners"}
    companies = [replace(c, name=names.get(c.id, f"Firm{n}")) for n, c in enumerate(COMPANIES)]
    task = with_edges([], Relation.COMPETITORS, Snapshot(Catalogue(companies, PLANTED.catalogue.vectors), []))
    found = Inferrer(EVIDENCE, task, Model.fit(EVIDENCE, task)).lists(task.catalogue.queries(np.array([0])), 95)
    assert [i.id for i in found if i.same_group] == [i.id for i in found if "same group" in i.reason] == ["k0-01"]


@pytest.mark.floors
@pytest.mark.parametrize("relation", Relation)
def test_on_iwsc_most_get_a_list_with_routes_and_hubs_are_few(data, relation):
    found = lists(public("iwsc").task(relation, Settings()))
    assert len({i.company for i in found}) >= 0.8 * 630
    assert np.mean([i.route_count > 0 for i in found]) >= 0.9
    assert np.sort(np.unique([i.id for i in found], return_counts=True)[1])[-10:].sum() < 0.35 * len(found)


def test_a_buyer_that_has_all_the_best_connected_suppliers_gets_the_next_best_as_candidates():
    base = planted(each=80)
    buyer, *others = base.catalogue.ids[:4]
    shared, next_best = base.catalogue.ids[-40:], base.catalogue.ids[100:400:20]
    edges = [KnownEdge(seller, to, "SUPPLIES") for seller in shared for to in (buyer, *others)]
    edges += [KnownEdge(seller, to, "SUPPLIES") for seller in next_best for to in others]
    task = with_edges(edges, Relation.SUPPLIERS, base)
    context = ScoringContext(task, TextSpace(fit_space(task.catalogue)))
    asked = context.asking(task.catalogue.queries(np.array([0])), Relation.SUPPLIERS)
    (proposed,) = TrackRecordSignal(context, {}).candidates(asked)
    assert [task.catalogue.ids[row] for row in proposed.to] == next_best
