"""Each signal against a slow, obvious reference, which knows nothing of pools, blocks or sparse matrices."""

from collections import Counter
from dataclasses import replace
from math import exp, log, log1p, sqrt

import numpy as np
import pytest

from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import KnownEdge
from supplygraph.industries.placement import place
from supplygraph.industries.tables import tables
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.evidence.context import ScoringContext
from supplygraph.scoring.evidence.signal_set import SignalSet, learn
from supplygraph.scoring.evidence.signals import SIGNALS
from supplygraph.scoring.evidence.text_space import TextSpace, fit_space
from supplygraph.session.snapshot import Snapshot
from tests.support import planted

TRADES = ["Makes flour from wheat", "Bakes bread and cakes", "Runs grocery stores", "Makes steel pipes"]
PLANTED = planted(kinds=4, each=7)
SPECIAL = {
    "k0-05": ("Quillon Mills", "Makes flour from wheat. It sells to Zarek Bread."),
    "k1-05": ("Zarek Bread", "Bakes bread and cakes for supermarkets and other retailers."),
    "k2-05": ("Orvane Shops", "Runs grocery stores. It is a subsidiary of Quillon Mills."),
}
COMPANIES = [
    replace(c, name=name, description=text, properties={"country": "ABC"[row % 3], "Employees": 10 + row**2})
    for row, c in enumerate(PLANTED.catalogue.companies)
    for name, text in [SPECIAL.get(c.id, (f"Firm{row}", f"{TRADES[int(c.id[1])]}, lot{row % 5}"))]
]
EDGES = [*PLANTED.edges, KnownEdge("k0-06", "k1-01", "NOT_SUPPLIES", ("planted",))]
TASK = Snapshot(Catalogue(COMPANIES, PLANTED.catalogue.vectors), EDGES).task(Relation.CUSTOMERS, Settings())
ROWS, ROW = range(len(COMPANIES)), TASK.catalogue.row_of
PAIRS = [(a, b) for a in ROWS for b in ROWS if a != b]
SPACE = TextSpace(fit_space(TASK.catalogue))

CENTRED, REDUCED = (view(COMPANIES, TASK.catalogue.vectors) for view in (SPACE.vectors, SPACE.reduced))
WORDS = SPACE.words(COMPANIES, None).toarray()
MEANING, SHARED = CENTRED @ CENTRED.T, WORDS @ WORDS.T
SOLD, RIVALS, DENIED = (
    {(ROW[e.source], ROW[e.target]) for e in EDGES if e.type == kind}
    for kind in ("SUPPLIES", "COMPETES", "NOT_SUPPLIES")
)
CUSTOMERS = [{b for seller, b in SOLD if seller == a} for a in ROWS]
SUPPLIERS = [{a for a, buyer in SOLD if buyer == b} for b in ROWS]


def vote_weights(company, partners, cosines, least, abstain_at, temperature, first=None):
    voters = [v for v in ROWS if v != company and partners[v] and cosines[company, v] >= least]
    voters.sort(key=lambda v: (-round(float(cosines[company, v]), 6), v))
    odds = {v: exp((cosines[company, v] - abstain_at) / temperature) for v in voters}
    return Counter({v: odds[v] / (sum(odds.values()) + 1) for v in voters[:first]})


def by_meaning(company, partners, first=None):
    return vote_weights(company, partners, MEANING, 0.05, 0.3, 0.1, first)


def by_words(company, partners, first=None):
    return vote_weights(company, partners, SHARED, 0.02, 0.1, 0.06, first)


def by_partners(company, partners):
    def partner_profiles(c):
        profile = np.zeros((2, len(ROWS)))
        for side, (mine, theirs) in enumerate([(CUSTOMERS, SUPPLIERS), (SUPPLIERS, CUSTOMERS)]):
            for other in mine[c]:
                profile[side, other] = 1 / sqrt(len(theirs[other]))
        return profile.ravel() / (np.linalg.norm(profile) or 1)

    cosines = {v: partner_profiles(company) @ partner_profiles(v) for v in ROWS if v != company and partners[v]}
    return {v: cosine / (sum(cosines.values()) + 1) for v, cosine in cosines.items()}


def lookalikes(company, partners):
    return {
        v: weight / 2 for v, weight in (by_meaning(company, partners, 10) + by_words(company, partners, 10)).items()
    }


def vote_value(votes):
    return 2 * log1p(10 * sqrt(votes))


def vote(voters, company, target, partners):
    weights = voters(company, partners).items()
    return vote_value(sum(weight / sqrt(len(partners[v])) for v, weight in weights if target in partners[v]))


def nearby(a, b):
    sellers, buyers = lookalikes(a, CUSTOMERS), lookalikes(b, SUPPLIERS)
    weight = (sellers.get(s, 0) * buyers.get(t, 0) / (len(CUSTOMERS[s]) * len(SUPPLIERS[t])) ** 0.25 for s, t in SOLD)
    return vote_value(4 * sum(weight))


