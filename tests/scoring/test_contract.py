"""What every scorer must do."""

from dataclasses import replace

import numpy as np
import pytest

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.scoring.catalogue import Catalogue, Queries
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from tests.support import planted

SNAPSHOT = planted()
EVERYONE = SNAPSHOT.catalogue.queries(np.arange(len(SNAPSHOT.catalogue)))


@pytest.fixture(scope="module", params=SCORERS)
def fitted(request):
    scorer, task = SCORERS[request.param], SNAPSHOT.task(Relation.CUSTOMERS, Settings())
    model = Model.fit(scorer, task)
    inferrer = Inferrer(scorer, task, model)
    return inferrer, model, inferrer.lists(EVERYONE, 10)


def test_lists_are_ranked_and_offer_nothing_known(fitted):
    *_, found = fitted
    known = {(edge.source, edge.target) for edge in SNAPSHOT.edges if edge.type == "SUPPLIES"}
    assert found
    assert not [i for i in found if i.company == i.id or (i.company, i.id) in known]
    for company in {i.company for i in found}:
        listed = [i for i in found if i.company == company]
        assert [i.rank for i in listed] == list(range(1, len(listed) + 1))
        assert [i.confidence for i in listed] == sorted((i.confidence for i in listed), reverse=True)
        assert [i.score for i in listed] == pytest.approx(sorted((i.score for i in listed), reverse=True))
    assert all(0 <= i.confidence <= 1 and i.calibration == "known" and i.name in i.reason for i in found)


def test_contributions_sum_to_the_score_and_routes_are_real(fitted):
    known = {(edge.source, edge.target) for edge in SNAPSHOT.edges if edge.type == "SUPPLIES"}
    for inference in fitted[2]:
        assert sum(inference.contributions) == pytest.approx(inference.score, abs=1e-9)
        assert len(inference.signals) == len(inference.contributions)
        assert len(inference.routes) == min(3, inference.route_count)
        assert {(route.similar, route.related) for route in inference.routes} <= known


def test_one_query_a_block_and_explain_agree(fitted):
    inferrer, _, found = fitted
    for row in (0, 17, 95):
        query = SNAPSHOT.catalogue.queries(np.array([row]))
        alone = inferrer.lists(query, 10)
        assert alone == [i for i in found if i.company == SNAPSHOT.catalogue.ids[row]]
        for listed in alone[-1:]:
            explained = inferrer.pair(query, SNAPSHOT.catalogue.row_of[listed.id])
            assert replace(explained, routes=explained.routes[:3]) == listed
            assert len(explained.routes) == listed.route_count


def test_a_stored_model_and_a_second_fit_give_the_same_lists(fitted):
    inferrer, model, found = fitted
    for again in (Model.from_bytes(model.to_bytes()), Model.fit(inferrer.scorer, inferrer.task)):
        assert Inferrer(inferrer.scorer, inferrer.task, again).lists(EVERYONE, 10) == found


def test_only_allowed_targets_are_offered_to_companies_and_texts(fitted):
    inferrer, model, _ = fitted
    narrowed = Inferrer(inferrer.scorer, SNAPSHOT.task(Relation.CUSTOMERS, Settings(where=("even=true",))), model)
    found = narrowed.lists(EVERYONE, 10) + narrowed.lists(Queries.of_text("trade0 firm", EVERYONE.vectors[0]), 10)
    assert {int(i.id[-2:]) % 2 for i in found} == {0}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SCORERS)
@pytest.mark.parametrize("pairs", [[], [(0, 1)], [(0, 0), (0, 1), (1, 0)]])
@pytest.mark.parametrize("vectors", [np.eye(2), np.ones((5, 4)), np.zeros((3, 4)), np.diag([0, 1, 1, 0])])
def test_degenerate_graphs_give_no_crash_and_no_nan(name, pairs, vectors):
    companies = [Company(str(row), str(row), "a" * bool(vector.any())) for row, vector in enumerate(vectors)]
    edges = [KnownEdge(str(a), str(b), kind) for a, b in pairs for kind in ("SUPPLIES", "COMPETES", "NOT_CONSUMES")]
    snapshot = Snapshot(Catalogue(companies, vectors), edges)
    for relation in Relation:
        task = snapshot.task(relation, Settings())
        inferrer = Inferrer(SCORERS[name], task, Model.fit(SCORERS[name], task))
        found = inferrer.lists(task.catalogue.queries(np.arange(len(vectors))), 10)
        assert all(np.isfinite([i.score, i.confidence]).all() and i.calibration == "none" for i in found)
