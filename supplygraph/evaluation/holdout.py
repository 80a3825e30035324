"""The `cold`, `warm` and `dated` protocols: hide edges from both fitting and scoring, then look for them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from supplygraph.evaluation import metrics
from supplygraph.scoring.arrays import Array, Sparse, block_size, blocks, positions
from supplygraph.scoring.base import Ranker, Scorer, Task
from supplygraph.scoring.calibration import LIST_LENGTH, judged_pairs, listed_pairs
from supplygraph.scoring.folds import Fold, folds
from supplygraph.scoring.labels import Labels, degrees, without_self_links
from supplygraph.scoring.model import Model
from supplygraph.scoring.shortlist import shortlist
from supplygraph.support.context import progress

_FEW_COMPANIES, _FOLDS = 100, 5


@dataclass
class Outcome:
    """Holds the results of one scorer on one task, before they are averaged."""

    ranks: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))
    """Each measure has an array per company, with a value per true partner."""
    judged: list[metrics.Judged] = field(default_factory=list)
    offered: list[Array] = field(default_factory=list)
    calibrated: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))
    """Each kind of calibration has arrays of its pairs' confidence, truth and raw score."""

    def pairs(self) -> tuple[str, Array]:
        """Return the commonest kind of calibration, with its pairs."""
        sizes = Counter({kind: sum(part.shape[1] for part in parts) for kind, parts in self.calibrated.items()})
        kind = sizes.most_common(1)[0][0] if sizes else "none"
        return kind, np.concatenate([np.empty((3, 0)), *self.calibrated[kind]], axis=1)

    def summary(self, companies: int, seed: int) -> dict[str, Any]:
        counts = np.array([len(values) for values in self.ranks["mrr"]])
        row: dict[str, Any] = {"queries": len(counts), "positives": int(counts.sum())}
        for name, values in self.ranks.items():
            sums = np.array([of_company.sum() for of_company in values])
            row[name] = float(sums.sum() / counts.sum())
            row[f"{name}_interval"] = metrics.interval(sums, counts, seed)
        row["auc"] = float(np.mean([company.auc() for company in self.judged])) if self.judged else None
        row["f1_at_r"] = metrics.f1_at_r(self.judged) if self.judged else None
        kind, (confidence, truth, _) = self.pairs()
        spread = metrics.spread_of_offers(np.concatenate(self.offered), companies)
        return row | spread | {"calibration": kind} | metrics.reliability(confidence, truth)


def stated_labels(task: Task) -> tuple[Sparse, Sparse]:
    """Return the true and false pairs to ask about. Inverse edges count only if nearly all are stated that way."""
    inverses = task.labels.needs_inverses(task.relation)
    true, false = task.labels.positives(task.relation, inverses), task.labels.negatives(task.relation, inverses)
    return without_self_links(true), without_self_links(false)


def held_out(task: Task, rows: Array, *, warm: bool) -> Iterator[Fold]:
    """Hold out one company at a time if few are labelled, and otherwise make five folds."""
    count = len(rows) if len(rows) <= _FEW_COMPANIES else _FOLDS
    return folds(task.labels, rows, count, warm=warm, seed=task.seed + 200)


def hold_out(
    scorer: Scorer, task: Task, *, warm: bool, own_edges: bool = True, only: Array | None = None
) -> Outcome | None:
    """Run the `cold` or `warm` protocol, or return None if there is nothing to look for.

    Without `own_edges`, `warm` looks for the same edges but hides the rest of the company's too. `only` limits the
    companies that are asked about.
    """
    true, false = stated_labels(task)
    rows = np.flatnonzero((degrees(true + false) > 0) & (True if only is None else only))
    return _run(scorer, task, list(held_out(task, rows, warm=warm)), warm=warm, own_edges=own_edges)


def back_test(scorer: Scorer, task: Task, earlier: Labels) -> Outcome | None:
    """Learn from the `earlier` of the task's edges, and look for the rest."""
    later = stated_labels(task)[0] > earlier.settled(task.relation)
    if not later.nnz:
        return None
    return _run(scorer, task, [Fold(np.flatnonzero(degrees(later)), earlier)], warm=True, own_edges=True)


def _run(scorer: Scorer, task: Task, parts: list[Fold], *, warm: bool, own_edges: bool) -> Outcome | None:
    (true, false), outcome = stated_labels(task), Outcome()
    with progress(f"{scorer.name}, {task.relation}", sum(len(fold.rows) for fold in parts), "companies") as advance:
        for fold in parts:
            seen = fold.visible.settled(task.relation)
            visible = task.with_labels(fold.visible if own_edges else fold.visible.without(fold.rows))
            model = Model.fit(scorer, visible, warm=warm and own_edges, unknown_links=False)
            ranker = scorer.ranker(visible, model.parameters)
            for block in blocks(fold.rows, min(ranker.block_size, block_size(len(task.catalogue)))):
                _rank(outcome, ranker, block, true, false, seen)
                _check_confidence(outcome, scorer, model, ranker, block, task, seen)
                advance(len(block))
    return outcome if outcome.ranks else None


def _rank(outcome: Outcome, ranker: Ranker, rows: Array, true: Sparse, false: Sparse, seen: Sparse) -> None:
    queries, allowed = ranker.task.catalogue.queries(rows), ranker.task.allowed
    scores = ranker.score(queries)
    masks = (matrix[rows].toarray() > 0 for matrix in (true, false, seen))
    table, reached = scores.table(), shortlist(scores, queries, seen, allowed, 0)
    offered = np.full_like(table, -np.inf)
    offered[reached.at, reached.to] = table[reached.at, reached.to]
    outcome.offered.append(reached.to[positions(reached.at) < LIST_LENGTH])
    for row, line, shown, is_true, is_false, is_seen in zip(rows, table, offered, *masks, strict=True):
        candidate = ~is_seen if allowed is None else ~is_seen & allowed
        candidate[row] = False
        positives, judged = line[is_true & candidate], (is_true | is_false) & candidate
        if len(positives):
            for name, values in metrics.rank_measures(positives, line[~is_true & candidate]).items():
                outcome.ranks[name].append(values)
            # A partner that is withheld, or cannot be scored, never reaches a user, however well it would rank.
            reaching = shown[is_true & candidate]
            for name, values in metrics.rank_measures(reaching, shown[~is_true & candidate]).items():
                outcome.ranks[f"offered_{name}"].append(np.where(np.isfinite(reaching), values, 0))
            if is_false[judged].any():
                outcome.judged.append(metrics.Judged(line[judged], is_true[judged], is_false[judged]))


def _check_confidence(
    outcome: Outcome, scorer: Scorer, model: Model, ranker: Ranker, rows: Array, task: Task, seen: Sparse
) -> None:
    kind = model.calibrator.kind
    true, false = stated_labels(task)
    if kind == "judged":
        company, raw, truth = judged_pairs(ranker, rows, true, false, seen)
    else:
        asked = rows[degrees(true)[rows] > 0]
        if not len(asked):
            return
        company, raw, truth = listed_pairs(ranker, asked, task.labels.claims(task.relation), seen)
    scored = np.isfinite(raw)
    has_partners = degrees(ranker.task.labels.claims(task.relation)) > 0
    confidence = model.calibrator.confidence(scorer.log_odds(raw[scored]), has_partners[company[scored]])
    outcome.calibrated[kind].append(np.stack([confidence, truth[scored], raw[scored]]))
