"""Confidence allows for the links that nobody knows, and verdicts correct it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from supplygraph.domain.relations import REVIEW, Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge
from supplygraph.scoring.completeness import known_share
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from supplygraph.views.confidence import how_sure, in_words
from tests.support import planted

EVIDENCE, SIZE = SCORERS["evidence"], 2000
BASE = planted(kinds=8, each=30)
TRUE = [edge for edge in BASE.edges if edge.type == "SUPPLIES"]
FEW = [TRUE[place] for place in np.random.default_rng(0).permutation(len(TRUE))[:45]]


def share_of(sellers, buyers):
    links = sparse.csr_array((np.ones(len(sellers)), (sellers, buyers)), shape=(SIZE, SIZE))
    return known_share(links, np.ones(SIZE, dtype=bool), symmetric=False)


@pytest.mark.parametrize("share", [0.02, 0.2, 1])
def test_the_known_share_of_a_thinned_network_is_found(share):
    generator = np.random.default_rng(0)
    weight = generator.lognormal(0, 1, SIZE)
    ends = generator.choice(SIZE, (2, int(4 * SIZE * share)), p=weight / weight.sum())
    assert share / 2 <= share_of(*ends) <= 2 * share


def test_a_ledger_among_many_other_companies_is_no_thin_sample():
    assert share_of(np.arange(10, 310), np.arange(300) % 3) == 1


def fitted(edges):
    task = Snapshot(BASE.catalogue, edges).task(Relation.CUSTOMERS, Settings())
    model = Model.from_bytes(Model.fit(EVIDENCE, task).to_bytes())
    return task, model, Inferrer(EVIDENCE, task, model).lists(task.catalogue.queries(np.arange(0, 240, 3)), 10)


@pytest.fixture(scope="module")
def thin():
    return fitted(FEW)


def verdicts(found, yeses):
    asked = [i for i in found if i.rank == 1][:24]
    return [
        KnownEdge(i.company, i.id, "SUPPLIES" if n < yeses else "NOT_SUPPLIES", (REVIEW,)) for n, i in enumerate(asked)
    ]


def test_few_known_links_raise_confidence_above_the_chance_of_being_known(thin):
    _, model, found = thin
    odds = EVIDENCE.log_odds(np.array([i.score for i in found]))
    known = model.calibrator.of_being_known(odds, np.zeros(len(odds), dtype=bool))
    assert sum(i.confidence for i in found) > 1.5 * known.sum()
    assert "factor of two" in how_sure(found)


def test_verdicts_move_confidence_and_are_counted_by_word(thin):
    _, model, found = thin
    (task, doubted, after), (_, borne_out, _) = (fitted(FEW + verdicts(found, yeses)) for yeses in (0, 18))
    assert doubted.calibrator.shift < 0 < borne_out.calibrator.shift
    assert model.design != doubted.design
    assert doubted.suits(EVIDENCE, task)
    assert (model.suits(EVIDENCE, task), model.suits(EVIDENCE, task, despite_verdicts=True)) == (False, True)
    assert "people have confirmed 0 of" in how_sure(after)


def test_yeses_alone_are_no_sample(thin):
    assert fitted(FEW + verdicts(thin[2], 24))[1].calibrator.shift == 0


def test_an_order_gets_no_word_and_no_number(thin):
    assert [in_words(0.34, kind) for kind in ("known", "none")] == ["strong lead, about 1 in 3", "chance not known"]
    assert [in_words(chance, "known") for chance in (0.29, 0.1, 0.099)] == [
        "fair lead, about 1 in 4",
        "fair lead, about 1 in 10",
        "weak lead, about 1 in 15",
    ]
    assert how_sure([replace(thin[2][0], known_share=None)]) == ""
