"""Builds the industry tables that ship in the package, from the public data: `python -m scripts.industries`."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.data import DATA, rows
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.prose import stems
from supplygraph.embedding.choose import open_encoder
from supplygraph.embedding.encoder import unit_length

OUT = Path(__file__).parents[1] / "supplygraph" / "industries" / "data" / "industries.npz"

PURCHASES = Path(__file__).with_name("purchases.csv")

HOUSEHOLDS, INVESTMENT = "F01000", ("F02E00", "F02S00")
RETAIL_MARGIN, WHOLESALE_MARGIN = 0.3, 0.2
TO_THESE_BUYERS, MOST_EQUIPMENT = 0.5, 0.1
"""The industries named for a kind of equipment buy half of it, up to a tenth of their other purchases."""
# What any company's description says, whatever its business. Model-written.
BOILERPLATE = [
    f"{name} {does} in {country}. {more} The company was founded in {year} and is based in {town}, {country}."
    for name, town, country, year in (
        ("Norvane Corporation", "Dallas, Texas", "the United States", 1984),
        ("Keishu Co., Ltd.", "Tokyo", "Japan", 1951),
        ("Hengda Holdings Limited", "Shenzhen", "China", 2003),
        ("Ardent Group plc", "London", "the United Kingdom", 1996),
        ("Sarvam Limited", "Mumbai", "India", 1972),
        ("Halden AG", "Munich", "Germany", 2010),
        ("Corlin Inc.", "Vancouver", "Canada", 2007),
    )
    for does, more in (
        ("provides various products and services", "It operates through three segments."),
        ("together with its subsidiaries, engages in various businesses", "It was formerly known by another name."),
    )
]


def lines(texts):
    return np.frombuffer("\n".join(texts).encode(), dtype=np.uint8)


def starting_with(prefixes, place):
    return np.array([code.startswith(tuple(prefixes.split())) for code in place])


def demand(final, place, *kinds):
    """What final buyers of these kinds spend on each industry's products."""
    spent = np.zeros(len(place))
    for row in final:
        if row["commodity"] in place and row["final_demand"].startswith(kinds):
            spent[place[row["commodity"]]] += max(float(row["usd_m"]), 0)
    return spent


def unlisted_purchases(place, output, inputs, sales, final):
    """Estimate the goods for resale and the equipment that the Use table leaves out, each as [seller, buyer]."""
    resale, equipment = np.zeros((2, len(place), len(place)))
    consumed, invested = demand(final, place, HOUSEHOLDS), demand(final, place, *INVESTMENT)
    with PURCHASES.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            buyers, sellers = (starting_with(row[end], place) for end in ("buyers", "sellers"))
            if row["kind"] == "equipment":
                equipment += np.outer(invested * sellers, output * buyers / output[buyers].sum()) * TO_THESE_BUYERS
            else:  # the output of a shop or wholesaler is its margin
                goods, margin = (sales, WHOLESALE_MARGIN) if row["buyers"][:2] == "42" else (consumed, RETAIL_MARGIN)
                resale += np.outer(goods * sellers / goods[sellers].sum(), output * buyers) * (1 - margin) / margin
    return resale, np.minimum(equipment, MOST_EQUIPMENT * inputs)


def trade(place, output, flows, final):
    """The arrays that say what each industry buys and sells."""
    used, share = np.zeros((2, len(place), len(place)))
    for row in flows:
        cell = place[row["source"]], place[row["target"]]
        used[cell], share[cell] = float(row["usd_m"]), float(row["share_of_target_inputs"])
    inputs = used.sum(axis=0) / share.sum(axis=0).clip(1e-9)
    sales = used.sum(axis=1) + demand(final, place, "F")
    resale, equipment = unlisted_purchases(place, output, inputs, sales, final)
    every = used + resale + equipment
    total = np.maximum(sales, every.sum(axis=1)).clip(1)
    counted_once = np.maximum(sales, (every - resale * starting_with("42", place)).sum(axis=1)).clip(1)
    return {
        "bought": (every / (inputs + (resale + equipment).sum(axis=0)).clip(1)).astype(np.float16),
        "sold": (every / total[:, None]).astype(np.float16),
        "past_wholesalers": (total / counted_once).astype(np.float32),
        "purpose": np.argmax([used, resale, equipment], axis=0).astype(np.int8),
        "to_households": demand(final, place, HOUSEHOLDS) / sales.clip(1),
    }


def build():
    industries, flows, codes, links, phrases, final = (
        rows(DATA / "industries" / f"{name}.csv.gz")
        for name in ("industries", "flows", "naics", "naics_to_industry", "phrases", "final_demand")
    )
    place = {row["id"]: number for number, row in enumerate(industries)}
    output = np.array([float(row["output_usd_m"] or 0) for row in industries])

    covered = defaultdict(set)
    for row in links:
        covered[row["naics"]].add(place[row["industry"]])
    codes = [row for row in codes if row["naics"] in covered]
    covers = [(number, industry) for number, row in enumerate(codes) for industry in sorted(covered[row["naics"]])]

    texts = {row["naics"]: [row["title"]] for row in codes}
    for row in phrases:
        texts.get(row["naics"], []).append(row["phrase"])
    owner = np.repeat(np.arange(len(codes)), [len(group) for group in texts.values()])
    encode = open_encoder(DEFAULT_ENCODER.name).encode
    vectors = encode([text for group in texts.values() for text in group])
    centres = np.zeros((len(codes), vectors.shape[1]), dtype=np.float32)
    np.add.at(centres, owner, vectors - vectors.mean(axis=0))
    common = np.linalg.svd(encode(BOILERPLATE), full_matrices=False)[2][:6]
    centres -= centres @ common.T @ common

    counts = [Counter(stems(" ".join([*group, *group[:1] * 3]))) for group in texts.values()]
    vocabulary = {stem: column for column, stem in enumerate(sorted(set().union(*counts)))}
    row, column, count = np.array([(r, vocabulary[s], n) for r, c in enumerate(counts) for s, n in c.items()]).T
    words = sparse.csr_array((count, (row, column)))
    np.savez_compressed(
        OUT,
        codes=lines(place),
        names=lines(row["name"] for row in industries),
        output=output,
        **trade(place, output, flows, final),
        naics=lines(texts),
        phrases=lines("|".join(group) for group in texts.values()),
        covers=np.array(covers, dtype=np.int16).T,
        boilerplate=common,
        centres=unit_length(centres).astype(np.float16),
        stems=lines(vocabulary),
        stem_counts=words.data.astype(np.int16),
        stem_columns=words.indices.astype(np.int16),
        stem_starts=words.indptr.astype(np.int32),
    )


if __name__ == "__main__":
    build()
