"""The headers that people give their columns, most telling first."""

from __future__ import annotations

import re
from collections.abc import Iterable

from supplygraph.domain.names import words
from supplygraph.domain.relations import Relation


def key(header: str) -> str:
    """`Company Name`, `company_name` and `CompanyName` are one header."""
    return "".join(words(header))


def _keys(text: str, *suffixes: str) -> tuple[str, ...]:
    return tuple(word + suffix for suffix in suffixes or ("",) for word in re.split(r"\s+", text))


_END = ("id", "", "name", "company", "s")
_COMPANY = "company organisation organization business firm account entity"
SUPPLIER = _keys(" ".join(Relation.SUPPLIERS.declared.nouns), *_END)
CUSTOMER = _keys(" ".join(Relation.CUSTOMERS.declared.nouns), *_END)
COMPANY = (*_keys(_COMPANY, "id", "", "name"), "id", "name")

ID = (
    "id",
    *_keys(_COMPANY, "id"),
    *_keys("companynameid identifier companynumber supplierid vendorid customerid"),
)
NAME = (
    "name",
    *_keys(_COMPANY, "name", ""),
    *_keys("legalname tradingname"),
    *_keys("supplier vendor customer client competitor", "name", ""),
)
TEXT = (
    "description",
    *_keys("company business long full", "description"),
    *_keys("about aboutus summary businesssummary longbusinesssummary overview profile companyprofile text desc"),
    *_keys("shortdescription descriptionshort whattheydo"),
)
TYPE = _keys("type relationship relation relationshiptype relationtype edgetype kind")
VERDICT = ("verdict",)

ENDS: tuple[tuple[tuple[str, ...], tuple[str, ...], str | None], ...] = (
    (_keys("source", *_END), _keys("target", *_END), None),
    (_keys("from", *_END), _keys("to", *_END), None),
    (SUPPLIER, CUSTOMER, Relation.CUSTOMERS.known),
    (_keys("companya company1"), _keys("companyb company2"), None),
)
"""Pairs of headers that make a table one of relationships, and the type that they imply."""

ENDS_WITHOUT_TEXT = (
    *((COMPANY, _keys(" ".join(relation.declared.nouns), *_END), relation.known) for relation in Relation),
    (COMPANY, _keys("partner counterparty other related", *_END), None),
)
"""The same, but only in a table with no description: beside one, `supplier` is a company's property."""

_ALL = {
    *ID,
    *NAME,
    *TEXT,
    *TYPE,
    *(name for start, end, _ in (*ENDS, *ENDS_WITHOUT_TEXT) for name in start + end),
}


def familiar(cells: Iterable[str], also: Iterable[str] = ()) -> int:
    """How many cells of a row look like headers."""
    return len({key(cell) for cell in cells if len(cell) < 100} & (_ALL | set(map(key, also))) - {""})
