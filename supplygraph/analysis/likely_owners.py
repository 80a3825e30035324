"""Guessing who owns whom, from descriptions and from names. A guess counts in no figure until it is accepted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from supplygraph.analysis.groups import Groups
from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.values import Company, KnownEdge
from supplygraph.matching.directory import Directory
from supplygraph.matching.families import families
from supplygraph.matching.mentions import common_words
from supplygraph.reading.owners import owner_named

BY_DESCRIPTION, BY_NAME = "description", "name"
_CONFIDENCE = {BY_DESCRIPTION: 0.9, BY_NAME: 0.7}
"""These only put a quote before a likeness of names. They are no probabilities."""


class LikelyOwner(NamedTuple):
    owner: str
    owned: str
    confidence: float
    evidence: str
    """This is `description`, `name` or `read`."""
    reason: str
    quote: str = ""


def guesses(companies: Sequence[Company]) -> list[LikelyOwner]:
    """Return every guess, whatever is known already. A company's own description outranks its name."""
    names = {company.id: company.name for company in companies}
    described = list(_from_descriptions(companies))
    has_owner = {guess.owned for guess in described}
    return described + [guess for guess in _from_names(names, common_words(companies)) if guess.owned not in has_owner]


def still_open(every: Iterable[LikelyOwner], known: Sequence[KnownEdge]) -> list[LikelyOwner]:
    """Leave out the guesses that are settled, or that known groups answer. Of two on one pair, the first stays."""
    groups, settled = Groups(known), {frozenset(edge.key[:2]) for edge in known}
    found = []
    for guess in every:
        pair, is_placed = frozenset(guess[:2]), guess.evidence == BY_NAME and guess.owned in groups.parent
        if pair not in settled and not is_placed and groups.top(guess.owner) != groups.top(guess.owned):
            settled.add(pair)
            found.append(guess)
    return found


def _from_descriptions(companies: Sequence[Company]) -> Iterator[LikelyOwner]:
    said = [(company, owner) for company in companies if (owner := owner_named(company))]
    directory = Directory()
    for company in companies if said else ():
        directory.add(company.id, company.name, listed(company.properties.get(ALIASES)))
    for company, (name, quote) in said:
        found = (directory.called(name) or directory.spelled(name.removesuffix("."))) - {company.id}
        # Several are listings of one company, or namesakes. Only a person can tell which.
        if len({directory.names[id_] for id_ in found}) == 1 and directory.names[min(found)] != company.name:
            reason = f"Its description says: “{quote}”"
            yield LikelyOwner(min(found), company.id, _CONFIDENCE[BY_DESCRIPTION], BY_DESCRIPTION, reason, quote)


def _from_names(names: dict[str, str], common: Sequence[str]) -> Iterator[LikelyOwner]:
    for stem, head, others, has_head in families(names, frozenset(common)):
        reason = f"Both names begin with “{stem.title()}”"
        reason += "" if has_head else f". No parent of that name is in the graph, so {names[head]} stands for it"
        yield from (LikelyOwner(head, owned, _CONFIDENCE[BY_NAME], BY_NAME, reason) for owned in others)
