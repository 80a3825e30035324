import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.data import public
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge
from supplygraph.evaluation.holdout import hold_out
from supplygraph.operations.evaluate import measure
from supplygraph.scoring.evidence.scorer import Evidence
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from tests.support import planted

TRADE = (Relation.CUSTOMERS, Relation.SUPPLIERS)
# The industry tables are a later year of BEA's own links, so there they would give the answers away.
ON_BEA = Evidence(["industries"])


def iwsc(labels, relation):
    return public("iwsc").task(relation, Settings(sources=(f"iwsc-{labels.lower()}",)))


def cold(name, task):
    return measure(SCORERS[name], task, "cold")


@pytest.mark.floors
@pytest.mark.parametrize(("number", "authors_hit_rate"), list(enumerate([0.715, 0.630, 0.174, 0.249])))
def test_paper_reproduces_the_authors_program(data, number, authors_hit_rate):
    expected = json.loads((data / "iwsc/reference-results.json").read_text())["explicit"][number]
    labels = expected["labels"]
    found = measure(SCORERS["tsr-a"], iwsc(labels[:2], TRADE["suppliers" in labels]), "paper")
    for key in ("queries", "positives", "negatives"):
        assert found[f"explicit_{key}"] == expected[key]
    for key in ("median_absolute_error", "mean_squared_log_error"):
        assert found[key] == pytest.approx(expected[key], abs=0.001)
    assert found["f1_at_r"] == pytest.approx(expected["f1_at_r"], abs=0.001 if labels[:2] == "ES" else 0.03)
    assert found["sampled_hr_at_10"] == pytest.approx(authors_hit_rate, abs=0.03)


@pytest.mark.floors
def test_evidence_meets_its_floors_on_iwsc(data):
    rates = {
        name: np.array([cold(name, iwsc(labels, r))["sampled_hr_at_10"] for labels in ("SL", "ES") for r in Relation])
        for name in ("evidence", "tsr-e", "popularity", "cosine")
    }
    assert rates["cosine"] == pytest.approx([0.284, 0.280, 0.497, 0.232, 0.222, 0.753], abs=0.01)
    assert (rates["evidence"][:2] >= [0.79, 0.71]).all()
    assert rates["evidence"].mean() >= 0.63
    assert (rates["evidence"] >= np.max(list(rates.values()), axis=0) - 0.03).all()


@pytest.mark.floors
@pytest.mark.parametrize(("relation", "multiple", "skill"), [(TRADE[0], 1.25, 0), (TRADE[1], 1.15, 0.1)])
def test_evidence_keeps_its_lead_on_bea(data, relation, multiple, skill):
    task = public("bea").task(relation, Settings())
    found = measure(ON_BEA, task, "cold")
    assert found["mrr"] >= multiple * cold("tsr-e", task)["mrr"]
    assert (found["calibration"], found["ece"] <= 0.05, found["brier_skill"] > skill) == ("known", True, True)
    evidence, hidden = (hold_out(ON_BEA, task, warm=True, own_edges=flag) for flag in (True, False))
    assert evidence.summary(390, 0)["mrr"] > hidden.summary(390, 0)["mrr"]


@pytest.mark.parametrize("name", ["evidence", "tsr-e", "popularity"])
def test_a_held_out_companys_edges_do_not_move_its_scores(name):
    """Two judged pairs stay as probes of the scores, while all its other edges change."""
    base, company = planted(), "k3-02"
    others = [edge for edge in base.edges if company not in edge.key]
    probes = [KnownEdge(company, "k4-01", "SUPPLIES"), KnownEdge(company, "k4-02", "NOT_SUPPLIES")]
    noise = [KnownEdge(f"k6-0{n}", company, kind) for n in range(6) for kind in ("SUPPLIES", "COMPETES", "UNRELATED")]
    noise += [KnownEdge(company, f"k5-0{n}", "SUPPLIES") for n in range(6)]
    scores = []
    for edges in (others + probes, others + probes + noise):
        task = Snapshot(base.catalogue, edges).task(Relation.CUSTOMERS, Settings())
        outcome = hold_out(SCORERS[name], task, warm=False, only=np.array(base.catalogue.ids) == company)
        scores.append(outcome.judged[0].scores[:2].tolist())
    assert np.isfinite(scores).all()
    assert scores[0] == scores[1]


@pytest.mark.floors
def test_with_labels_shuffled_evidence_falls_to_the_baselines(data):
    task = public("bea").task(Relation.CUSTOMERS, Settings())
    shuffled = task.with_labels(replace(task.labels, target=np.random.default_rng(0).permutation(task.labels.target)))
    baseline = max(cold(name, shuffled)["sampled_hr_at_10"] for name in ("popularity", "cosine", "random"))
    spoiled, whole = (measure(ON_BEA, case, "cold")["sampled_hr_at_10"] for case in (shuffled, task))
    assert spoiled <= baseline + 0.03 < whole


def test_partners_that_are_withheld_are_not_credited_as_offered():
    """No labelled company resembles k5-00, so it gets no list, though its partner is the best known customer."""
    base = planted(dimensions=384)
    edges = [KnownEdge(seller, "k1-00", "SUPPLIES") for seller in ("k0-00", "k0-01", "k0-02", "k5-00")]
    found = cold("evidence", Snapshot(base.catalogue, edges).task(Relation.CUSTOMERS, Settings()))
    assert (found["hits_at_10"], found["offered_hits_at_10"]) == (1, 0.75)


def test_the_papers_errors_are_of_confidence_where_scores_have_no_bounds():
    base = planted(kinds=4, each=6)
    denied = [KnownEdge(f"k0-0{n}", f"k1-0{4 + n % 2}", "NOT_SUPPLIES") for n in range(2)]
    task = Snapshot(base.catalogue, [e for e in base.edges if e.source < "k1"] + denied).task(TRADE[0], Settings())
    evidence, tsr = (measure(SCORERS[name], task, "paper") for name in ("evidence", "tsr-a"))
    assert (evidence["errors_of"], tsr["errors_of"]) == ("confidence", "score")
    assert 0 < evidence["median_absolute_error"] < 1  # clipped, nearly every score was 1
    assert (evidence["sampled_hr_at_10"], evidence["sampled_mrr"]) == (evidence["hits_at_10"], evidence["mrr"])
