"""Random histories of loads, unloads, verdicts, edits and merges, against a model that simply remembers everything."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from itertools import permutations
from operator import or_

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import supplygraph
from tests.test_api import bag_of_words

IDS = "abcd"
PAIRS = list(permutations(IDS, 2))
SOURCES = st.sampled_from(["one", "two", "three"])
VALUES = st.dictionaries(st.sampled_from("xy"), st.sampled_from(["red", "green", "blue"]))
PAYMENTS = st.lists(st.tuples(st.sampled_from([date(2025, 1, 1), date(2025, 2, 1)]), st.integers(1, 2)), max_size=2)
ABSENT = None


@dataclass
class Said:
    source: str
    key: tuple
    values: dict
    payments: list = field(default_factory=list)


class Model:
    """The base source states every company, so that none is ever left without a source."""

    def __init__(self):
        self.said = [Said("base", (id_,), {}) for id_ in IDS]
        self.edits, self.into, self.verdicts = {}, {}, []

    def holder(self, id_):
        return self.holder(self.into[id_]) if id_ in self.into else id_

    def home(self, key):
        return tuple(map(self.holder, key))

    def stated(self, key):
        values = {}
        for said in sorted(self.at(key), key=lambda said: said.key == key):
            values |= said.values
        by_pair = {}
        for said in self.at(key):
            by_pair.setdefault(said.key, {}).setdefault(said.source, []).extend(said.payments)
        payments = Counter()
        for sources in by_pair.values():  # a payment that two sources list for one pair counts once
            payments += reduce(or_, map(Counter, sources.values()))
        return values | ({"amount": sum(amount for _, amount in payments.elements())} if payments else {})

    def reload(self, source, edges):
        """A table from Python adds to its source's payments. One that it lists again counts once."""
        again = {pair: Counter(paid) for pair, (_, paid) in edges.items()}
        for said in [said for said in self.said if said.source == source and said.payments and said.key in again]:
            had = Counter(said.payments)
            said.payments, again[said.key] = list((had - again[said.key]).elements()), again[said.key] - had
            self.said = [other for other in self.said if other is not said or said.payments]

    def at(self, key):
        return [said for said in self.said if self.home(said.key) == key]

    def shown(self, key):
        return {
            name: value for name, value in (self.stated(key) | self.edits.get(key, {})).items() if value is not ABSENT
        }

    def edges(self):
        keys = {self.home(said.key) for said in self.said} | {key for key in self.edits if self.shown(key)}
        return sorted(key for key in keys if len(set(key)) == 2)

    def judged(self):
        return {self.home(pair): holds for pair, holds in self.verdicts if len(set(self.home(pair))) == 2}

    def forget_edits_of_vanished_edges(self):
        present = {*self.edges(), *(pair for pair, holds in self.judged().items() if holds)}
        self.edits = {key: own for key, own in self.edits.items() if len(key) == 1 or key in present}


