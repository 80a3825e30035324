"""Sole sources and replacements, on catalogues small enough to judge by eye."""

import csv
from functools import cache

import numpy as np
import pytest

from benchmarks import replacements as benchmark
from benchmarks.data import network
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.embedding.choose import open_encoder
from supplygraph.matching.nameless import without_name
from supplygraph.operations.demo import sample_files
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session.snapshot import Snapshot

TEXTS = {
    "Mill": "Mills wheat into flour for bakers.",
    "Far Mill": "Mills wheat and rye into flour for bakers.",
    "Dairy": "Bottles milk and churns butter.",
    "Laundry": "Washes sheets and towels.",
    "Printer": "Prints menus and brochures.",
}
OTHERS = ["Dairy", "Laundry", "Printer"]


@cache
def vector(text):
    return open_encoder(DEFAULT_ENCODER.name).encode([text])[0] if text else np.zeros(384, np.float32)


def advice(suppliers, *, out=("Mill",), texts=TEXTS, columns=None, edges=(), links=()):
    """`suppliers` are the Bakery's, perhaps each with a category. Return its sole sources and whom it could call."""
    bought = suppliers if isinstance(suppliers, dict) else dict.fromkeys(suppliers, "")
    links = [*((seller, "Bakery", category) for seller, category in bought.items()), *links]
    names = {*texts, *(columns or ()), *(end for link in (*links, *edges) for end in link[:2])}
    companies = [Company(name, name, texts.get(name, ""), (columns or {}).get(name, {})) for name in sorted(names)]
    catalogue = Catalogue(companies, np.array([vector(company.description) for company in companies]))
    snapshot = Snapshot(catalogue, [KnownEdge(*edge) for edge in edges])
    found = benchmark.advice(snapshot, benchmark.supply_network(catalogue, links), ["Bakery"], out)["Bakery"]
    return found.sole_sources, [call.id + "*" * call.known for call in found.replacements]


def test_a_sole_source_needs_three_others_of_known_trade():
    assert advice(["Mill", *OTHERS]) == (["Mill"], ["Far Mill"])
    assert advice(["Mill", *OTHERS], out=["Mill", "Printer"])[0] == ["Mill", "Printer"]
    assert advice(["Mill", "Dairy", "Laundry", "Undescribed"]) == ([], ["Far Mill"])
    assert advice(["Undescribed", *OTHERS], out=["Undescribed"]) == ([], [])


def test_a_second_mill_ends_the_claim_even_if_it_is_out_too():
    assert advice(["Mill", "Far Mill", *OTHERS]) == ([], ["Far Mill*"])
    assert advice(["Mill", "Far Mill", *OTHERS], out=["Mill", "Far Mill"]) == ([], [])


def test_categories_stand_in_for_descriptions():
    bought = {"Mill": "Flour", "A": "Milk", "B": "Linen", "C": "Print"}
    elsewhere = [("D", "Cafe", "FLOUR"), ("REDACTED", "Cafe", "Flour"), *[("E", "Cafe", "Beer")] * 9]
    assert advice(bought, texts={}, links=[*elsewhere, ("E", "Cafe", "Flour")]) == (["Mill"], ["D"])
    assert advice(bought | {"D": "Flour"}, texts={}) == ([], ["D*"])
    assert advice(bought | {"C": "Other"}, texts={}) == ([], [])
    assert advice({"Mill": "Miscellaneous", "A": "Miscellaneous"}, texts={}) == ([], [])
    assert advice({"Mill": "Flour", "A": "Milk", "B": "Linen", "REDACTED": "Print"}, texts={}) == ([], [])


def test_a_category_of_very_many_sellers_supports_no_advice():
    crowd = [(f"Vendor {number}", "Cafe", "Support") for number in range(101)]
    bought = {"Mill": "Support", "A": "Milk", "B": "Linen", "C": "Print", "D": "Support"}
    for texts in ({}, dict.fromkeys(["Mill", "D"], "Paid for: Support")):
        assert advice(bought, texts=texts, links=crowd) == ([], [])


def test_a_category_cannot_be_compared_with_a_description():
    assert advice({"X": "Flour"} | dict.fromkeys(OTHERS, ""), out=["X"]) == ([], [])


def test_derived_texts_are_not_alike_for_opening_alike():
    bought = {"Mill": "Flour", "A": "Milk", "B": "Vehicle maintenance", "C": "Building maintenance"}
    texts = {name: f"Paid for: {category}" for name, category in bought.items()}
    assert advice(bought, texts=texts) == (["Mill"], [])
    assert advice(bought, texts=texts, out=["B"])[1] == []


