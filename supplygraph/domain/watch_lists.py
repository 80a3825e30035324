"""Watch lists, their entries, and what people have said of a hit."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from supplygraph.support.hashing import stable_hash

HIT = "ON_A_LIST"
"""A workbook's row has this in place of an edge type, if its verdict is on a hit."""


class ListEntry(NamedTuple):
    key: str
    """This is the publisher's number, or else the name. It stays the same from one edition to the next."""
    names: tuple[str, ...]
    """The main name comes first, and then every alias."""
    lists: str
    """These are the titles of the lists that it is on, of which one file may hold several."""
    programs: str = ""

    @property
    def fingerprint(self) -> str:
        """Return a text that changes with anything that the list says of the entry."""
        return f"{stable_hash(repr((self.names[0], sorted(self.names), self.lists, self.programs))):x}"


@dataclass(frozen=True)
class WatchList:
    name: str
    """A later file of the same name takes this one's place, and `unload` takes it by this name."""
    files: tuple[str, ...]
    date: date
    entries: tuple[ListEntry, ...]
    skipped: int
    """This many people, vessels and aircraft were left out."""


class HitVerdict(NamedTuple):
    """Somebody's word on whether a company is the listed one. `hit` changes with the list's entry."""

    company: str
    hit: str
    holds: bool | None
    person: str
    by: str
    at: datetime
    comment: str
