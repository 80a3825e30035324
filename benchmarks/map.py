"""The table on the map in docs/performance.md. Needs the public data, but no server."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors

from benchmarks.data import DATA, rows
from benchmarks.report import ratio, seconds, table
from supplygraph.analysis.layout import layout
from supplygraph.analysis.plotted import Map
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company
from supplygraph.views.plots.kinds import write_plot

LINKS, LIKELY = 6150, 3


def sampled_tsne(vectors):
    """The reference is t-SNE of 4,000 companies, with each other one beside its five nearest among them."""
    generator, places = np.random.default_rng(0), np.zeros((len(vectors), 2))
    sample, rest = np.split(generator.permutation(len(vectors)), [4000])
    places[sample] = TSNE(random_state=0).fit_transform(vectors[sample])
    near = NearestNeighbors(n_neighbors=5).fit(vectors[sample]).kneighbors(vectors[rest])[1]
    places[rest] = np.median(places[sample][near], axis=1) + generator.normal(0, 0.6, (len(rest), 2))
    return places


def same_industry(places, industries):
    """Return the share of each company's ten nearest on the map that are of its industry."""
    near = NearestNeighbors(n_neighbors=10).fit(places).kneighbors()[1]
    return float((industries[near] == industries[:, None]).mean())


def random_edges(size):
    """Random partners and confidences are the hardest to compress, so a real page is no larger."""
    generator = np.random.default_rng(0)
    known = {relation: generator.integers(size, size=(LINKS, 2)) for relation in Relation}
    sources = np.repeat(np.arange(size), LIKELY).tolist()

    def likely():
        targets, confidences = generator.integers(size, size=len(sources)), generator.random(len(sources)).round(3)
        return [(*edge, False) for edge in zip(sources, targets.tolist(), confidences.tolist(), strict=True)]

    return known, {relation: likely() for relation in Relation}


def measure(path):
    profiles = rows(DATA / "profiles" / "companies.csv.gz")
    companies = [Company(row["id"], row["name"], "", {"industry": row["industry"]}) for row in profiles]
    industries = np.array([company.get("industry") for company in companies])
    vectors = np.load(DATA / "profiles" / "minilm.npy").astype(np.float32)
    edges, every, places = random_edges(len(companies)), np.ones(len(companies), bool), []

    def plot():
        places.append(layout(vectors))
        write_plot(path, Map(companies, places[-1], every, *edges, Relation.CUSTOMERS, "industry"))

    reference, own = seconds(lambda: places.append(sampled_tsne(vectors))), seconds(plot)
    kept = [same_industry(found, industries) for found in places]
    return [
        ["the reference's layout alone", ratio(reference, reference), kept[0], ""],
        ["the map's layout and page", ratio(own, reference), kept[1], f"{path.stat().st_size / 1e6:.1f} MB"],
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        header = ["", "time", "nearest of the same industry", "page"]
        table("The map of 36,601 profiles", header, measure(Path(folder, "map.html")))