class Histories(RuleBasedStateMachine):
    def __init__(self, db, graph):
        super().__init__()
        self.db, self.graph, self.model, self.sources = db, graph, Model(), set()
        db.wipe()
        graph.load([{"id": id_, "name": f"Firm {id_}", "description": id_} for id_ in IDS], source="base")

    @rule(
        source=SOURCES,
        replace=st.booleans(),
        companies=st.dictionaries(st.sampled_from(IDS), VALUES, min_size=1),
        edges=st.dictionaries(st.sampled_from(PAIRS), st.tuples(VALUES, PAYMENTS), min_size=1, max_size=4),
    )
    def load(self, source, replace, companies, edges):
        model = self.model
        if replace:
            model.said = [said for said in model.said if said.source != source]
        model.reload(source, edges)
        model.said += [Said(source, (id_,), own) for id_, own in companies.items()]
        model.said += [
            Said(source, pair, {}, paid) if paid else Said(source, pair, own) for pair, (own, paid) in edges.items()
        ]
        company_rows = [
            {"id": said.key[0], **said.values} for said in model.said[-len(companies) - len(edges) : -len(edges)]
        ]
        edge_rows = [
            {"supplier": a, "customer": b, **row}
            for (a, b), (own, paid) in edges.items()
            for row in [{"date": day, "amount": amount} for day, amount in paid] or [own]
        ]
        self.graph.load(company_rows, edge_rows, source=source, replace=replace, yes=True)
        self.sources.add(source)
        model.forget_edits_of_vanished_edges()

    @precondition(lambda self: self.sources)
    @rule(data=st.data())
    def unload(self, data):
        source = data.draw(st.sampled_from(sorted(self.sources)))
        self.graph.unload(source, yes=True)
        self.sources.remove(source)
        self.model.said = [said for said in self.model.said if said.source != source]
        self.model.forget_edits_of_vanished_edges()

    @rule(pair=st.sampled_from(PAIRS), holds=st.booleans())
    def judge(self, pair, holds):
        home = self.model.home(pair)
        if len(set(home)) == 2 and (holds or home not in self.model.edits):
            (self.graph.accept if holds else self.graph.reject)(*home, "customers")
            self.model.verdicts.append((home, holds))

    @precondition(lambda self: not self.model.into)
    @rule(data=st.data(), name=st.sampled_from("xy"), value=st.sampled_from(["mine", "ours", ABSENT]))
    def edit(self, data, name, value):
        key = data.draw(st.sampled_from([(id_,) for id_ in IDS] + self.model.edges()))
        was_loaded = name in self.model.stated(key) and name not in self.model.edits.get(key, {})
        if value is ABSENT and not was_loaded:
            return
        item = (
            "(n:Company {id: $key[0]})" if len(key) == 1 else "(:Company {id: $key[0]})-[n:SUPPLIES]->({id: $key[1]})"
        )
        self.db(f"MATCH {item} SET n.{name} = $value", key=key, value=value)
        self.model.edits.setdefault(key, {})[name] = value

    @precondition(lambda self: not self.model.into and self.model.edges())
    @rule(data=st.data())
    def delete_an_edge(self, data):
        model, key = self.model, data.draw(st.sampled_from(self.model.edges()))
        self.db("MATCH (:Company {id: $key[0]})-[r:SUPPLIES]->({id: $key[1]}) DELETE r", key=key)
        model.said = [said for said in model.said if said.key != key]
        model.edits.pop(key, None)
        if model.judged().get(key):
            model.verdicts = [verdict for verdict in model.verdicts if verdict[0] != key]

    @rule(pair=st.sampled_from(PAIRS))
    def merge_and_take_it_back(self, pair):
        if not set(pair) & self.model.into.keys():
            before = self.picture()
            self.graph.merge(*pair, yes=True)
            self.graph.unmerge(pair[1])
            assert self.picture() == before

    @precondition(lambda self: not self.model.edits)
    @rule(pair=st.sampled_from(PAIRS))
    def merge(self, pair):
        if not set(pair) & self.model.into.keys():
            self.graph.merge(*pair, yes=True)
            self.model.into[pair[1]] = pair[0]

    @precondition(lambda self: self.model.into)
    @rule(data=st.data())
    def unmerge(self, data):
        other = data.draw(st.sampled_from(sorted(self.model.into)))
        self.graph.unmerge(other)
        del self.model.into[other]

    def picture(self):
        companies = self.db("MATCH (c:Company) RETURN c {.*, embedding: null} ORDER BY c.id")
        edges = self.db("MATCH (a)-[r]->(b) RETURN a.id, b.id, type(r), properties(r) ORDER BY a.id, b.id, type(r)")
        return companies, [(*key, own | {"sources": sorted(own["sources"])}) for *key, own in edges]

    @invariant()
    def the_graph_is_as_the_model_says(self):
        model, (companies, edges) = self.model, self.picture()
        held = {(own["id"],): own for (own,) in companies} | {
            (a, b): own for a, b, kind, own in edges if kind == "SUPPLIES"
        }
        accepted = [pair for pair, holds in model.judged().items() if holds]
        assert held.keys() == {(id_,) for id_ in IDS if id_ not in model.into} | {*model.edges(), *accepted}
        assert {(a, b): kind == "SUPPLIES" for a, b, kind, own in edges if "review" in own["sources"]} == model.judged()
        for key, own in held.items():
            values = {name: value for name, value in own.items() if name[0] in "xy" or name == "amount"}
            expected = model.shown(key)
            assert values.keys() == expected.keys(), key
            for name in expected:
                # Which of several merged companies fills a blank is left open.
                rivals = {said.key for said in model.at(key) if name in said.values}
                assert values[name] == expected[name] or (len(rivals) > 1 and key not in rivals), (key, name)
            assert set(own["sources"]) - {"review", "manual"} == {said.source for said in model.at(key)}
            if len(key) == 1:
                merged = [id_ for id_ in model.into if model.holder(id_) == key[0]]
                assert own["name"] == f"Firm {key[0]}"
                assert set(own.get("aliases", ())) == {*merged, *(f"Firm {id_}" for id_ in merged)}


def test_random_histories(db):
    """`--hypothesis-profile thorough` runs many more."""
    few = settings(
        max_examples=settings().max_examples // 4,
        stateful_step_count=14,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    with supplygraph.connect(driver=db.driver, encoder=lambda texts: bag_of_words(texts, 384)) as graph:
        run_state_machine_as_test(lambda: Histories(db, graph), settings=few)
