"""`explain`: all that is known or inferred for one pair."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from supplygraph.domain.documents import READ
from supplygraph.domain.relations import Relation, claim
from supplygraph.domain.results import Result, Rows
from supplygraph.domain.settings import Settings
from supplygraph.domain.values import Inference, InferredEdge, KnownEdge
from supplygraph.graph import bookkeeping, companies, inferred, known, verdicts
from supplygraph.graph.database import Database
from supplygraph.operations import advice
from supplygraph.operations.recommend.link import picture_link
from supplygraph.operations.recommend.subject import Subject
from supplygraph.operations.requests.inference import ExplainRequest
from supplygraph.scoring.catalogue import NO_ROW
from supplygraph.scoring.inference import Inferrer
from supplygraph.scoring.registry import scorer_named
from supplygraph.session.inferrers import fitted_inferrer
from supplygraph.session.session import Session
from supplygraph.session.settings import chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

_MOVE_SCORES = {name: name for name in ("scorer", "l1", "l2", "inverses", "sources", "where_edge")} | {
    "signal_columns": "signal_column",
    "ignore_columns": "ignore_column",
}
"""These settings change a pair's confidence, and each has this option."""


@dataclass(frozen=True)
class Explanation(Result):
    """What is known and inferred for a pair."""

    company: str | None
    """An id; None for a text."""
    other: str
    names: dict[str, str]
    """The name of every company mentioned, by id."""
    known: list[KnownEdge]
    stored: list[InferredEdge]
    """The inferred edges between the two in the graph."""
    inferences: list[Inference]
    """Scored now, for each relation that can be, with every route. Rank 0 means that it would not be offered."""
    link: str | None
    """It draws one claim in the local Neo4j Browser, if the graph has an edge for one."""
    link_relation: Relation | None = None
    """That claim: that `other` is among these of `company`."""
    differing_options: tuple[str, ...] = ()
    """The options of this call that make it score otherwise than the graph's saved settings do."""
    withheld: dict[Relation, str] = field(default_factory=dict)
    """For each of `inferences` that has rank 0, this says why no list would offer it."""
    disputed: tuple[Relation, ...] = ()
    """People disagree on whether `other` is among these of `company`."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row for each of `inferences`."""
        return Rows(self.inferences).to_rows()


def explain(session: Session, request: ExplainRequest, context: Context) -> Explanation:
    advice.warn_if_cut(request)
    subject, database = Subject.find(session, request.company, request.text, cold=request.cold), session.graph()
    settings = chosen_settings(database, request.settings(request.scorer, relations=()))
    target, snapshot = companies.find(database, request.other).id, Snapshot.of(session)
    asked = subject.company.id if subject.company else None
    if asked == target:
        raise InputError("Those are the same company. Name two different ones.")
    inferences: list[Inference] = []
    withheld: dict[Relation, str] = {}
    for relation in settings.relations:
        inferrer = fitted_inferrer(database, snapshot, relation, settings, subject.hidden)
        catalogue = inferrer.task.catalogue
        query, row = subject.query(catalogue), catalogue.row_of[target]
        if inference := inferrer.pair(query, row):
            inferences.append(inference)
            if not inference.rank:
                withheld[relation] = _why_withheld(snapshot, inferrer, int(query.rows[0]), row)
    edges = (
        [edge for edge in known.touching(database, [asked]) if target in (edge.source, edge.target)] if asked else []
    )
    stored = inferred.between(database, asked, target) if asked else []
    on_routes = (end for i in inferences for route in i.routes for end in (route.similar, route.related))
    mentioned = companies.read(database, [target, *filter(None, [asked]), *on_routes])
    drawn = _drawable(asked, target, settings.relations, inferences, stored, edges) if asked else None
    link = picture_link(session, asked, target, drawn) if asked and drawn else None
    names = {id_: company.name for id_, company in mentioned.items()}
    differing = _differing_options(request, settings, Settings.from_stored(bookkeeping.saved_settings(database)))
    link_relation = drawn if link else None
    disputed = _disputed(database, asked, target, settings.relations) if asked else ()
    return Explanation(
        asked, target, names, edges, stored, inferences, link, link_relation, differing, withheld, disputed
    )


def _disputed(database: Database, company: str, other: str, relations: Sequence[Relation]) -> tuple[Relation, ...]:
    given = verdicts.read(database, [company, other])
    return tuple(relation for relation in relations if given.is_disputed(claim(relation, company, other)))


def _why_withheld(snapshot: Snapshot, inferrer: Inferrer, asked: int, target: int) -> str:
    """Say why the company in the row `target` is on no list of the one in the row `asked`."""
    task = inferrer.task
    if asked != NO_ROW and inferrer.settled[asked, target]:
        if snapshot.labels.rejections(task.relation)[asked, target]:
            return "it is known to be false"
        if snapshot.labels.claims(task.relation)[asked, target]:
            return "it is already known"
        if snapshot.read_pairs(task.relation).matrix(inferrer.settled.shape)[asked, target]:
            return "a document claims it, so it is listed apart"
        return "the two are of one group"
    placeholders = task.catalogue.placeholders
    if placeholders[target] or (asked != NO_ROW and placeholders[asked]):
        return "a placeholder is no real company"
    if task.allowed is not None and not task.allowed[target]:
        return f"it does not pass {spell('where')}"
    return "too little evidence joins these two in particular"


def _differing_options(request: ExplainRequest, used: Settings, saved: Settings) -> tuple[str, ...]:
    changed = (option for name, option in _MOVE_SCORES.items() if getattr(used, name) != getattr(saved, name))
    return (*(["cold"] if request.cold else []), *changed)


def _drawable(
    company: str,
    other: str,
    relations: Sequence[Relation],
    inferences: list[Inference],
    stored: list[InferredEdge],
    edges: list[KnownEdge],
) -> Relation | None:
    """Return the best ranked claim whose stored edge is the one explained, or else one that is known."""
    for inference in sorted(inferences, key=lambda i: (not i.rank, i.rank, -i.confidence)):
        wanted = claim(inference.relation, company, other)
        for edge in (edge for edge in stored if claim(edge.relation, edge.source, edge.target) == wanted):
            # Only a scorer of pairs says the same from both ends.
            same_view = edge.source == company or scorer_named(inference.scorer).scores_pairs
            if same_view and edge.properties.get("scorer") == inference.scorer:
                return inference.relation
    stated = {key for edge in edges for key in edge.claims()}
    stated |= {claim(edge.relation, edge.source, edge.target) for edge in stored if edge.calibration == READ}
    return next((relation for relation in relations if claim(relation, company, other) in stated), None)