def clientele(a, b):
    total = sum((REDUCED[c] for c in CUSTOMERS[a]), np.zeros(REDUCED.shape[1]))
    for voter, weight in lookalikes(a, CUSTOMERS).items():
        total += 3 * weight * np.mean([REDUCED[c] for c in CUSTOMERS[voter]], axis=0)
    return total @ REDUCED[b] / max(np.linalg.norm(total), 1)


def country(row):
    return COMPANIES[row].properties["country"]


def lift(a, b):
    both = sum((country(s), country(t)) == (country(a), country(b)) for s, t in SOLD)
    out, into = sum(country(s) == country(a) for s, _ in SOLD), sum(country(t) == country(b) for _, t in SOLD)
    return log((both + 1) / (out * into / len(SOLD) + 1))


PLACED = place(COMPANIES, None)


def flow(a, b):
    known = tables()
    guesses = [list(zip(PLACED.industry[c], PLACED.chance[c], strict=True)) for c in (a, b)]
    amounts = (
        p * q * sqrt(max(known.bought[i, j], 0) * max(known.sold[i, j], 0))
        for i, p in guesses[0]
        for j, q in guesses[1]
        if i != j
    )
    return log1p(sum(amounts) / 0.003)


def sells_to_the_trade(a, b):
    """Only Zarek Bread names its markets, which are shops of four kinds."""
    shops = [tables().codes.index(code) for code in ("445000", "448000", "452000", "4B0000")]
    in_shops = sum(p for i, p in zip(PLACED.industry[b], PLACED.chance[b], strict=True) if i in shops)
    return sqrt(in_shops / sqrt(len(shops))) * (a == ROW["k1-05"])


def size(row):
    logs = [log(company.properties["Employees"]) for company in COMPANIES]
    return logs[row] - np.mean(logs)


def objections(a, b):
    def close(x, y):
        return 1 if x == y else (max(MEANING[x, y] - 0.3, 0) / 0.7) ** 2

    return log1p(sum((s == a) * close(t, b) + (t == b) * close(s, a) for s, t in DENIED))


REFERENCES = {
    "routes, supplier": lambda a, b: vote(by_meaning, a, b, CUSTOMERS),
    "routes, customer": lambda a, b: vote(by_meaning, b, a, SUPPLIERS),
    "word routes, supplier": lambda a, b: vote(by_words, a, b, CUSTOMERS),
    "word routes, customer": lambda a, b: vote(by_words, b, a, SUPPLIERS),
    "routes nearby": nearby,
    "shared partners, supplier": lambda a, b: vote(by_partners, a, b, CUSTOMERS),
    "clientele, supplier": clientele,
    "likeness": lambda a, b: MEANING[a, b],
    "shared words": lambda a, b: min(sqrt(SHARED[a, b]), 0.33),
    "rivalry, alike": lambda a, b: max(MEANING[a, b] - 0.3, 0),
    "rivalry, known": lambda a, b: (a, b) in RIVALS or (b, a) in RIVALS,
    "track record, partners, supplier": lambda a, b: round(log1p(len(CUSTOMERS[a])), 1),
    "track record, partners, customer": lambda a, b: round(log1p(len(SUPPLIERS[b])), 1),
    "track record, unlinked, customer": lambda a, b: not any(b in pair for pair in SOLD | RIVALS),
    "columns, country, same": lambda a, b: country(a) == country(b),
    "columns, country, lift": lift,
    "columns, country, share, supplier": lambda a, b: (
        sum(country(c) == country(b) for c in CUSTOMERS[a]) / (len(CUSTOMERS[a]) + 1)
    ),
    "names, says so, supplier": lambda a, b: (a, b) == (ROW["k0-05"], ROW["k1-05"]),
    "names, same group": lambda a, b: {a, b} == {ROW["k0-05"], ROW["k2-05"]},
    "industries, flow": flow,
    "markets, sells to the trade": sells_to_the_trade,
    "size, by column, supplier": lambda a, b: size(a),
    "size, by column, customer": lambda a, b: size(b),
    "objections": objections,
}


def terms(relation):
    """Every weight's value for each (supplier, customer) of `PAIRS`, as worked out from one end."""
    context = ScoringContext(replace(TASK, relation=relation), SPACE)
    sellers, buyers = np.array(PAIRS).T
    at, to = (sellers, buyers) if relation is Relation.CUSTOMERS else (buyers, sellers)
    claims = context.pairs(context.asking(TASK.catalogue.queries(np.array(ROWS)), relation), at, to)
    return {name: np.asarray(term.values, float) for _, name, term in SignalSet(context, learn(context)).terms(claims)}


@pytest.fixture(scope="module")
def found():
    return terms(Relation.CUSTOMERS)


@pytest.mark.parametrize("name", REFERENCES)
def test_a_signal_equals_its_reference(found, name):
    expected = np.array([REFERENCES[name](a, b) for a, b in PAIRS], float)
    assert expected.std() > 0
    assert found[name] == pytest.approx(expected, abs=2e-3)


def test_every_signal_has_a_reference():
    assert {name.partition(",")[0] for name in REFERENCES} == set(SIGNALS)


def test_every_term_is_the_same_from_the_other_end(found):
    assert terms(Relation.SUPPLIERS) == {name: pytest.approx(values, abs=1e-5) for name, values in found.items()}
