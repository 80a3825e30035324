"""`group`: a company's owners and subsidiaries, known and likely."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import Any

from supplygraph.analysis.groups import Groups
from supplygraph.analysis.likely_owners import LikelyOwner
from supplygraph.domain.results import Result
from supplygraph.domain.values import Company
from supplygraph.graph import companies
from supplygraph.operations.requests.groups import GroupRequest
from supplygraph.reading.owners import owner_named
from supplygraph.session.groups import known_groups
from supplygraph.session.owners import likely_owners
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context

KNOWN, LIKELY = "known", "likely"


@dataclass(frozen=True)
class GroupMember(Result):
    """A company of a group. `parent` is the id of its owner, and is None for the one at the top."""

    id: str
    name: str
    parent: str | None
    stake: float | None
    """This is the parent's stake, from 0 to 1, where one is stated."""
    basis: str
    """This is `known` if known edges join the company to its parent, and otherwise `likely`."""
    reason: str = ""
    quote: str | None = None
    depth: int = 0


@dataclass(frozen=True)
class Shareholding(Result):
    """A known stake that does not give control, with one end in the group. `owner` and `owned` are ids."""

    owner: str
    owner_name: str
    owned: str
    owned_name: str
    stake: float | None


@dataclass(frozen=True)
class CompanyGroup(Result):
    """The group of the company `id`. Its members are in the order of a tree, each after its parent."""

    id: str
    name: str
    top: str
    """This is the id of the topmost known owner, which names the group, or the company's own."""
    top_name: str
    members: list[GroupMember]
    other_stakes: list[Shareholding]
    notes: list[str]

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `members`."""
        return list(map(vars, self.members))


def group(session: Session, request: GroupRequest, context: Context) -> CompanyGroup:
    return company_group(session, companies.find(session.populated(), request.company))


def company_group(session: Session, company: Company) -> CompanyGroup:
    snapshot, groups = Snapshot.of(session), known_groups(session)
    catalogue, top = snapshot.catalogue, groups.top(company.id)
    guesses = _reached(top, groups, likely_owners(snapshot))
    known = set(groups.members(top))
    ids = {
        id_ for end in (top, *(end for guess in guesses.values() for end in guess[:2])) for id_ in groups.members(end)
    }
    stakes = [
        (owner, owned)
        for owner, owned in sorted({pair for id_ in known for pair in groups.pairs(id_)})
        if groups.parent.get(owned) != owner
    ]
    mentioned = ids.union(*stakes)
    names = {id_: catalogue.names[catalogue.row_of[id_]] if id_ in catalogue.row_of else id_ for id_ in mentioned}
    below: dict[str | None, list[GroupMember]] = defaultdict(list)
    for id_ in sorted(ids, key=lambda id_: (id_ not in groups.parent, names[id_].casefold())):
        if parent := groups.parent.get(id_):
            member = GroupMember(id_, names[id_], parent, groups.owners[id_][parent], KNOWN)
        elif guess := guesses.get(id_):
            member = GroupMember(id_, names[id_], guess.owner, None, LIKELY, guess.reason, guess.quote or None)
        else:
            member = GroupMember(id_, names[id_], None, None, KNOWN if id_ == top else LIKELY)
        below[member.parent].append(member)
    members, waiting = [], [(member, 0) for member in below[None]]
    while waiting:
        member, depth = waiting.pop()
        members.append(replace(member, depth=depth))
        waiting += [(child, depth + 1) for child in reversed(below[member.id])]
    others = [Shareholding(a, names[a], b, names[b], groups.owners[b][a]) for a, b in stakes]
    notes = groups.problems(names, mentioned) if groups.owners.keys() & mentioned else []
    if members[0].id == company.id and company.id not in groups.owners and (named := owner_named(company)):
        notes.append(f"Its description names an owner that is not in the graph, or was rejected: “{named.quote}”")
    return CompanyGroup(company.id, company.name, top, names[top], members, others, notes)


def _reached(top: str, groups: Groups, every: list[LikelyOwner]) -> dict[str, LikelyOwner]:
    """Return the guesses that lead from a known group to others, by the company that each would give an owner.

    A company gets one likely owner at most, and only if it has no known one, so that the whole stays a tree.
    """
    touching: dict[str, list[LikelyOwner]] = defaultdict(list)
    for guess in every:
        for end in guess[:2] if guess.owned not in groups.parent else ():
            touching[groups.top(end)].append(guess)
    found: dict[str, LikelyOwner] = {}
    seen, waiting = {top}, deque([top])
    while waiting:
        for guess in touching[waiting.popleft()]:
            if guess.owned not in found and (new := {groups.top(guess.owner), guess.owned} - seen):
                found[guess.owned] = guess
                seen |= new
                waiting += new
    return found
