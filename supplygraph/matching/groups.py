"""This guesses from names and descriptions whether two companies belong to one group."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.matching.mentions import common_words, name_keys, owners_in
from supplygraph.matching.nameless import without_name
from supplygraph.matching.spelling import spelling


class GroupGuess:
    """A doubtful pair counts as one group here, since that only keeps a company off a list of replacements."""

    def __init__(self, sample: Callable[[], Sequence[Company]]) -> None:
        """`sample` gives companies that show which words are too common to mark a group. Few pairs need them."""
        self._sample = sample

    def said_to_be_one(self, a: Company, b: Company) -> bool:
        """Say whether the two have one name, or a description gives one as the other's owner, or both one owner."""
        of_a, of_b = owners_in(a.description), owners_in(b.description)
        owned = bool(of_a & of_b) or any(
            owners and self._is_among(company, owners) for company, owners in ((a, of_b), (b, of_a))
        )
        return owned or (spelling(a.name).key or a.id) == (spelling(b.name).key or b.id)

    def named_as_one(self, a: Company, b: Company) -> bool:
        """Say whether both names begin with the same uncommon word, which within one trade suggests a group."""
        if name_keys(a.name, frozenset())[1] != name_keys(b.name, frozenset())[1]:
            return False
        return bool(name_keys(a.name, self._common)[1]) and not _marks_no_group(a) and not _marks_no_group(b)

    def _is_among(self, company: Company, owners: frozenset[int]) -> bool:
        return name_keys(company.name, frozenset())[0] in owners and name_keys(company.name, self._common)[0] in owners

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(common_words(self._sample()))


def _marks_no_group(company: Company) -> bool:
    """Say whether a name begins with a word of its trade, as `Flour Direct`, or is only numbered, as `Vendor 12`."""
    name = spelling(company.name).words
    numbered = len(name) == 2 and (name[1].isdigit() or len(name[1]) == 1)
    return numbered or not set(stems(name[0])).isdisjoint(stems(without_name(company)))