def test_an_industry_column_counts():
    columns = {name: {"industry": name} for name in "XYZ"} | {n: {"Industry": "Milling"} for n in ("Mill", "D")}
    assert advice(["Mill", *"XYZ"], texts={}, columns=columns) == (["Mill"], ["D"])


def test_what_people_stated_outranks_descriptions():
    assert advice(["Mill", *OTHERS], edges=[("Dairy", "Mill", "COMPETES")]) == ([], ["Dairy*", "Far Mill"])
    assert advice(["Mill"], edges=[("Mill", "Undescribed", "COMPETES")])[1] == ["Undescribed", "Far Mill"]
    assert advice(["Mill"], edges=[("Mill", "Far Mill", "NOT_COMPETES")])[1] == []
    assert advice(["Mill"], edges=[("Far Mill", "Bakery", "NOT_SUPPLIES")])[1] == []


def test_no_replacement_is_of_the_same_group():
    flour = TEXTS["Mill"]
    texts = {
        "Stonecrop Milling": flour,
        "Stonecrop Northern Ltd": flour,
        "Quern": f"{flour} It is a subsidiary of Stonecrop Milling.",
        "Far Mill": flour,
    }
    _, calls = advice(["Stonecrop Milling"], out=["Stonecrop Milling"], texts=TEXTS | texts)
    assert sorted(calls) == ["Far Mill", "Mill"]


def test_a_shared_name_is_no_shared_trade():
    texts = TEXTS | {
        "Broadleaf Systems": "Broadleaf Systems makes chips.",
        "Broadlea Systems": "Broadlea Systems makes towers.",
    }
    assert advice(["Broadleaf Systems"], out=["Broadleaf Systems"], texts=texts)[1] == []


@pytest.mark.parametrize(
    ("name", "description", "left"),
    [
        ("Spirit Airlines, Inc.", "Spirit Airlines, Inc. provides airline services.", "provides airline services."),
        ("The Boeing Company", "It sells Boeing jets. It was founded in 1916 as Pacific Aero.", "It sells jets. It"),
        ("Coppice Sawmill", "Sawmill cutting oak.", "Sawmill cutting oak."),
        ("Flour Direct", "Sells flour direct to bakers.", "Sells flour direct to bakers."),
        ("", "Sells flour.", "Sells flour."),
    ],
)
def test_a_description_without_its_name(name, description, left):
    assert without_name(Company("id", name, description)).split() == left.split()


def test_on_the_sample_a_replacement_is_of_the_same_sector():
    with sample_files()[0].open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    texts = {row["name"]: row["description"] for row in rows}
    columns = {row["name"]: {"sector": row["sector"]} for row in rows}
    for name in texts:
        _, calls = advice([name], out=[name], texts=texts, columns=columns)
        assert calls, name
        assert all(columns[call] == columns[name] for call in calls), name


def test_impact_and_the_library_query_agree(graph):
    graph.load([{"name": name, "description": text} for name, text in TEXTS.items()], source="firms")

    def sole_sources_after(*bought):
        rows = [{"supplier": name, "customer": "Bakery", "category": kind, "amount": 1} for name, kind in bought]
        graph.load(rows, source=bought[0][0], unknown="create")
        listed = {row["supplier"] for row in graph.query("sole-sources", {"company": "Bakery"})}
        return graph.impact("Mill").affected[0].sole_sources, "Mill" in listed

    assert sole_sources_after(("Mill", "Flour"), ("Laundry", "Linen"), ("Printer", "Other")) == ([], False)
    assert sole_sources_after(("Glazier", "Windows")) == (["Mill"], True)
    assert sole_sources_after(("Far Mill", "Other")) == ([], False)


@pytest.mark.floors
def test_replacements_of_listed_companies_share_their_industry(data):
    catalogue = network("disclosed").catalogue
    rows = benchmark.half_of(catalogue, 1)[::3]
    same_industry, given_one = benchmark.judged(
        catalogue, benchmark.offered(benchmark.unlabelled(catalogue), rows), rows
    )
    assert same_industry >= 0.6
    assert given_one >= 0.5


@pytest.mark.floors
def test_listed_companies_are_not_matched_by_name(data):
    catalogue = benchmark.unlabelled(network("disclosed").catalogue)
    pairs = np.array(
        [[catalogue.row_of[id_] for id_ in ids] for ids in (("SPR", "AVGO", "PLAB"), ("SAVE", "BWEN", "PLT"))]
    )
    for found in (benchmark.offered(catalogue, pairs[0]), benchmark.rivals(catalogue, pairs[0])):
        assert not np.isin(found.to, pairs[1]).any()
