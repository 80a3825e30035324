"""Recall and confidence on real supply links. Needs the public data, but no server. Usage: `[SECTION...]`."""

from __future__ import annotations

import csv
import sys
import zlib
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import DATA, network, real_network
from benchmarks.documents import confident_claims
from benchmarks.report import table
from supplygraph.domain.encoders import BUILT_IN, DEFAULT_ENCODER
from supplygraph.domain.leads import LEADS, lead
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.embedding.choose import open_encoder
from supplygraph.evaluation.metrics import reliability
from supplygraph.matching.mentions import common_words, name_keys, phrases_in
from supplygraph.operations.evaluate import dated, measure
from supplygraph.scoring.arrays import Pairs, blocks, entries, positions
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.scoring.evidence.scorer import Evidence
from supplygraph.scoring.evidence.signals import SIGNALS
from supplygraph.scoring.folds import partly_hidden
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.labels import degrees
from supplygraph.scoring.model import Model
from supplygraph.scoring.registry import SCORERS
from supplygraph.session.snapshot import Snapshot

TRADE = (Relation.CUSTOMERS, Relation.SUPPLIERS)
SHARES = (0.02, 0.05, 0.2, 1)


class Trial(NamedTuple):
    """One relation's lists for the held-out companies."""

    inferrer: Inferrer
    hidden: object
    """[company, target]: the partners to be found."""
    company: np.ndarray
    target: np.ndarray
    confidence: np.ndarray

    @property
    def true(self):
        return entries(self.hidden, self.company, self.target) > 0


