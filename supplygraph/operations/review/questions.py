"""Choosing what `review` asks."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from supplygraph.domain.documents import READ
from supplygraph.domain.names import fold
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.relations import ROLES, Claim, Ownership, Relation, Role, claim
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.values import Company, InferredEdge, strongest
from supplygraph.graph import companies, inferred, verdicts
from supplygraph.operations.requests.review import QuestionsRequest
from supplygraph.scoring.arrays import Array, Pairs, blocks
from supplygraph.scoring.inference import Inferrer
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.owners import likely_owners
from supplygraph.session.session import Session
from supplygraph.session.settings import chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context

_GUESSES, _COMPANIES_TRIED = 3, 3000


@dataclass(frozen=True)
class Question(Result):
    """Is `other` among `company`'s `relation`?"""

    company: Company
    other: Company
    relation: Role
    reason: str
    confidence: float
    calibration: str

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the two companies as their ids and names."""
        ends = {"company": self.company.id, "company_name": self.company.name}
        return [vars(self) | ends | {"other": self.other.id, "other_name": self.other.name}]


def questions(session: Session, request: QuestionsRequest, context: Context) -> Rows[Question]:
    """The relations take turns, and a company comes up again only after the others have."""
    company, min_confidence, count = request.company, request.min_confidence, request.count
    database = session.populated()
    about = companies.find(database, company).id if company else None
    queues, taken, read = list[Iterator[list[InferredEdge]]](), set[Claim](), list[InferredEdge]()
    answered, asked = _answered(session, about, request.by or context.user), request.relation or ROLES
    for relation in (relation for relation in dict.fromkeys(asked) if isinstance(relation, Relation)):
        if not inferred.count(database, [relation]):
            edges = [e for e in _guesses(session, relation, about, count) if e.confidence >= min_confidence]
        elif about:
            touching = inferred.touching(database, [about], min_confidence)
            edges = [edge for edge in touching if (edge.source, edge.relation) == (about, relation)]
        else:
            # Just enough of the top of every list.
            depth = 2 + 2 * count * companies.count_all(database) // inferred.count(database, [relation]) // 10
            edges = inferred.read_all(database, relation, min_confidence, depth + count // 10)
        edges = [edge for edge in edges if claim(edge.relation, edge.source, edge.target) not in answered]
        read += [edge for edge in edges if edge.calibration == READ]
        queues.append([edge] for edge in _spread(strongest(edge for edge in edges if edge.calibration != READ), taken))
    if any(isinstance(relation, Ownership) for relation in asked):
        queues.append(_families(session, about, answered, min_confidence))
    in_turn = (edge for turn in zip_longest(*queues, fillvalue=[]) for together in turn for edge in together)
    # A quote is the quickest thing to check, and the likeliest to be true.
    chosen = list(islice(chain(strongest(read), in_turn), count))
    found = companies.read(database, [end for edge in chosen for end in (edge.source, edge.target)])
    # The last `expand` may be older than a placeholder's name.
    chosen = [e for e in chosen if not any(is_placeholder(found[end].name) for end in (e.source, e.target))]
    return Rows(
        [Question(found[e.source], found[e.target], e.relation, e.reason, e.confidence, e.calibration) for e in chosen],
        Question,
    )


def _answered(session: Session, about: str | None, person: str) -> set[Claim]:
    """Return the claims on which this person has said all that they can, though no edge has come of it."""
    log = verdicts.read(session.graph(), None if about is None else [about])
    return {key for key in log.claims() if any(verdict.person == fold(person) for verdict in log.standing(key))}


def _families(
    session: Session, about: str | None, answered: set[Claim], min_confidence: float
) -> Iterator[list[InferredEdge]]:
    """Yield the likely subsidiaries of each owner together, the largest family first."""
    families: dict[str, list[InferredEdge]] = defaultdict(list)
    for owner, owned, confidence, evidence, reason, _ in likely_owners(Snapshot.of(session)):
        if confidence >= min_confidence and claim(Ownership.SUBSIDIARIES, owner, owned) not in answered:
            values = {"confidence": confidence, "calibration": READ if evidence == READ else "none", "reason": reason}
            families[owner].append(InferredEdge(owner, owned, Ownership.SUBSIDIARIES, values))
    for owner, family in sorted(families.items(), key=lambda item: -len(item[1])):
        if about in (None, owner, *(edge.target for edge in family)):
            yield family


def _spread(edges: list[InferredEdge], taken: set[Claim]) -> Iterator[InferredEdge]:
    """Keep the order, except that pairs whose companies have been asked about least come first.

    The relations share `taken`, as a customer on one list is a supplier on another.
    """
    asked: Counter[str] = Counter()
    waiting = [(0, place) for place in range(len(edges))]
    while waiting:
        recorded, place = heapq.heappop(waiting)
        edge = edges[place]
        if (now := asked[edge.source] + asked[edge.target]) > recorded:
            heapq.heappush(waiting, (now, place))
            continue
        asked.update((edge.source, edge.target))
        if (key := claim(edge.relation, edge.source, edge.target)) not in taken:
            taken.add(key)
            yield edge


def _guesses(session: Session, relation: Relation, about: str | None, count: int) -> list[InferredEdge]:
    """Return the likeliest pairs by descriptions alone, for when nothing is inferred yet. A yes teaches most."""
    settings = chosen_settings(database := session.graph(), {"scorer": "evidence"})
    inferrer = fitted_inferrer(database, Snapshot.of(session), relation, settings)
    catalogue, size = inferrer.task.catalogue, inferrer.ranker.block_size
    rows = np.array([catalogue.row_of[about]]) if about else _promising(inferrer, count)
    return [
        InferredEdge(
            str(i.company),
            i.id,
            relation,
            {"confidence": i.confidence, "calibration": "none", "rank": i.rank, "reason": f"A first guess. {i.reason}"},
        )
        for block in blocks(rows, size)
        for i in inferrer.lists(catalogue.queries(block), 10 if about else _GUESSES, guess=True)
    ]


def _promising(inferrer: Inferrer, count: int) -> Array:
    """Return the companies that have the best guesses, among a sample of them."""
    catalogue, described = inferrer.task.catalogue, np.flatnonzero(inferrer.task.catalogue.described)
    sample = np.sort(np.random.default_rng(0).permutation(described)[: max(_COMPANIES_TRIED, 2 * count)])
    found = []
    for block in blocks(sample, inferrer.ranker.block_size):
        pairs = inferrer.offers(catalogue.queries(block), 1, guess=True)[1]
        found.append(pairs._replace(at=block[pairs.at]))
    best = Pairs.joined(found)
    return np.sort(best.at[np.argsort(-best.value, kind="stable")[: 2 * count]])
