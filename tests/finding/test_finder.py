"""`find` lists those that offer the thing, and then stops."""

import csv
from pathlib import Path

import numpy as np
import pytest

from benchmarks.sourcing import PLAIN, precision
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.values import Company
from supplygraph.embedding.choose import open_encoder
from supplygraph.finding.ranking import Finder
from supplygraph.finding.words import Words, count_stems

FIRMS = Path(__file__).parents[2] / "docs" / "example" / "firms.csv"


@pytest.fixture(scope="module")
def names():
    _, *rows = csv.reader(FIRMS.read_text(encoding="utf-8").splitlines(), delimiter=";")
    rows += [["Sparks", "Electrical contractors for rewiring and fire alarms."]]
    firms, encode = [Company(row[0], row[0], row[1]) for row in rows], open_encoder(DEFAULT_ENCODER.name).encode
    finder = Finder(firms, encode([firm.description for firm in firms]), Words(count_stems(firms)), encode)
    return lambda phrase: {firms[hit.row].name for hit in finder.find(phrase, np.ones(len(firms), bool), 10).offering}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("linen hire", {"Snowline Laundry", "Fold & Press"}),
        ("flour", {"Stonecrop Mill"}),
        ("rewiring", {"Sparks"}),
        ("steel pipes", set()),
    ],
)
def test_the_list_stops(names, phrase, expected):
    assert names(phrase) == expected


@pytest.mark.floors
def test_precision_on_the_profiles(data):
    precisions, _ = precision()["find"]
    assert precisions[:PLAIN].mean() >= 0.87
    assert precisions[PLAIN:].mean() >= 0.72
