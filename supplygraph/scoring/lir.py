"""Linear Independence Rate (Boratto, Carta, Fenu and Saia 2016), over a company's known partners.

The paper leaves two things open: here determinants count by absolute value, and columns left over after the last
whole block are dropped. On order it contradicts itself. Its text wants the rate nearest zero, which is followed
here, and its algorithm sorts descending.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp

from supplygraph.scoring.arrays import Array, dots, row_entries
from supplygraph.scoring.base import Parameters, Ranker, Routes, Scorer, Scores, TableScores, Task
from supplygraph.scoring.catalogue import Queries
from supplygraph.scoring.labels import without_self_links

Measure = Callable[[Array, Array], Array]
_TINY = 1e-12


def dependence(profile: Array, candidates: Array) -> Array:
    """Return minus the log of each candidate's LIR."""
    size = len(profile) + 1
    count = profile.shape[1] // size
    # A determinant is its last row's component normal to the other rows, times the volume that they span.
    q, r = np.linalg.qr(profile[:, : count * size].T.reshape(count, size, size - 1), mode="complete")
    log_volume = np.log(np.maximum(np.abs(np.diagonal(r, axis1=1, axis2=2)), _TINY)).sum(axis=1)
    normal = np.einsum("nbk,bk->nb", candidates[:, : count * size].reshape(-1, count, size), q[:, :, -1])
    return np.asarray(np.log(count) - logsumexp(np.log(np.maximum(np.abs(normal), _TINY)) + log_volume, axis=1))


def span_length(profile: Array, candidates: Array) -> Array:
    """Return the length of each candidate's projection on the profile's span."""
    _, strengths, basis = np.linalg.svd(profile, full_matrices=False)
    projected = candidates @ basis[strengths > 1e-6 * strengths[0]].T
    return np.asarray(np.linalg.norm(projected, axis=1).round(10))  # equal candidates must tie


class Lir(Scorer):
    def __init__(self, name: str, measure: Measure) -> None:
        self.name, self.measure = name, measure

    def ranker(self, task: Task, parameters: Parameters) -> Ranker:
        return _ProfileRanker(task, self.measure)

    def log_odds(self, raw: Array) -> Array:
        return np.asarray(np.arcsinh(raw))


class _ProfileRanker(Ranker):
    def __init__(self, task: Task, measure: Measure) -> None:
        super().__init__(task)
        catalogue = task.catalogue
        self.measure = measure
        self.vectors = catalogue.derived("float64", lambda: catalogue.vectors.astype(np.float64))
        self.partners = without_self_links(task.labels.positives(task.relation, task.inverses is not False))

    def profile(self, row: int) -> Array:
        """Return a company's described partners, at most one fewer than the vectors have dimensions."""
        partners = row_entries(self.partners, np.array([row])).to
        return np.asarray(partners[self.task.catalogue.described[partners]][1 - self.vectors.shape[1] :])

    def score(self, queries: Queries) -> Scores:
        table = np.full((len(queries), len(self.vectors)), -np.inf)
        profiles = {at: self.profile(queries.rows[at]) for at in queries.members}
        for at, profile in profiles.items():
            if len(profile):
                table[at] = self.measure(self.vectors[profile], self.vectors)
        table[:, ~self.task.catalogue.described] = -np.inf
        return _ProfileScores(table, queries.rows, profiles, self.task.catalogue.vectors)


class _ProfileScores(TableScores):
    def __init__(self, table: Array, rows: Array, profiles: dict[int, Array], vectors: Array) -> None:
        super().__init__("own partners", table)
        self._rows, self._profiles, self._vectors = rows, profiles, vectors

    def routes(self, at: Array, to: Array) -> Routes:
        if not len(at):
            return Routes.none()
        partners = [self._profiles[place] for place in at]
        pair = np.repeat(np.arange(len(at)), [len(profile) for profile in partners])
        related = np.concatenate(partners)
        likeness = dots(self._vectors, related, self._vectors, to[pair])
        return Routes(pair, self._rows[at[pair]], related, np.ones(len(pair)), likeness).ordered()
