"""The kinds of edge that a source can state, and the relations that are scored.

A kind of edge has a type in the graph, and words by which files name it. A relation is a list that can be inferred
for a company, and learns from one kind of edge. A new kind of edge needs no relation.
"""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple, Self

from supplygraph.support.errors import InputError

REVIEW = "review"
"""The source of verdicts."""
MANUAL = "manual"
"""The source of what was made by hand, with `add` or in Cypher."""
KEPT = ""
"""The source of a company's values once no source states them, while an edge or an edit still needs the company."""


class EdgeKind(NamedTuple):
    """A kind of known edge, from a company to a target."""

    type: str
    verb: str
    phrases: str
    """This is a pattern for what files write between the company and the target."""
    nouns: tuple[str, ...]
    """Files call the target by these words."""
    colour: str


SUPPLIES = EdgeKind(
    "SUPPLIES",
    "supplies",
    "supplies|supply|supplies to|sells|sells to|supplier (of|to)|vendor (of|to)|has (customer|client)",
    ("customer", "buyer", "client", "consumer"),
    "#f08c00",
)
CONSUMES = EdgeKind(
    "CONSUMES",
    "buys from",
    "consumes|buys|buys from|purchases from|sources from|supplied by|(customer|client) of|has supplier",
    ("supplier", "seller", "vendor"),
    "#2f9e44",
)
COMPETES = EdgeKind(
    "COMPETES",
    "competes with",
    "competes?( with)?|(competitor|rival)s? of|competition",
    ("competitor", "rival"),
    "#b45fdb",
)
OWNS = EdgeKind(
    "OWNS",
    "owns",
    "owns?|controls|(parent|parent company|owner|shareholder) (of|in)|has subsidiary",
    ("subsidiary", "child"),
    "#1c7ed6",
)
OWNED_BY = EdgeKind(
    "OWNED_BY",
    "is owned by",
    "(owned|controlled) by|(subsidiary|child) of|has (parent|owner)",
    ("owner", "parent", "parent company", "shareholder"),
    OWNS.colour,
)
"""Files may say this, but the graph has it as `OWNS`, the other way round."""
EDGE_KINDS = (SUPPLIES, CONSUMES, COMPETES, OWNS)


class Role(StrEnum):
    """What one company is to another. It is a `Relation`, which is scored, or an `Ownership`, which never is."""

    @classmethod
    def parse(cls, word: str) -> Self:
        """Return the member that a word names, in the singular or the plural."""
        roles = [role for role in ROLES if isinstance(role, cls)]
        for role in roles:
            if str(word).lower() in (role.value, role.noun):
                return role
        raise InputError(f"Unknown relation {word!r}. Choose from {', '.join(roles)}.")

    @classmethod
    def of_type(cls, edge_type: str) -> Self:
        """Return the member that a known, negative or inferred edge type spells."""
        if not isinstance(role := _OF_TYPE.get(edge_type), cls):
            raise ValueError(f"{edge_type!r} spells no relation")
        return role

    @property
    def declared(self) -> EdgeKind:
        return _EDGE_KIND[self]

    @property
    def known(self) -> str:
        return self.declared.type

    @property
    def negative(self) -> str:
        return f"NOT_{self.known}"

    @property
    def inferred(self) -> str:
        return f"INFERRED_{self.known}"

    @property
    def inverse(self) -> Self:
        """Return the relation that makes the same claim, seen from the target."""
        return type(self)(_INVERSE[self])

    @property
    def symmetric(self) -> bool:
        return self.inverse is self

    @property
    def verb(self) -> str:
        return self.declared.verb

    @property
    def noun(self) -> str:
        return self.declared.nouns[0]


class Relation(Role):
    """What a target is to the company asked about: `customers`, `suppliers` or `competitors`."""

    CUSTOMERS = "customers"
    SUPPLIERS = "suppliers"
    COMPETITORS = "competitors"


class Ownership(Role):
    """That the other company is among a company's `owners`, or its `subsidiaries`."""

    OWNERS = "owners"
    SUBSIDIARIES = "subsidiaries"


ROLES: tuple[Role, ...] = (*Relation, *Ownership)
_EDGE_KIND = dict(zip(ROLES, (SUPPLIES, CONSUMES, COMPETES, OWNED_BY, OWNS), strict=True))
_INVERSE = dict(zip(ROLES, ("suppliers", "customers", "competitors", "subsidiaries", "owners"), strict=True))
_OF_TYPE = {name: role for role in ROLES for name in (role.known, role.negative, role.inferred)}
_SECOND_SPELLINGS = {Relation.SUPPLIERS, Ownership.OWNERS}

UNRELATED = "UNRELATED"
POSITIVE_TYPES = tuple(kind.type for kind in EDGE_KINDS)
NEGATIVE_TYPES = (*(f"NOT_{kind.type}" for kind in EDGE_KINDS), UNRELATED)
KNOWN_TYPES = (*POSITIVE_TYPES, *NEGATIVE_TYPES)
INFERRED_TYPES = tuple(relation.inferred for relation in Relation)
"""These are the types of the scored lists."""
INFERRED_OWNS = Ownership.SUBSIDIARIES.inferred
OWNERSHIP_TYPES = (OWNS.type, Ownership.SUBSIDIARIES.negative)

Claim = tuple[Role, str, str]


def claim(relation: Role, company: str, target: str) -> Claim:
    """Return one key for both spellings of a claim: that A supplies B, and that B buys from A."""
    if relation in _SECOND_SPELLINGS or (target < company and relation.symmetric):
        return relation.inverse, target, company
    return relation, company, target


def is_ownership(edge_type: str) -> bool:
    return isinstance(_OF_TYPE.get(edge_type), Ownership)


def as_stored(source: str, target: str, edge_type: str) -> tuple[str, str, str]:
    """Return an edge's key in the graph, where ownership always runs from the owner."""
    if edge_type.endswith(OWNED_BY.type):
        return target, source, edge_type.replace(OWNED_BY.type, OWNS.type)
    return source, target, edge_type


def mostly_inverse(stated: int, inverse: int) -> bool:
    """Say whether under a tenth of a relation's claims are in its own spelling, so that inverses must stand in."""
    return stated * 10 < stated + inverse
