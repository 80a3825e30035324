"""The three relations and the edge types that spell them."""

from __future__ import annotations

from enum import StrEnum

from supplygraph.domain.errors import InputError

UNRELATED = "UNRELATED"
POSITIVE_TYPES = ("SUPPLIES", "CONSUMES", "COMPETES")
KNOWN_TYPES = (*POSITIVE_TYPES, "NOT_SUPPLIES", "NOT_CONSUMES", "NOT_COMPETES", UNRELATED)

REVIEW = "review"
"""The source of verdicts."""
MANUAL = "manual"
"""The source of what was made by hand, with `add` or in Cypher."""


class Relation(StrEnum):
    """What a target is to the company asked about."""

    CUSTOMERS = "customers"
    SUPPLIERS = "suppliers"
    COMPETITORS = "competitors"

    @classmethod
    def parse(cls, word: str) -> Relation:
        for relation in cls:
            if word.lower() in (relation.value, relation.noun):
                return relation
        raise InputError(f"Unknown relation {word!r}. Choose from {', '.join(cls)}.")

    @classmethod
    def of_type(cls, edge_type: str) -> Relation:
        """The relation that a known, negative or inferred edge type spells."""
        return list(cls)[POSITIVE_TYPES.index(edge_type.rpartition("_")[2])]

    @property
    def known(self) -> str:
        return _WORDS[self][0]

    @property
    def negative(self) -> str:
        return f"NOT_{self.known}"

    @property
    def inferred(self) -> str:
        return f"INFERRED_{self.known}"

    @property
    def inverse(self) -> Relation:
        """The same claim, seen from the target."""
        return Relation(_WORDS[self][1])

    @property
    def verb(self) -> str:
        return _WORDS[self][2]

    @property
    def noun(self) -> str:
        return self.value.removesuffix("s")


_WORDS = {
    Relation.CUSTOMERS: ("SUPPLIES", "suppliers", "supplies"),
    Relation.SUPPLIERS: ("CONSUMES", "customers", "buys from"),
    Relation.COMPETITORS: ("COMPETES", "competitors", "competes with"),
}

Claim = tuple[Relation, str, str]


def claim(relation: Relation, company: str, target: str) -> Claim:
    """One key for both spellings of a claim."""
    if relation is Relation.SUPPLIERS or (relation is Relation.COMPETITORS and target < company):
        return relation.inverse, target, company
    return relation, company, target


def mostly_inverse(stated: int, inverse: int) -> bool:
    """Whether under a tenth of a relation's claims are in its own spelling, so that inverses must stand in."""
    return stated * 10 < stated + inverse
