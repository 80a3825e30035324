"""`search`: companies by what somebody has typed of a name so far."""

from __future__ import annotations

import heapq
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from supplygraph.domain import limits
from supplygraph.domain.names import words
from supplygraph.domain.results import Result, Rows
from supplygraph.graph import companies
from supplygraph.graph.journal import Touched
from supplygraph.operations.requests.browsing import SearchRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context

_ALIKE, _SHOWN = 80, 160

_Names = list[tuple[str, str]]
"""Each name or alias as its words, with a space before each, beside its company's id."""


@dataclass(frozen=True)
class Named(Result):
    """A company whose name fits. `about` is the beginning of its description."""

    id: str
    name: str
    about: str


def search(session: Session, request: SearchRequest, context: Context) -> Rows[Named]:
    database, typed = session.graph(), request.text.strip()[: limits.NAME_LENGTH]

    def read(_: object, latest: _Names | None, touched: Touched | None) -> _Names:
        if latest and touched and not touched.companies:
            return latest
        return [(_key(name), id_) for id_, names in companies.names_and_aliases(database).items() for name in names]

    ids = _fitting(session.kept_up("names", read), _key(typed), request.top) if words(typed) else []
    found = companies.read(database, [typed, *ids])
    # A company with that very id comes second, as an id such as CAT may be only a word of the name that is meant.
    in_order = [found[id_] for id_ in dict.fromkeys([*ids[:1], typed, *ids]) if id_ in found]
    return Rows((Named(c.id, c.name, _shortened(c.description)) for c in in_order[: request.top]), Named)


def _fitting(names: _Names, typed: str, top: int) -> list[str]:
    """Names that begin so come first, the shortest first. Misprints are looked for only if nothing else fits."""
    longest, *others = sorted((f" {word}" for word in typed.split()), key=len, reverse=True)
    fitting = [(name, id_) for name, id_ in names if longest in name and all(word in name for word in others)]
    ranked = (
        (not name.startswith(typed), not f"{name} ".startswith(f"{typed} "), len(name), name, id_)
        for name, id_ in fitting
    )
    if found := [id_ for *_, id_ in heapq.nsmallest(3 * top, ranked)]:
        return found
    beginnings = [name[: len(typed) + 1] for name, _ in names]
    alike = process.extract(typed, beginnings, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=top)
    return [names[place][1] for *_, place in alike]


def _key(name: str) -> str:
    return "".join(f" {word}" for word in words(name))


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else text[:_SHOWN].rpartition(" ")[0] + "…"
