"""Linking is idempotent, and does not depend on the order of rows or files."""

import csv
import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supplygraph.domain.values import Company
from tests.loaders.reading import Loaded

STEMS = ["Acme", "ACME", "The Acme", "A.C.M.E.", "Tide Spa", "TIDE SPA", "Tide"]
FORMS = ["", " Ltd", " LIMITED", " plc", " Co", " Co Ltd", " & Co", " GmbH", " GmbH & Co. KG", ", Inc."]
NAMES = st.builds(str.__add__, st.sampled_from(STEMS), st.sampled_from(FORMS))
SUPPLIERS = st.lists(st.tuples(st.sampled_from(["", "", "", "", "7", "8"]), NAMES), min_size=1, max_size=10)


def load(*files, existing=()):
    tables = ([{"Supplier ID": i, "Supplier": name, "Buyer": "Us", "Amount": 1} for i, name in rows] for rows in files)
    return Loaded(*filter(None, tables), existing=existing, source="ledger")


def by_name(*names, existing=()):
    loaded = load([("", name) for name in names], existing=[Company(name, name) for name in existing])
    return {mention.typed: id_ for mention, id_ in loaded.links().items()}


@settings(max_examples=max(150, settings().max_examples))
@given(SUPPLIERS, st.sets(NAMES, max_size=3), st.randoms(use_true_random=False))
def test_any_order_and_any_rerun_link_alike(suppliers, before, shuffler):
    # Each id has its own names, because a name that two companies share refuses the load.
    suppliers = [
        (id_, name) for id_, name in suppliers if not id_ or not any(i > id_ and n == name for i, n in suppliers)
    ]
    graph = [Company(name, name) for name in sorted(before)]
    first = load(suppliers, existing=graph)
    stored = [company for company in first.created if shuffler.random() < 0.5]
    shuffled, cut = shuffler.sample(suppliers, len(suppliers)), shuffler.randrange(len(suppliers))
    rerun = load(shuffled[:cut], shuffled[cut:], existing=graph + stored)
    assert (rerun.links(), {c.id for c in stored + rerun.created}) == (first.links(), {c.id for c in first.created})
    second = load(suppliers, existing=graph + first.created)
    assert (second.links(), second.created) == (first.links(), [])


@pytest.mark.parametrize(
    ("names", "existing", "companies"),
    [
        (["ACME", "Acme Ltd", "ACME LIMITED"], [], ["Acme Ltd"] * 3),
        (["Acme", "Acme Ltd", "Acme plc"], [], ["Acme", "Acme Ltd", "Acme plc"]),
        (["Acme Ltd"], ["Acme"], ["Acme"]),
        (["Acme Ltd", "Acme plc"], ["Acme"], ["Acme Ltd", "Acme plc"]),
        (["Acme", "Acme Ltd"], ["Acme Ltd", "Acme plc"], ["Acme Ltd"] * 2),
        (["Acme", "Acme Co Ltd"], ["Acme Ltd", "Acme LIMITED"], ["Acme Co Ltd"] * 2),
    ],
)
def test_a_name_joins_the_only_form_that_it_could_be(names, existing, companies):
    links = by_name(*names, existing=existing)
    assert [links[name] for name in names] == companies


def test_near_misses_are_listed():
    loaded = load([("", name) for name in ("Wrenfield Packaging Ltd", "Wrenfeild Packaging Ltd", "Quillon Pens")])
    assert "(see `match` and `merge`): 'Wrenfeild Packaging Ltd' / 'Wrenfield Packaging Ltd'." in loaded.said


@pytest.mark.slow
def test_a_real_ledger_links_alike_when_shuffled_and_half_stored(data, tmp_path):
    with gzip.open(path := data / "ledger" / "uk-2010-2012.csv.gz", "rt", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    random.Random(0).shuffle(rows)
    with (tmp_path / "shuffled.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    first = Loaded(path)
    rerun = Loaded(tmp_path / "shuffled.csv", existing=first.created[::2])
    second = Loaded(path, existing=first.created)
    assert first.links() == rerun.links() == second.links()
    assert (second.created, len(first.dealings)) == ([], len(rows))
    assert first.total == pytest.approx(sum(float(row[-1]) for row in rows), abs=0.005)