def trials(name, seed, *, warm=False, edges=None, half=None, scorer="evidence", top=20, bulk=False, models=None):
    """Hide the edges of a random fifth of the companies; if `warm`, 30% of them. `edges` thins out the rest.

    `half` draws that fifth from the companies that settings were chosen on (0), or from the others (1).
    `name` is that of a network, or a snapshot. `models` is filled with those fitted, unless it has them already.
    """
    snapshot = network(name) if isinstance(name, str) else name
    generator, scorer = np.random.default_rng(seed), SCORERS.get(scorer, scorer)
    catalogue, labels = snapshot.catalogue, snapshot.labels
    among = [row for row, id_ in enumerate(catalogue.ids) if half in (None, zlib.crc32(id_.encode()) % 2)]
    rows = np.sort(generator.permutation(among)[: len(catalogue) // 5])
    hidden = partly_hidden(labels, rows, seed) if warm else labels.touching(rows)
    visible = labels.keep(~hidden)
    visible = visible if edges is None else visible.keep(generator.permutation(len(visible.source)) < edges)
    models = {} if models is None else models
    for relation in TRADE:
        task = replace(snapshot.task(relation, Settings()), labels=visible, bulk=bulk)
        if (fitted := scorer.fitted_for(relation, None)) not in models:
            models[fitted] = Model.fit(scorer, replace(task, relation=fitted))
        inferrer = Inferrer(scorer, task, models[fitted])
        asked = rows[inferrer.warm[rows]] if warm else rows
        found = []
        for block in blocks(asked, inferrer.ranker.block_size):
            pairs = inferrer.offers(catalogue.queries(block), top, guess=edges == 0)[1]
            found.append((block[pairs.at], pairs.to, inferrer.confidence(block[pairs.at], pairs.value)))
        wanted = (
            labels.keep(hidden).claims(relation).multiply(np.isin(np.arange(len(catalogue)), asked)[:, None]).tocsr()
        )
        wanted.eliminate_zeros()
        yield Trial(inferrer, wanted, *map(np.concatenate, zip(*found, strict=True)))


def recall(name, seeds=range(5), **options):
    """Recall@20 of what is really offered, for customers and suppliers: the mean of several splits."""
    return np.mean([[t.true.sum() / t.hidden.nnz for t in trials(name, seed, **options)] for seed in seeds], axis=0)


def honesty(name, seeds=range(3), **options):
    """For each relation's top tens: ECE, and hits over summed confidence, for all and for those with partners."""
    rows = []
    for splits in zip(*(trials(name, seed, top=10, **options) for seed in seeds), strict=True):
        chance, true = (np.concatenate([getattr(trial, key) for trial in splits]) for key in ("confidence", "true"))
        trades = np.concatenate([degrees(trial.hidden)[trial.company] > 0 for trial in splits])
        ece = reliability(chance, true)["ece"]
        rows.append([ece, true.sum() / chance.sum(), true.sum() / chance[trades].sum()])
    return rows


def thinned(name, share, seed):
    """The confidence and truth of the top tens of a third of the companies, when `share` of the links is known.

    With all of them nothing is left to find, so the lists are then those of a fifth whose links are hidden.
    """
    if share == 1:
        found = [(trial.confidence, trial.true) for trial in trials(name, seed, top=10)]
        return tuple(map(np.concatenate, zip(*found, strict=True)))
    snapshot, generator, scorer = network(name), np.random.default_rng(seed), SCORERS["evidence"]
    catalogue, labels = snapshot.catalogue, snapshot.labels
    known = labels.keep(generator.permutation(len(labels.source)) < share * len(labels.source))
    tasks = [snapshot.task(relation, Settings()).with_labels(known) for relation in TRADE]
    model, rows = Model.fit(scorer, tasks[0]), np.sort(generator.permutation(len(catalogue))[: len(catalogue) // 3])
    found = []
    for task in tasks:
        inferrer = Inferrer(scorer, task, model)
        at, to, raw = inferrer.offers(catalogue.queries(rows), 10)[1]
        found.append((inferrer.confidence(rows[at], raw), entries(labels.claims(task.relation), rows[at], to) > 0))
    return tuple(map(np.concatenate, zip(*found, strict=True)))


@cache
def naming_pairs(name):
    """The pairs of rows, both ways round, of which one description names the other company."""
    catalogue = network(name).catalogue
    common = frozenset(common_words(catalogue.companies))
    row_of = {name_keys(company, common)[0]: row for row, company in enumerate(catalogue.names)}
    phrases = enumerate(phrases_in(company.description) for company in catalogue.companies)
    named = {(row, row_of[key]) for row, keys in phrases for key in keys if key in row_of}
    return named | {pair[::-1] for pair in named}


def recall_unnamed(name, trial):
    named = naming_pairs(name)
    hits = zip(trial.company[trial.true].tolist(), trial.target[trial.true].tolist(), strict=True)
    wanted = zip(*(ends.tolist() for ends in trial.hidden.nonzero()), strict=True)
    return len(set(hits) - named) / len(set(wanted) - named)


CASES = {
    "disclosed, cold": ("disclosed", False),
    "disclosed, warm": ("disclosed", True),
    "taiwan, cold": ("taiwan", False),
}


def pair(values):
    return "{:.3f}, {:.3f}".format(*values)


def scorers():
    rows = {}
    for name, warm in CASES.values():
        found = [
            [(t.true.sum() / t.hidden.nnz, recall_unnamed(name, t)) for t in trials(name, seed, warm=warm)]
            for seed in range(5)
        ]
        cells = dict(zip(("evidence", "without pairs that name each other"), np.mean(found, axis=0).T, strict=True))
        cells["untouched half"] = recall(name, range(2), warm=warm, half=1)
        cells |= {other: recall(name, warm=warm, scorer=other) for other in ("tsr-e", "popularity", "cosine")}
        for title, values in cells.items():
            rows.setdefault(title, []).append(pair(values))
    table("Recall@20 of customers, suppliers", ["", *CASES], [[title, *cells] for title, cells in rows.items()])


def signals():
    cases = [("disclosed", False), ("taiwan", False)]
    whole = [recall(name, range(1), warm=warm) for name, warm in cases]
    rows = []
    for signal in SIGNALS[:-1]:  # these networks have no rejections
        rest = [recall(name, range(1), warm=warm, scorer=Evidence([signal])) for name, warm in cases]
        rows.append([signal, *(f"{(a - b).mean():+.3f}" for a, b in zip(whole, rest, strict=True))])
    table("Recall@20 that a signal adds to all the others", ["signal", "disclosed, cold", "taiwan, cold"], rows)


def few_edges():
    sizes, rows = (0, 30, 100), []
    for name in ("disclosed", "taiwan"):
        for title, half in (("all companies", None), ("untouched half", 1)):
            rows.append([f"{name}, {title}", *(pair(recall(name, edges=n, half=half)) for n in sizes)])
    table("Recall@20 by known edges", ["", *sizes], rows)


def with_documents():
    """Recall@20 when the claims read in annual reports stand before each list, as in `recommend`."""
    row_of, rows = network("disclosed").catalogue.row_of, []
    ends = [(a, b)[:: 1 if kind == "customers" else -1] for a, kind, b in confident_claims() if kind in TRADE]
    sold = {(row_of[a], row_of[b]) for a, b in ends if a in row_of and b in row_of}
    for edges in (0, 100):
        splits = [list(trials("disclosed", seed, edges=edges)) for seed in range(2)]
        found = [
            [_recall_with(t, read) for t, read in zip(s, (sold, {p[::-1] for p in sold}), strict=True)] for s in splits
        ]
        rows.append([edges, *(pair(values) for values in np.mean(found, axis=0).T)])
    table("Recall@20 on disclosed", ["known edges", "without documents", "with them"], rows)


def _recall_with(trial, read):
    """Recall without and with some claims that were read, each of which takes one of the twenty places."""
    taken = np.bincount([company for company, _ in read], minlength=trial.hidden.shape[0])
    kept = positions(trial.company) < 20 - taken[trial.company]
    listed = read | set(zip(trial.company[kept].tolist(), trial.target[kept].tolist(), strict=True))
    wanted = set(zip(*(ends.tolist() for ends in trial.hidden.nonzero()), strict=True))
    return trial.true.sum() / len(wanted), len(listed & wanted) / len(wanted)


def confidence():
    rows = []
    for name in ("disclosed", "taiwan"):
        for share in SHARES:
            chance, true = map(np.concatenate, zip(*(thinned(name, share, seed) for seed in range(2)), strict=True))
            words = np.array([lead(value, "known") for value in chance])
            by_word = (true[words == word].mean() if word in words else "" for word in LEADS)
            rows.append([name, f"{share:.0%}", true.sum() / chance.sum(), *by_word])
    table("Confidence against the whole network", ["", "links known", "hits over summed confidence", *LEADS], rows)


def candidates():
    rows = []
    for name in ("disclosed", "taiwan"):
        for trial in trials(name, 0):
            catalogue, asked = trial.inferrer.task.catalogue, np.unique(trial.company)[:200]
            pooled, every = (trial.inferrer.offers(catalogue.queries(asked), top)[1] for top in (20, len(catalogue)))
            keys = [(top := pairs.top(10)).at * len(catalogue) + top.to for pairs in (pooled, every)]
            hits = [entries(trial.hidden, asked[(top := p.top(20)).at], top.to).sum() for p in (pooled, every)]
            lost = (hits[1] - hits[0]) / trial.hidden[asked].nnz
            rows.append([f"{name} {trial.inferrer.task.relation}", np.isin(keys[1], keys[0]).mean(), lost])
    table("Candidates against all pairs", ["", "top ten kept", "recall@20 lost"], rows)


def back_test():
    """Learn from the links that had begun by the end of 2016, and rank those that began later."""
    with (DATA / "disclosed" / "relationships.csv").open(encoding="utf-8") as file:
        begun = {(row["source"], row["target"]): date(int(row["first_year"]), 1, 1) for row in csv.DictReader(file)}
    whole = network("disclosed")
    edges = [replace(edge, properties={"since": begun[edge.key[:2]]}) for edge in whole.edges]
    snapshot, earlier = dated(Snapshot(whole.catalogue, edges), Settings(), date(2016, 12, 31))
    keys, rows = ("hits_at_10", "offered_hits_at_10", "mrr"), []
    for name in ("evidence", "tsr-e", "popularity", "cosine", "random"):
        found = [measure(SCORERS[name], snapshot.task(relation, Settings()), "dated", earlier) for relation in TRADE]
        rows.append([name, *(pair([result[key] for result in found]) for key in keys)])
    table(f"{found[0]['positives']:,} links that began after 2016: customers, suppliers", ["scorer", *keys], rows)


def quantised():
    whole, rows = network("disclosed"), []
    texts = [company.description for company in whole.catalogue.companies]
    for name in BUILT_IN:
        catalogue = Catalogue(whole.catalogue.companies, open_encoder(name).encode(texts), name)
        rows.append([name, pair(recall(Snapshot(catalogue, whole.edges), range(3)))])
    table("Recall@20 on disclosed, cold, by encoder", ["encoder", "customers, suppliers"], rows)


def indexed():
    """Among all the profiles, with the index forced on at a size a little below its own."""
    companies, vectors, edges = real_network(36_000)

    def lists(index_from, models):
        fresh = Snapshot(Catalogue(companies, vectors, DEFAULT_ENCODER.name), edges)
        with patch("supplygraph.scoring.search.INDEX_FROM", index_from):
            return list(trials(fresh, 0, bulk=True, models=models))

    fitted, rows = {}, []
    exact = lists(10**9, fitted)
    for title, models in (("the same", fitted), ("fitted through the index", {})):
        for both in zip(exact, lists(0, models), strict=True):
            tens = (Pairs(run.company, run.target, -np.arange(len(run.target))).top(10) for run in both)
            kept = np.isin(*(ten.at * len(companies) + ten.to for ten in tens)).mean()
            rows.append([title, both[0].inferrer.task.relation, kept, *(t.true.sum() / t.hidden.nnz for t in both)])
    table("Through the index", ["model", "", "top ten kept", "recall@20, exact", "indexed"], rows)


if __name__ == "__main__":
    every = scorers, signals, few_edges, with_documents, confidence, candidates, back_test, quantised, indexed
    sections = {section.__name__: section for section in every}
    with threadpool_limits(1):
        for section in sys.argv[1:] or sections:
            sections[section]()
