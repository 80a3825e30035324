"""What `screen` returns."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Any

from supplygraph.domain.results import Result
from supplygraph.operations.basis import Basis

MATCHED, CHECK, CLEARED = "matched", "check", "cleared"
LISTED, OWNED = "listed", "owned"


@dataclass(frozen=True)
class ListUsed(Result):
    """A list that was screened against. Unless a date was given, `date` is the day on which its file was saved."""

    name: str
    files: list[str]
    date: datetime.date
    entries: int
    skipped: int
    """This many people, vessels and aircraft were left out."""


@dataclass(frozen=True)
class Hit(Result):
    """A company that is on a list or may be, or whose owners are."""

    id: str
    name: str
    listed_as: str
    """This is the entry's main name. For an owned company it is that of its listed owner."""
    list: str
    status: str
    """This is `matched`, `check` where a person should decide, or `cleared`."""
    score: float
    """This says how alike the names are, from 0 to 1, and is no probability."""
    basis: str
    """This is `listed`, or `owned` where listed companies together hold half or more, down any chain."""
    reason: str
    key: str
    """This names the hit to `resolve_hit`. It changes with the list's entry."""
    stake: float | None = None
    """Listed companies, and those that they own, hold this much. It is None where no stake is stated."""
    tier: int | None = None
    path: tuple[str, ...] | None = None
    """These are ids, from the company that was asked about to this one."""
    amount: float | None = None
    """In tier 1 this is what it was paid. Beyond that, it is the part of the spend that is passed on to it."""


@dataclass(frozen=True)
class Screening(Basis):
    """The hits among `screened` companies: first those that are matched, then those to check, then the cleared."""

    lists: list[ListUsed]
    screened: int
    hits: list[Hit]
    buyer: str | None = None
    names: dict[str, str] = field(default_factory=dict)
    """This has the name of each company on a path, by id."""
    former: list[Hit] = field(default_factory=list)
    """These are the hits among a buyer's suppliers that only links outside the period lead to."""

    def to_rows(self) -> list[dict[str, Any]]:
        """Return one row for each of `hits`."""
        return list(map(vars, self.hits))
