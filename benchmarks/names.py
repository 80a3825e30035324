"""The tables on names in docs/accuracy.md and docs/performance.md. Needs the public data, but no server."""

from __future__ import annotations

import csv
import zlib

import numpy as np

from benchmarks.data import DATA, rows
from benchmarks.report import ratio, seconds, table
from supplygraph.matching.directory import Directory
from supplygraph.matching.spelling import spelling
from supplygraph.operations.match import MATCHED, duplicates, match_names


def profiles(without=()):
    directory = Directory()
    for row in rows(DATA / "profiles" / "companies.csv.gz"):
        if row["id"] not in without:
            directory.add(row["id"], row["name"])
    return directory


def accuracy(*, untouched=False):
    """With a quarter of the right answers removed. The `untouched` half was not seen while the rules were written."""
    with (DATA / "names" / "filers.csv").open(encoding="utf-8") as file:
        filers = [row for row in csv.DictReader(file) if not untouched or zlib.crc32(row["typed"].encode()) % 2]
    removed = set(np.random.default_rng(0).choice([row["id"] for row in filers], len(filers) // 4, replace=False))
    pairs = list(zip(filers, match_names(profiles(removed), [row["typed"] for row in filers]), strict=True))
    answerable = [(row["id"], found) for row, found in pairs if row["id"] not in removed]
    return (
        float(np.mean([(found.status, found.id) == (MATCHED, id_) for id_, found in answerable])),
        float(np.mean([found.id == row["id"] for row, found in pairs if found.status == MATCHED])),
        float(np.mean([id_ in [alike.id for alike in found.candidates[:3]] for id_, found in answerable])),
    )


def speed():
    """Listed names in capitals with a letter dropped, so that nearly all have to be searched for."""
    names = np.random.default_rng(0).permutation(list(profiles().names.values()))
    timings = {}
    for size in (2_500, 10_000, 20_000):
        directory = profiles()
        spelling.cache_clear()
        timings[size] = seconds(match_names, directory, [(name[:3] + name[4:]).upper() for name in names[:size]])
    row = [ratio(timing, timings[2_500]) for timing in timings.values()]
    table(
        "Matching against 36,601 companies",
        [*map(str, timings), "duplicates"],
        [[*row, f"{seconds(duplicates, profiles()):.0f} s"]],
    )


if __name__ == "__main__":
    found = [["all", *accuracy()], ["untouched half", *accuracy(untouched=True)]]
    table("Typed names", ["names", "linked", "precision", "among the first three"], found)
    speed()
