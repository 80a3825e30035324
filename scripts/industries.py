"""Builds the industry tables that ship in the package, from the public data: `python -m scripts.industries`."""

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

HOUSEHOLDS = "F01000"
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


def build():
    industries, flows, codes, links, phrases, final = (
        rows(DATA / "industries" / f"{name}.csv.gz")
        for name in ("industries", "flows", "naics", "naics_to_industry", "phrases", "final_demand")
    )
    place = {row["id"]: number for number, row in enumerate(industries)}
    output = np.array([float(row["output_usd_m"] or 0) for row in industries])
    bought, sold = np.zeros((2, len(place), len(place)), dtype=np.float16)
    for row in flows:
        cell = place[row["source"]], place[row["target"]]
        bought[cell], sold[cell] = float(row["share_of_target_inputs"]), float(row["share_of_source_sales"])
    consumed = {row["commodity"]: float(row["usd_m"]) for row in final if row["final_demand"] == HOUSEHOLDS}
    sales = Counter()
    for row in flows:
        sales[row["source"]] += float(row["usd_m"])
    for row in final:
        sales[row["commodity"]] += max(float(row["usd_m"]), 0)

    # A NAICS code that spans several industries goes to the one that most of its phrases name, or else the largest.
    options = defaultdict(Counter)
    for row in links + phrases:
        options[row["naics"]][place[row["industry"]]] += 1
    codes = [row for row in codes if row["naics"] in options]
    industry_of = [max(votes, key=lambda i: (votes[i], output[i])) for votes in (options[r["naics"]] for r in codes)]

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
        to_households=np.array([max(consumed.get(code, 0), 0) / max(sales[code], 1) for code in place]),
        bought=bought,
        sold=sold,
        naics=lines(texts),
        phrases=lines("|".join(group) for group in texts.values()),
        industry_of=np.array(industry_of, dtype=np.int16),
        boilerplate=common,
        centres=unit_length(centres).astype(np.float16),
        stems=lines(vocabulary),
        stem_counts=words.data.astype(np.int16),
        stem_columns=words.indices.astype(np.int16),
        stem_starts=words.indptr.astype(np.int32),
    )


if __name__ == "__main__":
    build()
