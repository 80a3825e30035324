"""Each is one transaction, so a kill leaves it done or not begun."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.results import Result
from supplygraph.graph import bookkeeping, companies, known, merges, records
from supplygraph.graph.lease import Writer
from supplygraph.provenance import merging
from supplygraph.provenance.changes import Changes
from supplygraph.provenance.graph_state import GraphState, holders
from supplygraph.provenance.migration import changing
from supplygraph.session import embed
from supplygraph.session.session import Session
from supplygraph.support.context import Confirm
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
    """With those that are verdicts."""
    own_edges: int
    """Of the user's own types."""


def merge(session: Session, keep: str, other: str, confirm: Confirm) -> MergeResult:
    database = session.populated()
    with changing(database, "merge") as writer:
        kept, gone = (companies.find(database, typed, whole_name=True) for typed in (keep, other))
        state = GraphState.read(database)
        if kept.id == gone.id:
            if state.merged_into.get(other) == kept.id or any(other in own.names for own in state.merges.values()):
                log.warning("%s has been merged into %s already.", other, kept.name)
                _embed(session, writer, [kept.id])
                return MergeResult(kept.id, kept.name, other, other, 0, 0)
            raise InputError(f"Both are {kept.name} (id {kept.id}). Name two different companies, by their ids.")
        if (record := state.company_record(gone.id)) and record.borrowed:
            raise InputError(
                f"{gone.name} is an attached node of your own graph, which a merge would delete. Keep that one."
            )
        own = merges.own_edges(database, [kept.id, gone.id])
        moved = {
            e: tuple(kept.id if end == gone.id else end for end in own[e].ends) for e in own if gone.id in own[e].ends
        }
        result = MergeResult(
            kept.id, kept.name, gone.id, gone.name, sum(gone.id in key[:2] for key in state.edges), len(moved)
        )
        if not confirm(
            f"This moves {count(result.known_edges + result.own_edges, 'edge')} and the values of {gone.name} "
            f"(id {gone.id}) to {kept.name} (id {kept.id}), and removes the former. `unmerge` takes that back."
        ):
            raise InputError("Nothing was merged. Give --yes to go ahead.")
        names = [gone.name, *listed(state.named()[gone.id].properties.get(ALIASES))]
        with writer.together() as together:
            _move(
                together,
                state,
                gone.id,
                {id_: own.into for id_, own in state.merges.items()} | {gone.id: kept.id},
            )
            merges.move_own_edges(together, moved)
            merges.record(together, gone.id, merges.Merge(kept.id, names, list(own.values())))
            records.sweep(together)
        _embed(session, writer, [kept.id])
    return result


def unmerge(session: Session, other: str) -> MergeResult:
    database = session.graph()
    with changing(database, "unmerge") as writer:
        state = GraphState.read(database)
        found = [other] if other in state.merges else [i for i, own in state.merges.items() if own.names[0] == other]
        if len(found) != 1:
            every = some((f"{id_} ({own.names[0]})" for id_, own in sorted(state.merges.items())), 10, "; ")
            raise InputError(
                f"No merged company has the id {other!r}. "
                + (f"These have been merged: {every}." if every else "None has been merged.")
            )
        id_, before = found[0], state.merged_into
        holder, steps = before[id_], {own: merge.into for own, merge in state.merges.items() if own != id_}
        back = merging.own_edges_back(
            merges.own_edges(database, [holder]), state.merges[id_].own_edges, before, holders(steps)
        )
        with writer.together() as together:
            _move(together, state, holder, steps)
            merges.move_own_edges(together, back)
            merges.take_back(together, id_)
            records.sweep(together)
        _embed(session, writer, [holder, id_])
    names = companies.read(database, [holder, id_])
    return MergeResult(
        holder, names[holder].name, id_, names[id_].name, len(known.touching(database, [id_])), len(back)
    )


def _move(together: Writer, state: GraphState, company: str, steps: dict[str, str]) -> None:
    """`steps` says which id each merged one goes into from now on."""
    before, after = state.merged_into, holders(steps)
    verdicts, remembered = merging.move_verdicts(merges.verdicts(together.database), state.verdicts(), before, after)
    merging.move_statements(state, company, after)
    Changes.of(state).write(together)
    known.judge(together.database, verdicts, together)
    merges.save_verdicts(together, remembered)


def _embed(session: Session, writer: Writer, ids: list[str]) -> None:
    """One with no description of its own may have gained or lost the other's."""
    embedder = embed.graph_embedder(session, bookkeeping.encoder(writer.database))
    try:
        embedder.refresh(writer, list(companies.read(writer.database, ids).values()))
    except SetupError as error:
        log.warning("A description has changed, and its vector could not be made again. %s", error)
