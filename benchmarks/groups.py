"""The tables on groups and watch lists in docs/accuracy.md. Needs the public data, but no server."""

from __future__ import annotations

import csv
from pathlib import Path

from benchmarks.data import DATA, rows
from benchmarks.names import profiles
from benchmarks.report import ratio, seconds, table
from supplygraph.analysis.groups import Groups
from supplygraph.domain.values import Company
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.watch_lists import read_lists
from supplygraph.matching.families import families
from supplygraph.matching.spelling import spelling
from supplygraph.operations.match import match_names
from supplygraph.operations.screen.hits import Decisions, ListMatcher, find_hits

LISTS = [DATA / "watchlists" / name for name in ("consolidated.csv.gz", "sdn.csv", "alt.csv")]


def labels(name):
    with (Path(__file__).parent / "labels" / name).open(encoding="utf-8") as file:
        return {key: answer == "yes" for key, answer in list(csv.reader(file))[1:]}


def ledger_families():
    """Return how many families the ledger's names give, how many of them are labelled, and the share that is right."""
    names = {}
    for row in rows(DATA / "ledger" / "uk-2010-2012.csv.gz"):
        names.setdefault(spelling(row["Supplier"]).key, row["Supplier"])
    stems, right = [family.stem for family in families(names)], labels("families.csv")
    judged = [right[stem] for stem in stems if stem in right]
    return len(stems), len(judged), sum(judged) / len(judged)


def every_profile():
    return [Company(row["id"], row["name"], row["description"]) for row in rows(DATA / "profiles" / "companies.csv.gz")]


def screen(companies):
    matcher = ListMatcher(read_lists(LISTS, ReadOptions()))
    return [hit for _, hit in find_hits(companies, matcher, Groups(()), Decisions(()))]


def screening():
    """Return the share of the listed that are found, of the matched that are listed, and of all that are to check."""
    companies, listed = every_profile(), labels("listed.csv")
    hits = screen(companies)
    found, matched = {hit.id for hit in hits}, {hit.id for hit in hits if hit.status == "matched"}
    true = {id_ for id_, is_listed in listed.items() if is_listed}
    return len(true & found) / len(true), len(true & matched) / len(matched), len(found - matched) / len(companies)


if __name__ == "__main__":
    table("Families of names in the ledger", ["proposed", "labelled", "right"], [ledger_families()])
    companies, timings = every_profile(), []
    misprinted = [company.name[:3] + company.name[4:] for company in companies]
    for work in (lambda: match_names(profiles(), misprinted), lambda: screen(companies)):
        spelling.cache_clear()
        timings.append(seconds(work))
    header = ["found", "matched and right", "to check", "time against match"]
    table("Screening 36,601 profiles", header, [[*screening(), ratio(timings[1], timings[0])]])
