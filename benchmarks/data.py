"""The public data sets as catalogues and labels, and a seeded synthetic network of listed companies."""

from __future__ import annotations

import csv
import gzip
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.embedding.choose import open_encoder
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.read import read_files
from supplygraph.loaders.resolve.resolver import resolve
from supplygraph.provenance.apply import ApplyOptions, apply
from supplygraph.provenance.graph_state import GraphState
from supplygraph.scoring.arrays import Array, unit
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session.snapshot import Snapshot

DATA = Path(os.environ.get("SUPPLYGRAPH_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


FILES = {
    "iwsc": [DATA / "iwsc" / "IWSC.json"],
    "bea": [DATA / "bea" / "companies.csv", DATA / "bea" / "relationships.csv"],
}


def in_memory(*files: Path, **options) -> tuple[dict[str, Company], dict[tuple, KnownEdge], list[str]]:
    """The companies and edges that a load would put in an empty graph, and all that it would say."""
    reading, state = ReadOptions(**options), GraphState()
    batch = read_files(files, reading)
    stated = resolve(batch, {}, {}, reading, "")
    applied = apply(state, stated, ApplyOptions())
    companies = {}
    for id_, item in state.opened_companies.items():
        values = item.stated()
        companies[id_] = Company(id_, values.pop("name"), values.pop("description"), values, item.sources())
    edges = {key: KnownEdge(*key, item.sources(), item.stated()) for key, item in state.opened_edges.items()}
    return companies, edges, [*stated.warnings, *applied.warnings, *batch.warnings, *batch.notes]


@cache
def public(name: str, *, embed: bool = False) -> Snapshot:
    """IWSC or BEA, with the reference vectors, or with `embed` the product's own."""
    companies, edges, _ = in_memory(*FILES[name])
    if embed:
        vectors = open_encoder(DEFAULT_ENCODER.name).encode([company.description for company in companies.values()])
    else:
        vectors = np.load(DATA / name / "minilm.npy")
    return Snapshot(
        Catalogue(list(companies.values()), vectors, DEFAULT_ENCODER.name), [edges[key] for key in sorted(edges)]
    )


def rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _profiles() -> tuple[list[dict[str, str]], Array]:
    return rows(DATA / "profiles" / "companies.csv.gz"), np.load(DATA / "profiles" / "minilm.npy")


def profile(row: dict[str, str], id_: str | None = None) -> Company:
    columns = {key: row[key] for key in ("country", "sector", "industry") if row[key]}
    return Company(id_ or row["id"], row["name"], row["description"], columns)


def profiles(ids) -> Catalogue:
    table, vectors = _profiles()
    chosen = [place for place, row in enumerate(table) if row["id"] in ids]
    return Catalogue([profile(table[p]) for p in chosen], vectors[chosen].astype(np.float32), DEFAULT_ENCODER.name)


@cache
def links(name: str) -> list[KnownEdge]:
    """The real links of `disclosed` or `taiwan`."""
    with (DATA / name / "relationships.csv").open(encoding="utf-8") as file:
        found = [row for row in csv.DictReader(file) if row["source"] != row["target"]]
    return [KnownEdge(row["source"], row["target"], "SUPPLIES", (name,)) for row in found]


@cache
def network(name: str) -> Snapshot:
    """Those links, among only the companies that they name."""
    return Snapshot(profiles({end for edge in links(name) for end in edge.key[:2]}), links(name))


def listed_companies(size: int, seed: int = 0) -> tuple[list[Company], Array]:
    """A random sample of the profiles. Past their number they repeat, with a little noise in the vectors."""
    table, vectors = _profiles()
    generator = np.random.default_rng(seed)
    chosen = np.resize(generator.permutation(len(table)), size)
    companies = [
        Company(
            f"{table[row]['id']}#{place // len(table)}",
            table[row]["name"],
            table[row]["description"],
            {key: table[row][key] for key in ("country", "industry")},
        )
        for place, row in enumerate(chosen)
    ]
    sample = vectors[chosen].astype(np.float32)
    sample[len(table) :] += generator.normal(0, 0.025, sample[len(table) :].shape)
    return companies, unit(sample)


def synthetic_edges(companies: list[Company], per_company: float = 6, seed: int = 0) -> list[KnownEdge]:
    """`SUPPLIES` edges with heavy-tailed degrees. Each industry sells to a few others, mostly at home."""
    generator = np.random.default_rng(seed)
    industry, country = (
        np.unique([company.properties[key] for company in companies], return_inverse=True)[1]
        for key in ("industry", "country")
    )
    weight = np.minimum(generator.pareto(1.5, len(companies)) + 1, 1000)
    sells_to = generator.dirichlet(np.full(industry.max() + 1, 0.05), industry.max() + 1)
    sells_to += 0.2 * np.eye(len(sells_to)) + 0.001
    sellers = generator.choice(len(companies), int(per_company * len(companies)), p=weight**0.5 / (weight**0.5).sum())
    markets = industry[sellers] * (country.max() + 1) + country[sellers]
    pairs = set()
    for market in np.unique(markets):
        local = sellers[markets == market]
        appeal = weight * sells_to[industry[local[0]], industry] * np.where(country == country[local[0]], 8, 1)
        pairs |= set(zip(local, generator.choice(len(companies), len(local), p=appeal / appeal.sum()), strict=True))
    return [KnownEdge(companies[a].id, companies[b].id, "SUPPLIES", ("synthetic",)) for a, b in sorted(pairs) if a != b]


def real_network(size: int) -> tuple[list[Company], Array, list[KnownEdge]]:
    """The companies that `disclosed` links, and then other profiles.

    Past their number all are repeated, each copy with a mark in its names and noise in its vectors. A copy's links
    change hands within each industry, or a company's twin would give its partners away.
    """
    table, vectors = _profiles()
    generator, linked = np.random.default_rng(0), {end for edge in links("disclosed") for end in edge.key[:2]}
    order = sorted(generator.permutation(len(table)).tolist(), key=lambda row: table[row]["id"] not in linked)
    chosen, marks = np.resize(order, size), ["", *(f" #{copy}" for copy in range(2, 2 + size // len(table)))]
    companies = [
        replace(profile(table[row], table[row]["id"] + mark), name=table[row]["name"] + mark)
        for place, row in enumerate(chosen)
        for mark in [marks[place // len(table)]]
    ]
    sample = vectors[chosen].astype(np.float32)
    sample[len(table) :] += generator.standard_normal(sample[len(table) :].shape, np.float32) * 0.025
    edges, industry = list(links("disclosed")), {row["id"]: row["industry"] for row in table}
    in_order = sorted(sorted(linked), key=industry.get)
    for mark in marks[1:]:
        heir = dict(zip(in_order, sorted(generator.permutation(in_order).tolist(), key=industry.get), strict=True))
        edges += [replace(e, source=heir[e.source] + mark, target=heir[e.target] + mark) for e in links("disclosed")]
    ids = {company.id for company in companies}
    return companies, unit(sample), [edge for edge in edges if edge.source in ids and edge.target in ids]
