"""TSR against a plain, slow reading of the paper."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot
from tests.support import planted


def total(term):
    return lambda ds: sum(term(d, i) for i, d in enumerate(ds, 1))


def floor(d):
    return max(d, 1e-6)


FORMULAS = {
    "a": lambda ds: 1 - ds[0],
    "a*": lambda ds: 1 - ds[0],
    "b": lambda ds: len(ds) - ds[0],
    "c": lambda ds: len(ds) * (1 - ds[0]),
    "d": total(lambda d, i: 1 - 2 * d),
    "e": lambda ds: 1 - ds[0] + ((1 - ds[1]) / 2 if len(ds) > 1 else 0),
    "f": total(lambda d, i: (1 - d) / i),
    "g": total(lambda d, i: (1 - d) / i**2),
    "h": total(lambda d, i: (1 - d) / i**3),
    "i": total(lambda d, i: 1 - d**2),
    "j": total(lambda d, i: 1 - d**3),
    "k": total(lambda d, i: (1 - d) / 2**i),
    "l": total(lambda d, i: (1 - d) / (i * (i + 1)) / 2),
    "m": total(lambda d, i: 1 / (floor(d) * i**3)),
    "n": total(lambda d, i: 1 / floor(d) ** 2),
    "o": total(lambda d, i: 1 / (floor(d) * i)),
    "p": total(lambda d, i: 1 / (floor(d) * i**2)),
    "q": total(lambda d, i: 1 / floor(d)),
}


def slow_tsr(vectors, edges, query, allowed, l1, l2, formula):
    def distance(a, b):
        return 0 if a == b else max(0, 1 - float(vectors[a] @ vectors[b]))

    routes = {}
    for similar in sorted({a for a, _ in edges}, key=lambda a: distance(query, a))[: l1 or None]:
        for related in (b for a, b in edges if a == similar and b != query):
            others = sorted(allowed - {query, related}, key=lambda t: distance(related, t))[: l2 or None]
            for target in [related] * (related in allowed) + others:
                routes.setdefault(target, []).append((distance(query, similar) + distance(related, target)) / 2)
    scores = {target: FORMULAS[formula](sorted(ds)) for target, ds in routes.items()}
    if formula != "a" and scores:
        low, high = min(scores.values()), max(scores.values())
        scores = {target: (score - low) / (high - low) if high > low else 1 for target, score in scores.items()}
    return {target: (pytest.approx(scores[target], abs=2e-4), len(routes[target])) for target in routes}


def product(vectors, edges, formula, allowed=None, **settings):
    companies = [Company(f"{r:02}", f"C{r}", "x", {"ok": allowed is None or r in allowed}) for r in range(len(vectors))]
    snapshot = Snapshot(Catalogue(companies, vectors), [KnownEdge(f"{a:02}", f"{b:02}", "SUPPLIES") for a, b in edges])
    task = snapshot.task(Relation.CUSTOMERS, Settings(where=("ok=true",), **settings))
    nothing_settled = task.labels.rejections(Relation.CUSTOMERS)
    inferrer = Inferrer(SCORERS[f"tsr-{formula}"], task, Model(), nothing_settled)
    return inferrer.lists(task.catalogue.queries(np.arange(len(vectors))), 1000)


@pytest.mark.parametrize("formula", FORMULAS)
@given(seed=st.integers(0, 10**6), size=st.integers(2, 16), l1=st.integers(0, 4), l2=st.integers(0, 4))
def test_matches_the_slow_version(formula, seed, size, l1, l2):
    generator = np.random.default_rng(seed)
    vectors = generator.normal(size=(size, 12))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    edges = set(map(tuple, generator.integers(size, size=(size, 2)).tolist()))
    allowed = set(np.flatnonzero(generator.random(size) < 0.7).tolist())
    found = product(vectors, edges, formula, allowed, l1=l1, l2=l2)
    for query in range(size):
        listed = {int(i.id): (i.score, i.route_count) for i in found if int(i.company) == query}
        assert listed == slow_tsr(vectors, edges, query, allowed, l1, l2, formula)


def test_the_hand_check_of_the_paper():
    gram = np.array([[1, 0, 0.8, 0], [0, 1, 0, 0.2], [0.8, 0, 1, 0], [0, 0.2, 0, 1]])
    scores = {(i.company, i.id): i.score for i in product(np.linalg.cholesky(gram), {(0, 1)}, "a")}
    assert [scores["00", "03"], scores["02", "01"], scores["02", "03"]] == pytest.approx([0.6, 0.9, 0.5])


@pytest.mark.parametrize("formula", FORMULAS)
def test_identical_descriptions_tie_by_id(formula):
    found = [i for i in product(np.ones((30, 8)), {(3, 20)}, formula) if i.company == "29"]
    assert [i.id for i in found] == [f"{row:02}" for row in (*range(10), 20)]
    assert all(i.score == pytest.approx(1) for i in found)


def test_in_bulk_the_lists_are_the_same():
    task = planted().task(Relation.CUSTOMERS, Settings(l1=8))
    everyone = task.catalogue.queries(np.arange(len(task.catalogue)))
    alone, in_bulk = (Inferrer(SCORERS["tsr-q"], replace(task, bulk=bulk), Model()) for bulk in (False, True))
    assert 0 < len(set(in_bulk.ranker._among_neighbours(everyone).at)) < len(everyone)
    assert alone.lists(everyone, 20) == in_bulk.lists(everyone, 20)


def test_in_bulk_a_large_pool_is_indexed_and_gives_nearly_the_same_lists(monkeypatch):
    monkeypatch.setattr("supplygraph.scoring.search.INDEX_FROM", 100)

    def offers(bulk):
        task = replace(planted(kinds=10, each=90).task(Relation.CUSTOMERS, Settings()), bulk=bulk)
        found = Inferrer(SCORERS["tsr-e"], task, Model()).lists(task.catalogue.queries(np.arange(900)), 10)
        return {(i.company, i.id, i.reason) for i in found}

    exact = offers(bulk=False)
    monkeypatch.delattr("supplygraph.scoring.search.best")
    assert len(offers(bulk=True) & exact) >= 0.98 * len(exact) > 8000
