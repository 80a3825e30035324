"""`match`: which company each name in a file means, or which companies may be one. Nothing is written."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from supplygraph.domain.results import Result, Rows
from supplygraph.graph import companies
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.typed_names import typed_names
from supplygraph.matching.directory import CANDIDATES, Alike, Directory
from supplygraph.matching.variants import RELATIVE, Variants
from supplygraph.operations.requests.data import MatchRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

log = logging.getLogger(__name__)

MATCHED, CHECK, NEW = "matched", "check", "new"
_WORTH_CHECKING, _PROBABLY_THE_SAME = 0.6, 0.9


@dataclass(frozen=True)
class Candidate(Result):
    """A company that a name may mean. `score` is how alike the names look, from 0 to 1, and is no probability."""

    id: str
    name: str
    score: float
    why: str = ""
    """Unless it is only spelled alike, this is `initials`, `another of its names`, `cut off` or `a relative`."""


@dataclass(frozen=True)
class Match(Result):
    """A name as it was typed, and the company that it means or most resembles."""

    typed: str
    status: str
    """`matched` where `load` would link it, `check` where a person should decide, and otherwise `new`."""
    id: str | None
    name: str | None
    score: float | None
    candidates: tuple[Candidate, ...]
    typed_id: str | None = None
    """In a list of duplicates, the id of the company whose name is `typed`."""
    note: str = ""
    """This says why the company is offered, or whose relative a new name seems to be."""

    def to_rows(self) -> list[dict[str, Any]]:
        """One row, with the second and third candidates in columns of their own."""
        row = {key: value for key, value in vars(self).items() if key != "candidates" and (key != "typed_id" or value)}
        others = [other for other in self.candidates if other.id != self.id]
        for place in range(2, CANDIDATES + 1):
            other = others[place - 2] if place - 2 < len(others) else None
            row |= {f"name_{place}": other and other.name, f"id_{place}": other and other.id}
        return [row]


def match(session: Session, request: MatchRequest, context: Context) -> Rows[Match]:
    given = request.file
    options = ReadOptions(name_column=request.name_column, sheet=request.sheet, encoding=request.encoding)
    if given is None and options != ReadOptions():
        raise InputError(f"{spell('name_column')}, {spell('sheet')} and {spell('encoding')} are for a file.")
    typed = None if given is None else typed_names(given, options)
    directory = companies.directory(session.populated())
    found = duplicates(directory) if typed is None else match_names(directory, typed)
    if typed is not None:
        statuses = [row.status for row in found]
        numbers = (f"{statuses.count(status):,} {status}" for status in (MATCHED, CHECK, NEW))
        log.info("%s: %s.", count(len(found), "row"), ", ".join(numbers))
    return Rows(found, Match)


def match_names(directory: Directory, typed: Sequence[str]) -> list[Match]:
    distinct, variants = list(dict.fromkeys(typed)), cache(lambda: Variants(directory.every_name))
    found = {
        name: _match(directory, name, near, variants)
        for name, near in zip(distinct, directory.nearest(distinct), strict=True)
    }
    return [found[name] for name in typed]


def _match(directory: Directory, typed: str, nearest: list[Alike], variants: Callable[[], Variants]) -> Match:
    fitting = sorted(directory.find(typed)) if typed else []
    ranked = {id_: Candidate(id_, directory.names[id_], 1.0) for id_ in fitting}
    scores = {alike.id: alike.score for alike in nearest}
    # A name that is nearly the same is likelier than initials, which many names share.
    ranked |= {a.id: Candidate(*a) for a in nearest if a.id not in ranked and a.score >= _PROBABLY_THE_SAME}
    for id_, why in variants().of(typed) if typed and not fitting else ():
        if id_ not in ranked or why == RELATIVE:
            ranked[id_] = Candidate(id_, directory.names[id_], scores.get(id_, 0.0), why)
    ranked |= {alike.id: Candidate(*alike) for alike in nearest if alike.id not in ranked}
    candidates = tuple(ranked.values())[: max(CANDIDATES, len(fitting))]
    if not candidates or (not (best := candidates[0]).why and best.score < _WORTH_CHECKING):
        return Match(typed, NEW, None, None, None, candidates)
    if best.why == RELATIVE:
        return Match(typed, NEW, None, None, None, candidates, note=f"a relative of {best.name}")
    return Match(
        typed, MATCHED if len(fitting) == 1 else CHECK, best.id, best.name, best.score, candidates, note=best.why
    )


def duplicates(directory: Directory) -> list[Match]:
    """Return each pair of companies that are probably one, the most alike first."""
    named = sorted((id_, name) for id_, name in directory.names.items() if name != id_ or not name.isdigit())
    found: dict[frozenset[str], Match] = {}
    for (id_, name), near in zip(named, directory.nearest([name for _, name in named], CANDIDATES + 1), strict=True):
        for alike in near:
            if alike.id != id_ and alike.score >= _PROBABLY_THE_SAME:
                found.setdefault(frozenset((id_, alike.id)), Match(name, CHECK, *alike, (Candidate(*alike),), id_))
    return sorted(found.values(), key=lambda pair: (-(pair.score or 0), pair.typed))
