"""`merge` and `unmerge`: making one company of two, and taking that back. Each is one transaction."""

import logging
from dataclasses import dataclass

from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.relations import OWNERSHIP_TYPES
from supplygraph.domain.results import Result
from supplygraph.graph import bookkeeping, companies, known, merges, records, verdicts
from supplygraph.graph.lease import Writer
from supplygraph.graph.merges import holders
from supplygraph.operations.requests.data import MergeRequest, UnmergeRequest
from supplygraph.provenance import merging
from supplygraph.provenance.changes import PendingWrites
from supplygraph.provenance.graph_state import GraphState
from supplygraph.session import embed
from supplygraph.session.documents import refresh_claims
from supplygraph.session.paid_for import refresh_paid_for
from supplygraph.session.session import Session
from supplygraph.support.context import Context, RequireConsent, spell, with_consent
from supplygraph.support.errors import InputError, SetupError
from supplygraph.support.wording import count, some

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MergeResult(Result):
    """What a merge moved from `other` to `keep`, or an unmerge moved back. Both are ids."""

    keep: str
    keep_name: str
    other: str
    other_name: str
    known_edges: int
    """This includes verdicts."""
    own_edges: int
    """These are the edges of the user's own types."""


def merge(session: Session, request: MergeRequest, context: Context) -> MergeResult:
    session.populated()

    def attempt(require: RequireConsent) -> MergeResult:
        with session.writing("merge") as writer:
            return _merge(session, writer, request.keep, request.other, require)

    return with_consent(attempt)


def _merge(session: Session, writer: Writer, keep: str, other: str, require: RequireConsent) -> MergeResult:
    database = writer.database
    kept, gone = (companies.find(database, typed, whole_name=True) for typed in (keep, other))
    state = GraphState.read(database)
    if kept.id == gone.id:
        if state.merged_into.get(other) == kept.id or any(other in done.names for done in state.merges.values()):
            log.warning("%s has been merged into %s already.", other, kept.name)
            _refresh_derived(session, writer, [kept.id])
            return MergeResult(kept.id, kept.name, other, other, 0, 0)
        raise InputError(f"Both are {kept.name} (id {kept.id}). Name two different companies, by their ids.")
    if (record := state.company_record(gone.id)) and record.added_by_attach:
        raise InputError(
            f"{gone.name} is an attached node of your own graph, which a merge would delete. Keep that one."
        )
    user_edges = merges.own_edges(database, [kept.id, gone.id])
    moved = {
        e: tuple(kept.id if end == gone.id else end for end in user_edges[e].ends)
        for e in user_edges
        if gone.id in user_edges[e].ends
    }
    result = MergeResult(
        kept.id, kept.name, gone.id, gone.name, sum(gone.id in key[:2] for key in state.edges), len(moved)
    )
    require(
        f"This moves {count(result.known_edges + result.own_edges, 'edge')} and the values of {gone.name} "
        f"(id {gone.id}) to {kept.name} (id {kept.id}), and removes the former. `unmerge` takes that back.",
        f"Nothing was merged. Give {spell('yes', True)} to go ahead.",
    )
    names = [gone.name, *listed(state.named()[gone.id].properties.get(ALIASES))]
    with writer.together() as together:
        _move(
            together,
            state,
            gone.id,
            {id_: done.into for id_, done in state.merges.items()} | {gone.id: kept.id},
        )
        merges.move_own_edges(together, user_edges, moved)
        merges.record(together, gone.id, merges.Merge(kept.id, names, list(user_edges.values())))
        records.sweep(together)
    _refresh_derived(session, writer, [kept.id])
    return result


def unmerge(session: Session, request: UnmergeRequest, context: Context) -> MergeResult:
    database, other = session.graph(), request.other
    with session.writing("unmerge") as writer:
        state = GraphState.read(database)
        found = [other] if other in state.merges else [i for i, done in state.merges.items() if done.names[0] == other]
        if len(found) != 1:
            every = some((f"{id_} ({done.names[0]})" for id_, done in sorted(state.merges.items())), 10, "; ")
            raise InputError(
                f"No merged company has the id {other!r}. "
                + (f"These have been merged: {every}." if every else "None has been merged.")
            )
        id_, before = found[0], state.merged_into
        holder, steps = before[id_], {gone: done.into for gone, done in state.merges.items() if gone != id_}
        # To a merge of format 2, OWNS was one of the user's own types.
        once_own = [edge.type for edge in state.merges[id_].own_edges if edge.type in OWNERSHIP_TYPES]
        user_edges = merges.own_edges(database, [holder], once_own)
        back = merging.own_edges_back(user_edges, state.merges[id_].own_edges, before, holders(steps))
        with writer.together() as together:
            _move(together, state, holder, steps)
            merges.move_own_edges(together, user_edges, back)
            merges.take_back(together, id_)
            records.sweep(together)
        _refresh_derived(session, writer, [holder, id_])
    names = companies.read(database, [holder, id_])
    return MergeResult(
        holder, names[holder].name, id_, names[id_].name, len(known.touching(database, [id_])), len(back)
    )


def _move(together: Writer, state: GraphState, company: str, steps: dict[str, str]) -> None:
    """Move the statements and verdicts of a company. `steps` says which id each merged one goes into from now on."""
    after = holders(steps)
    given = verdicts.read(together.database, [company, after.get(company, company)])
    given.follow(after)
    merging.move_statements(state, company, after)
    PendingWrites.of(state).write(together)
    verdicts.save(together, given)


def _refresh_derived(session: Session, writer: Writer, ids: list[str]) -> None:
    """Bring up to date what follows from these companies' texts, dealings and documents, which have just moved."""
    refresh_claims(writer, also=ids)
    embedder = embed.graph_embedder(session, bookkeeping.encoder(writer.database))
    changed = refresh_paid_for(session, writer, list(companies.read(writer.database, ids).values()))
    try:
        embedder.refresh(writer, changed)
    except SetupError as error:
        log.warning("A description has changed, and its vector could not be made again. %s", error)
