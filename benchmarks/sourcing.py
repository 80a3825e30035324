"""How right `find` and `needs` are, by the labels in `labels/`. Needs the public data, but no server."""

from __future__ import annotations

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.data import DATA, profiles, rows
from benchmarks.report import table
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.prose import stems
from supplygraph.embedding.choose import open_encoder
from supplygraph.finding.ranking import Finder
from supplygraph.finding.words import Words, count_stems
from supplygraph.industries.placement import in_order_of_sector, place
from supplygraph.industries.tables import tables

LABELS = Path(__file__).with_name("labels")
PLAIN = 32
"""The phrases after these avoid the words that the trade would use."""


def labels(name):
    with (LABELS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def top_tens():
    """For each phrase and method, ten ids."""
    catalogue = profiles({row["id"] for row in rows(DATA / "profiles" / "companies.csv.gz")})
    words, encode = Words(count_stems(catalogue.companies)), open_encoder(DEFAULT_ENCODER.name).encode
    finder, found = Finder(catalogue.companies, catalogue.vectors, words, encode), {}
    for phrase in (LABELS / "phrases.txt").read_text().splitlines():
        ranked = {
            "find": [hit.row for hit in finder.find(phrase, catalogue.described, 10).offering],
            "cosine": np.argsort(-catalogue.vectors @ encode([phrase])[0], kind="stable"),
            "BM25": np.argsort(-words.bm25(dict.fromkeys(stems(phrase))), kind="stable"),
        }
        found[phrase] = {method: [catalogue.ids[row] for row in order[:10]] for method, order in ranked.items()}
    return found


def precision():
    """For each method, each phrase's precision@10, and how many results have no label. Those count as wrong."""
    fits = {(row["phrase"], row["id"]): row["fits"] == "yes" for row in labels("found.csv")}
    found = {}
    for phrase, methods in top_tens().items():
        for method, ids in methods.items():
            marks = [fits.get((phrase, id_)) for id_ in ids]
            found.setdefault(method, []).append((marks.count(True) / 10, marks.count(None)))
    return {method: np.array(marks).T for method, marks in found.items()}


def industry_guesses(*, column):
    """For each labelled company: whether the first guess is right, and whether any of the first three is."""
    right = {row["id"]: tuple(row["codes"].split()) for row in labels("industries.csv")}
    catalogue = profiles(right)
    companies = [company if column else replace(company, properties={}) for company in catalogue.companies]
    guesses = dict(zip(catalogue.ids, in_order_of_sector(place(companies, catalogue.vectors)).industry, strict=True))
    hits = np.array(
        [[tables().codes[guess].startswith(codes) for guess in guesses[id_]] for id_, codes in right.items()]
    )
    return np.stack([hits[:, 0], hits[:, :3].any(axis=1)], axis=1)


if __name__ == "__main__":
    guessed = {"industry column and text": industry_guesses(column=True), "text alone": industry_guesses(column=False)}
    cells = [[name, *hits[1::2].mean(axis=0), *hits[::2].mean(axis=0)] for name, hits in guessed.items()]
    table("The industry", ["from", "untouched half: right", "in three", "tuning half: right", "in three"], cells)
    cells = [[name, p.mean(), p[:PLAIN].mean(), p[PLAIN:].mean(), int(n.sum())] for name, (p, n) in precision().items()]
    table("Precision@10", ["", "all", "trade terms", "paraphrases", "unlabelled"], cells)
