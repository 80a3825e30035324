"""Training examples are claims whose truth is known, scored with that knowledge hidden."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, Sparse, blocks, distinct, entries, row_entries
from supplygraph.scoring.evidence.context import ScoringContext
from supplygraph.scoring.evidence.signal_set import SignalSet, learn
from supplygraph.scoring.evidence.signals.base import Prior
from supplygraph.scoring.folds import draw, partly_hidden
from supplygraph.scoring.labels import degrees

GROUPS = 4
_PARTS, _MOST_COMPANIES = 8, 1200
_HEAD, _REST, _RANDOM_TARGETS = 60, 40, 20


class Examples(NamedTuple):
    """Each array has a row per claim, and the claims of one company's list are adjacent."""

    values: Array
    """This array is [claim, term]."""
    list_of: Array
    true: Array
    stands_for: Array
    """This is the sampling weight: the number of claims that each sampled one represents."""
    proposed: Array
    """This marks the claims that were candidates, and so could have been listed."""
    trust: Array
    """This is how reliable the label is. A target with no known edge at all could not have been labelled true."""
    group: Array
    """This numbers the kind of list: by its relation, and by whether its company has any edge left in view."""

    @property
    def is_warm(self) -> Array:
        return np.asarray(self.group % 2 == 1)


def priors(context: ScoringContext) -> dict[str, Prior]:
    """Return the prior of every weight, by name."""
    none = np.zeros(0, dtype=np.int64)
    claims = context.pairs(context.asking(context.catalogue.queries(none), min(context.relations)), none, none)
    return {name: term.prior for _, name, term in SignalSet(context, learn(context)).terms(claims)}


def examples(parent: ScoringContext, prior_weights: dict[str, float]) -> Examples | None:
    """Sample examples from folds in which some companies lose all their edges and others a share."""
    generator, found = np.random.default_rng(parent.task.seed), []
    for context, rows in _folds(parent):
        signal_set = SignalSet(context, learn(context))
        for relation in sorted(context.relations):
            listed = parent.networks[relation].listed
            # Where partners were listed for chosen companies only, the others' empty lists say nothing.
            pairs_table = listed.nnz >= 0.9 * parent.networks[relation].partners.nnz
            asked = rows if pairs_table else rows[degrees(listed)[rows] > 0]
            for block in blocks(asked, 256) if listed.nnz else ():
                found.append(_sample(signal_set, relation, block, parent, prior_weights, generator))
    if not found:
        return None
    starts = np.cumsum([0, *(part.list_of.max(initial=-1) + 1 for part in found)])
    numbered = (part._replace(list_of=part.list_of + start) for part, start in zip(found, starts, strict=False))
    return Examples(*map(np.concatenate, zip(*numbered, strict=True)))


def _folds(parent: ScoringContext) -> Iterator[tuple[ScoringContext, Array]]:
    task = parent.task
    labels = task.labels.keep(task.labels.any_positive())
    rows = np.flatnonzero(sum(degrees(network.listed) for network in parent.networks.values()))
    parts = np.array_split(rows[np.argsort(draw(rows, task.seed), kind="stable")], _PARTS)
    for number in range(min(_PARTS, ceil(_MOST_COMPANIES / max(len(parts[0]), 1)))):
        cold, warm = parts[number], parts[(number + _PARTS // 2) % _PARTS]
        hidden = labels.touching(cold) | partly_hidden(labels, warm, task.seed)
        asked = np.sort(np.concatenate([cold[:_MOST_COMPANIES], warm[:_MOST_COMPANIES]]))
        if len(asked):
            yield ScoringContext(replace(task, labels=labels.keep(~hidden), allowed=None), parent.space, parent), asked


def _sample(
    signal_set: SignalSet,
    relation: Relation,
    rows: Array,
    parent: ScoringContext,
    prior_weights: dict[str, float],
    generator: np.random.Generator,
) -> Examples:
    """Keep the hidden partners, the highest-scoring other candidates, and a random few of the rest."""
    context, size = signal_set.context, len(signal_set.context.catalogue)
    asked = context.asking(context.catalogue.queries(rows), relation)
    truth: Sparse = parent.networks[relation].listed[rows]
    pool_at, pool_to = signal_set.candidates(asked)
    partners = row_entries(truth, np.arange(len(rows)))
    random_at = np.repeat(np.arange(len(rows)), _RANDOM_TARGETS)
    random_pairs = random_at * size + generator.integers(size, size=len(random_at))
    pooled = pool_at * size + pool_to
    at, to = np.divmod(distinct(np.concatenate([pooled, partners.at * size + partners.to, random_pairs])), size)
    unsettled = (to != rows[at]) & (entries(asked.partners, at, to) == 0)
    at, to = at[unsettled], to[unsettled]
    true, proposed = entries(truth, at, to) > 0, np.isin(at * size + to, pooled, assume_unique=True)

    column = {name: place for place, name in enumerate(prior_weights)}
    values = np.zeros((len(prior_weights), len(at)), dtype=np.float32)
    for _, name, term in signal_set.terms(context.pairs(asked, at, to)):
        values[column[name]] += term.values
    likely = np.where(proposed, np.array(list(prior_weights.values()), np.float32) @ values, -np.inf)
    head = np.zeros(len(at), dtype=bool)
    head[Pairs(at, np.arange(len(at)), likely).top(_HEAD).to] = True
    head &= proposed

    rest = proposed & ~head & ~true
    chance = np.minimum(1, _REST / np.bincount(at, rest, len(rows)).clip(1))[at]
    kept = ~rest | (generator.random(len(at)) < chance)
    stands_for = np.where(rest, 1 / chance, np.where(proposed | true, 1, size / _RANDOM_TARGETS))
    # The fewer companies have no edge, the likelier it is that theirs are merely unrecorded.
    trust = np.where(parent.linked[to], 1, min(1, 2 * (1 - parent.linked.mean())) ** 2)
    group = 2 * (relation is min(context.relations)) + context.linked[rows[at]]
    return Examples(*(column[kept] for column in (values.T, at, true, stands_for, proposed, trust, group)))
