"""`evidence` behind the interface that all scorers share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Array, Pairs, Sparse, blocks, entries
from supplygraph.scoring.base import Calibrator, Explanations, Parameters, Ranker, Routes, Scorer, Scores, Task
from supplygraph.scoring.calibration import has_enough_labels
from supplygraph.scoring.catalogue import Queries
from supplygraph.scoring.evidence import explain
from supplygraph.scoring.evidence.affected_pairs import affected_pairs
from supplygraph.scoring.evidence.candidates import cross_join
from supplygraph.scoring.evidence.categories import categories
from supplygraph.scoring.evidence.context import MEANING, ClaimPairs, CompanyBatch, ScoringContext
from supplygraph.scoring.evidence.signal_set import SignalSet, WeightedSum, learn
from supplygraph.scoring.evidence.signals import SIGNALS
from supplygraph.scoring.evidence.signals.base import Prior
from supplygraph.scoring.evidence.sizes import size_column
from supplygraph.scoring.evidence.text_space import TextSpace, fit_space
from supplygraph.scoring.labels import Labels, degrees

_EDITION = 6
"""Raise it when a signal's values change, so that stored weights are fitted again."""
_PAIRS_AT_ONCE = 200_000
_NEAR_ENOUGH = 0.25
"""A company below this centred cosine to every company that has partners is offered only supported claims."""


class Evidence(Scorer):
    name = "evidence"
    reads_columns = scores_pairs = True
    min_base_rate_share = 1 / 10

    def __init__(self, without: Collection[str] = ()) -> None:
        """`without` names signals to give no weight, so as to measure what they add."""
        self.without = without

    def design(self, task: Task) -> str:
        return repr((_EDITION, SIGNALS, list(categories(task)), size_column(task)))

    def fitted_for(self, relation: Relation, inverses: bool | None) -> Relation:
        return relation if inverses is False else min(relation, relation.inverse)

    def fit(self, task: Task, *, warm: bool = True) -> Parameters:
        return self.fit_with_confidence(task, warm=warm)[0]

    def fit_with_confidence(self, task: Task, *, warm: bool = True) -> tuple[Parameters, Calibrator]:
        """One model serves companies with and without partners, and both ends of the relation."""
        from supplygraph.scoring.evidence.fit.confidence import fit_confidence
        from supplygraph.scoring.evidence.fit.examples import examples, priors
        from supplygraph.scoring.evidence.fit.weights import fit_weights

        space = fit_space(task.catalogue)
        context = ScoringContext(replace(task, allowed=None), TextSpace(space))
        beliefs = {
            name: Prior(0, 0, 0, 0, 0) if name.partition(",")[0] in self.without else prior
            for name, prior in priors(context).items()
        }
        values = np.array([p.competition if task.relation.symmetric else p.trade for p in beliefs.values()])
        found = examples(context, dict(zip(beliefs, values.tolist(), strict=True)))
        if found is not None and found.true.any():
            values = fit_weights(found, list(beliefs.values()), values)
        calibrator = fit_confidence(context, found, dict(zip(beliefs, values.tolist(), strict=True)), self.log_odds)
        return space | learn(context) | {"weight names": np.array(list(beliefs)), "weights": values}, calibrator

    def ranker(self, task: Task, parameters: Parameters) -> PairRanker:
        return PairRanker(task, parameters)

    def fold_rankers(self, task: Task, parameters: Parameters) -> Callable[[Labels], Sequence[Ranker]]:
        """The signals' statistics are computed again, as they count the hidden edges."""
        parent = ScoringContext(task, TextSpace(parameters))

        def rankers(visible: Labels) -> list[Ranker]:
            context = ScoringContext(task.with_labels(visible), parent.space, parent)
            learnt = parameters | learn(context)
            return [PairRanker(replace(context.task, relation=r), learnt, context) for r in context.relations]

        return rankers

    def columns(self, parameters: Parameters) -> list[str]:
        return list(map(str, parameters["columns/names"]))

    def log_odds(self, raw: Array) -> Array:
        return raw / 2 - 5  # scores run from about 0 to 12; without labels, none should look like a certainty


