"""An `Inferrer` turns a fitted scorer and a block of queries into ranked, explained inferences."""

from dataclasses import replace

import numpy as np

from supplygraph.domain.leads import LEADS, lead
from supplygraph.domain.paid_for import categories_in, paid_for
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Inference, Route
from supplygraph.scoring.arrays import Array, Pairs, Sparse, dots, positions
from supplygraph.scoring.base import NO_GROUP, Scorer, Scores, Task
from supplygraph.scoring.catalogue import NO_ROW, Queries
from supplygraph.scoring.labels import degrees
from supplygraph.scoring.model import Model
from supplygraph.scoring.reasons import Reasons
from supplygraph.scoring.shortlist import shortlist

ROUTES_KEPT = 3
_CATEGORIES_NAMED = 2


class Inferrer:
    def __init__(self, scorer: Scorer, task: Task, model: Model, settled: Sparse | None = None) -> None:
        """`settled` holds the pairs never to offer. It defaults to those that the task's labels decide."""
        self.scorer, self.task, self.calibrator = scorer, task, model.calibrator
        self.ranker = scorer.ranker(task, model.parameters)
        self.settled = task.labels.settled(task.relation) if settled is None else settled
        claims = task.labels.claims(task.relation)
        self.warm = degrees(claims) > 0
        self.reasons = Reasons(task.catalogue, task.relation, claims.sum(axis=0))
        self._placeholders, self._has_description = task.catalogue.placeholders, task.catalogue.has_description

    def lists(self, queries: Queries, top: int, min_confidence: float = 0.0, *, guess: bool = False) -> list[Inference]:
        """Return each query's list in turn, best first."""
        scores, pairs = self.offers(queries, top, min_confidence, guess=guess)
        return self.explained(scores, queries, pairs)

    def offers(
        self, queries: Queries, top: int, min_confidence: float = 0.0, *, guess: bool = False
    ) -> tuple[Scores, Pairs]:
        """Return the block's scores and the pairs that would be listed, without explaining them."""
        scores = self.ranker.score(queries)
        return scores, self.cut(scores, queries, top, min_confidence, guess=guess)

    def cut(self, scores: Scores, queries: Queries, top: int, min_confidence: float, *, guess: bool = False) -> Pairs:
        pairs = shortlist(scores, queries, self.settled, self.task.allowed, top, guess=guess)
        asking = queries.rows[pairs.at]
        pairs = pairs.where((asking == NO_ROW) | ~self._placeholders[asking])
        if not guess:
            rows, least = queries.rows[pairs.at], self.calibrator.least_offered(self.scorer.min_base_rate_share)
            chances = self.calibrator.of_being_known(self.scorer.log_odds(pairs.value), self._is_warm(rows))
            pairs = pairs.where(chances >= least)
        return pairs.where(self.confidence(queries.rows[pairs.at], pairs.value) >= min_confidence)

    def confidence(self, rows: Array, raw: Array) -> Array:
        """Return each pair's confidence as it is shown, rounded to three significant figures."""
        chances = self.calibrator.confidence(self.scorer.log_odds(raw), self._is_warm(rows))
        scale = 10.0 ** (2 - np.floor(np.log10(chances.clip(1e-20))))
        return np.asarray(np.rint(chances * scale) / scale)

    def _is_warm(self, rows: Array) -> Array:
        return np.asarray((rows != NO_ROW) & self.warm[rows])

    def pair(self, query: Queries, target: int) -> Inference | None:
        """Explain one query and any target, with every route. The rank is 0 if it would not be offered."""
        scores, listed = self.offers(query, 0)
        at, to = np.array([0]), np.array([target])
        if not np.isfinite(scores.lookup(at, to)[0]):
            return None
        offered = listed.to.tolist()
        rank = offered.index(target) + 1 if target in offered else 0
        return replace(self.explained(scores, query, Pairs(at, to, scores.raw(at, to)), None)[0], rank=rank)

    def explained(
        self, scores: Scores, queries: Queries, pairs: Pairs, most_routes: int | None = ROUTES_KEPT
    ) -> list[Inference]:
        """Turn ranked pairs into inferences, with their confidence, routes and reason."""
        catalogue = self.task.catalogue
        ids, rows = catalogue.ids, queries.rows[pairs.at]
        warm = self._is_warm(rows)
        confidence = self.confidence(rows, pairs.value)
        contributions = scores.contributions(pairs.at, pairs.to)
        likeness = dots(queries.vectors, pairs.at, catalogue.vectors, pairs.to)

        found = scores.routes(pairs.at, pairs.to)
        explanations = scores.explanations(pairs.at, pairs.to, found)
        counts = np.bincount(found.pair, minlength=len(rows))
        if most_routes:
            found = found.where(positions(found.pair) < most_routes)
        routes: list[list[Route]] = [[] for _ in rows]
        numbers = np.stack([1 - found.distance, found.company_similarity, found.target_similarity], axis=1)
        for pair, similar, related, values in zip(
            *(column.tolist() for column in (found.pair, found.similar, found.related, numbers.round(4))),
            strict=True,
        ):
            routes[pair].append(Route(ids[similar], ids[related], *values))

        reasons, grouped = explanations or ([""] * len(rows), np.zeros(len(rows), dtype=bool))
        if (groups := self.task.groups) is not None:
            grouped = grouped | ((rows != NO_ROW) & (groups[rows] != NO_GROUP) & (groups[rows] == groups[pairs.to]))
        base_rates = self.calibrator.base_rate(False), self.calibrator.base_rate(True)
        ranks, shown = positions(pairs.at) + 1, pairs.value if explanations else contributions.sum(axis=1)
        columns = rows, pairs.to, ranks, shown, confidence, contributions, counts, likeness, warm, grouped
        inferences, verdicts = [], dict(zip(LEADS, self.calibrator.verdicts, strict=False))
        for pair_routes, reason, (row, to, rank, score, chance, parts, count, alike, is_warm, same_group) in zip(
            routes, reasons, zip(*(column.tolist() for column in columns), strict=True), strict=True
        ):
            company = None if row == NO_ROW else ids[row]
            best = pair_routes[0] if pair_routes else None
            why = reason or self.reasons.sentence(scores.signals[0], company, to, best, alike)
            word = lead(chance, self.calibrator.kind)
            confirmed, judged = verdicts.get(word or "", (0, 0))
            inferences.append(
                Inference(
                    company=company,
                    id=ids[to],
                    name=catalogue.names[to],
                    relation=self.task.relation,
                    rank=rank,
                    score=score,
                    confidence=chance,
                    calibration=self.calibrator.kind,
                    scorer=self.scorer.name,
                    reason=self._with_paid_for(why, row, to),
                    route_count=count,
                    routes=tuple(pair_routes),
                    signals=scores.signals,
                    contributions=tuple(parts),
                    base_rate=base_rates[is_warm],
                    same_group=same_group,
                    lead=word,
                    leads_judged=judged,
                    leads_confirmed=confirmed,
                    known_share=self.calibrator.known_share,
                )
            )
        return inferences

    def _with_paid_for(self, reason: str, row: int, target: int) -> str:
        """Add what the supplier or competitor is paid for, if that is all that describes it."""
        seller = row if self.task.relation is Relation.CUSTOMERS else target
        if seller == NO_ROW or self._has_description[seller]:
            return reason
        if not (text := self.task.catalogue.companies[seller].description):
            return reason
        said = paid_for(categories_in(text)[:_CATEGORIES_NAMED])
        if seller != target:
            said = f"{self.task.catalogue.names[seller]} is {said[0].lower()}{said[1:]}"
        return f"{reason.removesuffix('.')}. {said}"
