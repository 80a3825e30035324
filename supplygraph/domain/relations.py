"""Each relation is declared once, here. Edge types, choices, a file's words and the Browser's style derive from it."""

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


class Declaration(NamedTuple):
    known: str
    """The type of its known edges."""
    inverse: str
    """The relation that is the same claim, seen from the target."""
    verb: str
    phrases: str
    """A pattern for what files write between a company and its target."""
    nouns: tuple[str, ...]
    """What files call the target."""
    colour: str


class Relation(StrEnum):
    """What a target is to the company asked about: `customers`, `suppliers` or `competitors`."""

    declared: Declaration

    CUSTOMERS = (
        "customers",
        Declaration(
            known="SUPPLIES",
            inverse="suppliers",
            verb="supplies",
            phrases="supplies|supply|supplies to|sells|sells to|supplier (of|to)|vendor (of|to)|has (customer|client)",
            nouns=("customer", "buyer", "client", "consumer"),
            colour="#f08c00",
        ),
    )
    SUPPLIERS = (
        "suppliers",
        Declaration(
            known="CONSUMES",
            inverse="customers",
            verb="buys from",
            phrases="consumes|buys|buys from|purchases from|sources from|supplied by|(customer|client) of|has supplier",
            nouns=("supplier", "seller", "vendor"),
            colour="#2f9e44",
        ),
    )
    COMPETITORS = (
        "competitors",
        Declaration(
            known="COMPETES",
            inverse="competitors",
            verb="competes with",
            phrases="competes?( with)?|(competitor|rival)s? of|competition",
            nouns=("competitor", "rival"),
            colour="#b45fdb",
        ),
    )

    def __new__(cls, value: str, declared: Declaration) -> Relation:
        member = str.__new__(cls, value)
        member._value_, member.declared = value, declared
        return member

    @classmethod
    def parse(cls, word: str) -> Relation:
        for relation in cls:
            if str(word).lower() in (relation.value, relation.noun):
                return relation
        raise InputError(f"Unknown relation {word!r}. Choose from {', '.join(cls)}.")

    @classmethod
    def of_type(cls, edge_type: str) -> Relation:
        """The relation that a known, negative or inferred edge type spells."""
        if edge_type not in _OF_TYPE:
            raise ValueError(f"{edge_type!r} spells no relation")
        return _OF_TYPE[edge_type]

    @property
    def known(self) -> str:
        return self.declared.known

    @property
    def negative(self) -> str:
        return f"NOT_{self.known}"

    @property
    def inferred(self) -> str:
        return f"INFERRED_{self.known}"

    @property
    def inverse(self) -> Relation:
        """The same claim, seen from the target."""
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


_INVERSE = {relation: Relation.parse(relation.declared.inverse) for relation in Relation}
_OF_TYPE = {name: r for r in Relation for name in (r.known, r.negative, r.inferred)}
_SECOND_SPELLINGS = {r for place, r in enumerate(Relation) if r.inverse in list(Relation)[:place]}

UNRELATED = "UNRELATED"
POSITIVE_TYPES = tuple(relation.known for relation in Relation)
NEGATIVE_TYPES = (*(relation.negative for relation in Relation), UNRELATED)
KNOWN_TYPES = (*POSITIVE_TYPES, *NEGATIVE_TYPES)
INFERRED_TYPES = tuple(relation.inferred for relation in Relation)

Claim = tuple[Relation, str, str]


def claim(relation: Relation, company: str, target: str) -> Claim:
    """One key for both spellings of a claim."""
    if relation in _SECOND_SPELLINGS or (target < company and relation.symmetric):
        return relation.inverse, target, company
    return relation, company, target


def mostly_inverse(stated: int, inverse: int) -> bool:
    """Whether under a tenth of a relation's claims are in its own spelling, so that inverses must stand in."""
    return stated * 10 < stated + inverse
