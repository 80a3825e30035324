"""The kinds of edge that a source can state, and the relations that are scored.

A kind of edge has a type in the graph, and words by which files name it. A relation is a list that can be inferred
for a company, and learns from one kind of edge. A new kind of edge needs no relation.
"""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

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
EDGE_KINDS = (SUPPLIES, CONSUMES, COMPETES)


class Relation(StrEnum):
    """What a target is to the company asked about: `customers`, `suppliers` or `competitors`."""

    CUSTOMERS = "customers"
    SUPPLIERS = "suppliers"
    COMPETITORS = "competitors"

    @classmethod
    def parse(cls, word: str) -> Relation:
        for relation in cls:
            if str(word).lower() in (relation.value, relation.noun):
                return relation
        raise InputError(f"Unknown relation {word!r}. Choose from {', '.join(cls)}.")

    @classmethod
    def of_type(cls, edge_type: str) -> Relation:
        """Return the relation that a known, negative or inferred edge type spells."""
        if edge_type not in _OF_TYPE:
            raise ValueError(f"{edge_type!r} spells no relation")
        return _OF_TYPE[edge_type]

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
    def inverse(self) -> Relation:
        """Return the relation that makes the same claim, seen from the target."""
        return _INVERSE[self]

    @property
    def symmetric(self) -> bool:
        return self.inverse is self

    @property
    def verb(self) -> str:
        return self.declared.verb

    @property
    def noun(self) -> str:
        return self.declared.nouns[0]


_EDGE_KIND = {Relation.CUSTOMERS: SUPPLIES, Relation.SUPPLIERS: CONSUMES, Relation.COMPETITORS: COMPETES}
_INVERSE = dict(zip(Relation, (Relation.SUPPLIERS, Relation.CUSTOMERS, Relation.COMPETITORS), strict=True))
_OF_TYPE = {name: r for r in Relation for name in (r.known, r.negative, r.inferred)}
_SECOND_SPELLINGS = {Relation.SUPPLIERS}

UNRELATED = "UNRELATED"
POSITIVE_TYPES = tuple(kind.type for kind in EDGE_KINDS)
NEGATIVE_TYPES = (*(f"NOT_{kind.type}" for kind in EDGE_KINDS), UNRELATED)
KNOWN_TYPES = (*POSITIVE_TYPES, *NEGATIVE_TYPES)
INFERRED_TYPES = tuple(relation.inferred for relation in Relation)

Claim = tuple[Relation, str, str]


def claim(relation: Relation, company: str, target: str) -> Claim:
    """Return one key for both spellings of a claim: that A supplies B, and that B buys from A."""
    if relation in _SECOND_SPELLINGS or (target < company and relation.symmetric):
        return relation.inverse, target, company
    return relation, company, target


def mostly_inverse(stated: int, inverse: int) -> bool:
    """Say whether under a tenth of a relation's claims are in its own spelling, so that inverses must stand in."""
    return stated * 10 < stated + inverse