class PairRanker(Ranker):
    def __init__(self, task: Task, parameters: Parameters, context: ScoringContext | None = None) -> None:
        super().__init__(task)
        self.context = context or ScoringContext(task, TextSpace(parameters))
        self.signal_set = SignalSet(self.context, parameters)
        self.weights = dict(zip(parameters["weight names"].tolist(), parameters["weights"].tolist(), strict=True))
        self.block_size, self._parameters = 256, parameters

    def score(self, queries: Queries, candidates: tuple[Array, Array] | None = None) -> Scores:
        """`candidates` are (position in the block, target's row) pairs. By default the signals propose them."""
        return _PairScores(self, self.context.asking(queries, self.task.relation), candidates)

    def score_among(self, queries: Queries, candidates: tuple[Array, Array]) -> Scores:
        return self.score(queries, candidates)

    def affected_pairs(self, changed: Array, listed: Pairs) -> Pairs:
        unfiltered = self.signal_set
        if self.task.allowed is not None:  # the filter is on targets, and these are sought from the other end
            unfiltered = SignalSet(
                ScoringContext(replace(self.task, allowed=None), self.context.space), self._parameters
            )
        return affected_pairs(unfiltered, changed[self.context.allowed[changed]], listed)


class _PairScores(Scores):
    signals = SIGNALS

    def __init__(self, ranker: PairRanker, asked: CompanyBatch, candidates: tuple[Array, Array] | None) -> None:
        self._scene, self._panel, self._weights = ranker.context, ranker.signal_set, ranker.weights
        self._asked, self._candidates = asked, candidates
        self._last: tuple[Array, Array, tuple[ClaimPairs, WeightedSum]] | None = None

    def table(self) -> Array:
        size = len(self._scene.catalogue)
        return self.raw(*cross_join(self._asked, np.arange(size))[:2]).reshape(len(self._asked), size)

    def raw(self, at: Array, to: Array) -> Array:
        parts = blocks(np.arange(len(at)), _PAIRS_AT_ONCE)
        return np.concatenate([np.zeros(0), *(self._weigh(at[part], to[part])[1].scores for part in parts)])

    def lookup(self, at: Array, to: Array) -> Array:
        return self.raw(at, to)

    def contributions(self, at: Array, to: Array) -> Array:
        return self._weigh(at, to)[1].contributions.T

    def routes(self, at: Array, to: Array) -> Routes:
        return explain.routes(self._panel, self._weigh(at, to)[0])

    def explanations(self, at: Array, to: Array, routes: Routes) -> Explanations:
        claims, weighed = self._weigh(at, to)
        return explain.explanations(self._panel, claims, self._weights, weighed, routes)

    def offers(self, barred: Sparse, allowed: Array | None, top: int, *, guess: bool = False) -> Pairs:
        at, to = self._candidates or self._panel.candidates(self._asked, top)
        free = entries(barred, at, to) == 0
        at, to, found = at[free], to[free], []
        for part in blocks(np.arange(len(at)), _PAIRS_AT_ONCE):
            claims, weighed = self._weigh(at[part], to[part])
            scored = Pairs(at[part], to[part], weighed.scores)
            found.append((scored if guess else scored.where(self._offerable(claims, weighed.supported))).highest(top))
        return Pairs.joined(found).top(top)

    def _weigh(self, at: Array, to: Array) -> tuple[ClaimPairs, WeightedSum]:
        """Weigh the pairs and remember the result, as explaining a list asks about the same pairs several times."""
        if self._last is None or self._last[0] is not at or self._last[1] is not to:
            claims = self._scene.pairs(self._asked, at, to)
            self._last = at, to, (claims, self._panel.weigh(claims, self._weights))
        return self._last[2]

    def _offerable(self, claims: ClaimPairs, supported: Array) -> Array:
        """Mark the claims that rest on enough evidence to be offered."""
        asked, network, described = self._asked, self._asked.network, self._scene.catalogue.described
        has_text = np.asarray(asked.vectors.any(axis=1))
        if asked.relation.symmetric:
            return np.asarray(supported | (has_text[claims.asked.at] & described[claims.target.rows]))
        peers = asked.neighbours(self._scene.voters(asked.relation, MEANING), MEANING)
        has_peers = np.bincount(peers.at, peers.value >= _NEAR_ENOUGH, len(asked)) + degrees(asked.partners) > 0
        # Likeness alone finds competitors, so until known edges have shaped the weights a partner needs both.
        combine = np.logical_or if has_enough_labels(network.partners) else np.logical_and
        return np.asarray(combine(supported, has_peers[claims.asked.at]))
