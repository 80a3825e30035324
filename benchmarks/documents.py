"""How often claims that were read are true, and how fast a PDF is read. Needs the public data, but no server.

Usage: `[claims] [speed]`. The reports are split by company, and the reader's patterns were written from one part only.
"""

from __future__ import annotations

import csv
import sys
import tarfile
import zlib
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.data import DATA, profiles, rows
from benchmarks.report import ratio, seconds, table
from supplygraph.loaders.documents import pages_of
from supplygraph.operations.read.one_document import Relatedness
from supplygraph.reading.claims import Author, findings
from supplygraph.reading.cues import read_by_cues
from supplygraph.reading.names import CompanyIndex, NameFinder

LABELS = Path(__file__).parent / "labels"
RELATIONS = ("competitors", "customers", "suppliers")


@cache
def _companies():
    catalogue = profiles({row["id"] for row in rows(DATA / "profiles" / "companies.csv.gz")})
    index = CompanyIndex((company.id, [company.name]) for company in catalogue.companies)
    return dict(zip(catalogue.ids, catalogue.names, strict=True)), index, Relatedness(catalogue)


def read(pages, author, reader=read_by_cues):
    names, index, relatedness = _companies()
    finder = NameFinder(index, "\n".join(pages), partial(relatedness, author))
    return findings(pages, Author(author, names[author]), finder, reader)


@cache
def reports() -> dict[str, str]:
    with tarfile.open(DATA / "filings" / "reports.tar.xz") as archive:
        return {Path(file.name).stem: archive.extractfile(file).read().decode() for file in archive if file.isfile()}


def is_held_out(report: str) -> bool:
    return zlib.crc32(report.encode()) % 2 == 1


def labels(name: str) -> list[dict[str, str]]:
    with (LABELS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def confident_claims() -> dict[tuple[str, str, str], float]:
    """Map each report, relation and company to the claim's confidence, where that is 0.5 or more."""
    return {
        (report, found.relation, found.id): found.confidence
        for report, text in reports().items()
        for found in read([text], report)
        if found.id and found.confidence >= 0.5
    }


def disclosed_links() -> set[tuple[str, str, str]]:
    with (DATA / "disclosed" / "relationships.csv").open(encoding="utf-8") as file:
        recent = [row for row in csv.DictReader(file) if int(row["last_year"]) >= 2020]
    return {(row["source"], "customers", row["target"]) for row in recent if row["source"] in reports()}


def judged(relation: str, *, held_out: bool) -> tuple[int, int, float, float]:
    """Return the numbers of claims and of labelled ones, and of the latter the share true and the mean confidence."""
    truth = {(row["report"], row["relation"], row["company"]): row["true"] == "1" for row in labels("claims.csv")}
    made = [key for key in confident_claims() if key[1] == relation and is_held_out(key[0]) == held_out]
    pairs = [(truth[key], confident_claims()[key]) for key in made if key in truth]
    return len(made), len(pairs), *(np.mean(pairs, axis=0).tolist() if pairs else ["", ""])


def claims():
    parts = {"held out": True, "tuned on": False}
    figures = [[part, relation, *judged(relation, held_out=parts[part])] for part in parts for relation in RELATIONS]
    table("Claims at 0.5 or more", ["reports", "relation", "claims", "labelled", "true", "confidence"], figures)
    links = {part: {link for link in disclosed_links() if is_held_out(link[0]) == parts[part]} for part in parts}
    found = [[part, len(links[part]), len(links[part] & confident_claims().keys())] for part in parts]
    table("Disclosed links", ["reports", "links", "found"], found)


def speed():
    _companies()
    timings = []
    for file in sorted((DATA / "documents").glob("*.pdf")):
        extracting = seconds(pages_of, file, file.read_bytes())
        pages = pages_of(file, file.read_bytes())
        timings.append([file.name, len(pages), extracting, ratio(extracting + seconds(read, pages, "BA"), extracting)])
    table("Reading against 36,000 companies", ["file", "pages", "extracting", "extracting and reading"], timings)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (claims, speed)}
    for section in sys.argv[1:] or sections:
        sections[section]()
