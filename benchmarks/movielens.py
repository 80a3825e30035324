"""The LIR paper's experiment on MovieLens 1M, with the product's scorers. Usage: `[USERS_PER_FOLD]`.

A user is a company with no description, and the films rated 4 or more are its known customers.
"""

from __future__ import annotations

import sys
import zlib
from collections import defaultdict
from itertools import pairwise

import numpy as np
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from gensim.utils import simple_preprocess
from scipy.stats import ttest_ind
from sklearn.decomposition import TruncatedSVD
from sklearn.model_selection import KFold
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from benchmarks.data import DATA, rows
from benchmarks.report import table
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.embedding.choose import open_encoder
from supplygraph.scoring.arrays import Pairs, blocks
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.registry import SCORERS

LIKED, FOLDS = 4, 3
BANDS = (0, 20, 40, 60, 80, 100)
LENGTHS = (1, 5, 10, 20, 100)
RIVALS = ("random", "user-kNN", "SVD")


def doc2vec(texts):
    documents = [TaggedDocument(simple_preprocess(text), [number]) for number, text in enumerate(texts)]
    options = {"seed": 0, "workers": 1, "hashfxn": lambda word: zlib.crc32(word.encode())}
    return Doc2Vec(documents, vector_size=DEFAULT_ENCODER.dimensions, min_count=2, epochs=40, **options).dv.vectors


def catalogues(films, users):
    """One for each encoder. Films sort before users, so they take the first rows."""
    companies = [Company(f"film {film['id']}", film["name"], film["description"]) for film in films]
    companies += [Company(f"user {user}", user, "") for user in users]
    plots = [film["description"] for film in films]
    blank = np.zeros((len(users), DEFAULT_ENCODER.dimensions))
    encoders = {"doc2vec": doc2vec, "MiniLM": open_encoder(DEFAULT_ENCODER.name).encode}
    return {name: Catalogue(companies, np.vstack([encode(plots), blank])) for name, encode in encoders.items()}


def product_scores(name, catalogue, labels, asked, films):
    ranker = SCORERS[name].ranker(Task(catalogue, labels, Relation.CUSTOMERS), {})
    return np.vstack([ranker.score(catalogue.queries(block)).table()[:, :films] for block in blocks(asked, 100)])


def user_knn(ratings, asked):
    distance, near = NearestNeighbors(n_neighbors=51, metric="cosine").fit(ratings).kneighbors(ratings[asked])
    return np.stack([(1 - far[1:]) @ ratings[others[1:]] for far, others in zip(distance, near, strict=True)])


def svd(ratings, asked):
    model = TruncatedSVD(20, random_state=0).fit(ratings)
    return model.inverse_transform(model.transform(ratings[asked]))


def ranks_of_hidden(scores, seen, hidden, generator):
    """For each user, the ranks from 1 of the hidden films among those not yet rated. Ties are drawn."""
    order = np.lexsort((generator.random(scores.shape), -scores, seen))
    return [np.flatnonzero(line) + 1 for line in np.take_along_axis(hidden, order, axis=1)]


def experiment(users_per_fold):
    films = [film for film in rows(DATA / "movielens" / "movies.csv.gz") if film["description"].strip()]
    plotted = {film["id"] for film in films}
    rated = [row for row in rows(DATA / "movielens" / "ratings.csv.gz") if row["movie"] in plotted]
    encoded = catalogues(films, sorted({row["user"] for row in rated}))
    first = encoded["MiniLM"]
    cells = [(first.row_of[f"user {r['user']}"], first.row_of[f"film {r['movie']}"], int(r["rating"])) for r in rated]
    every = Pairs(*np.array(cells).T)
    shape, generator, found = (len(first), len(films)), np.random.default_rng(0), defaultdict(list)
    for kept, held in KFold(FOLDS, shuffle=True, random_state=0).split(every.at):
        liked, hidden = (part.where(part.value >= LIKED) for part in map(every.where, (kept, held)))
        edges = (KnownEdge(first.ids[a], first.ids[b], "SUPPLIES") for a, b in zip(liked.at, liked.to, strict=True))
        labels, ratings = Labels.of(edges, first.row_of), every.where(kept).matrix(shape)
        asked = generator.permutation(np.intersect1d(liked.at, hidden.at))[:users_per_fold]
        scores = {name: product_scores(name, first, labels, asked, len(films)) for name in ("random", "popularity")}
        scores |= {
            f"{name}, {encoder}": product_scores(name, catalogue, labels, asked, len(films))
            for name in ("lir", "lir-span")
            for encoder, catalogue in encoded.items()
        }
        scores |= {"user-kNN": user_knn(ratings, asked), "SVD": svd(ratings, asked)}
        seen, wanted = (matrix[asked].toarray() > 0 for matrix in (ratings, hidden.matrix(shape)))
        for name, predicted in scores.items():
            found[name] += ranks_of_hidden(predicted, seen, wanted, generator)
    return found


def report(found):
    best = {name: np.array([user[0] for user in ranks]) for name, ranks in found.items()}
    mrr = [[name, *(np.where(r <= n, 1 / r, 0).mean() for n in LENGTHS), np.mean(1 / r)] for name, r in best.items()]
    table(f"MRR by list length, {len(best['SVD']):,} lists", ["method", *LENGTHS, "all"], mrr)
    counts = [[name, *np.histogram(np.concatenate(ranks), np.add(BANDS, 0.5))[0]] for name, ranks in found.items()]
    table("Held-out films by band of rank", ["method", *(f"{a + 1}-{b}" for a, b in pairwise(BANDS))], counts)
    tests = {name: [ttest_ind(1 / best[name], 1 / best[r]) for r in RIVALS] for name in best if name.startswith("lir")}
    cells = [[name, *(f"t = {t.statistic:.1f}, p = {t.pvalue:.2g}" for t in row)] for name, row in tests.items()]
    table("Independent-samples t-tests on reciprocal rank", ["method", *(f"against {r}" for r in RIVALS)], cells)


if __name__ == "__main__":
    with threadpool_limits(1):
        report(experiment(int(sys.argv[1]) if sys.argv[1:] else 500))
