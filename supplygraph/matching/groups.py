"""This guesses from names and descriptions whether two companies belong to one group, as `same_group` does."""

from collections.abc import Sequence
from typing import NamedTuple

from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.matching.mentions import common_words, name_keys, phrases_in
from supplygraph.matching.nameless import without_name
from supplygraph.matching.spelling import spelling


class _Marks(NamedTuple):
    spelled: str
    name: int
    first_word: int
    """This and `name` are hashes, and are 0 where they would not tell one company from another."""
    owners: frozenset[int]


class GroupGuess:
    def __init__(self, sample: Sequence[Company]) -> None:
        """`sample` shows which words are too common to mark a group."""
        self._common = frozenset(common_words(sample))
        self._marks: dict[str, _Marks] = {}

    def said_to_be_one(self, a: Company, b: Company) -> bool:
        """Say whether the two have one name, or a description gives one as the other's owner, or both one owner."""
        first, second = self._marks_of(a), self._marks_of(b)
        owned = first.name in second.owners or second.name in first.owners or bool(first.owners & second.owners)
        return owned or first.spelled == second.spelled

    def named_as_one(self, a: Company, b: Company) -> bool:
        """Say whether both names begin with the same uncommon word, which within one trade suggests a group."""
        return self._marks_of(a).first_word == self._marks_of(b).first_word != 0

    def _marks_of(self, company: Company) -> _Marks:
        if company.id not in self._marks:
            parsed = spelling(company.name)
            name, first_word, _ = name_keys(company.name, self._common)
            if first_word and _marks_no_group(parsed.words, company):
                first_word = 0
            owners = frozenset(key for key, is_owner in phrases_in(company.description).items() if is_owner)
            self._marks[company.id] = _Marks(parsed.key or company.id, name, first_word, owners)
        return self._marks[company.id]


def _marks_no_group(name: Sequence[str], company: Company) -> bool:
    """Say whether a name begins with a word of its trade, as `Flour Direct`, or is only numbered, as `Vendor 12`."""
    numbered = len(name) == 2 and (name[1].isdigit() or len(name[1]) == 1)
    return numbered or not set(stems(name[0])).isdisjoint(stems(without_name(company)))
