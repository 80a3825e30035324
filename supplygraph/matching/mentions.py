"""Which companies a description names, and which names begin with the same uncommon word."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from supplygraph.domain.names import words
from supplygraph.domain.values import Company
from supplygraph.matching.spelling import spelling

_CAPITALISED = re.compile(r"\b[A-Z0-9][\w&'\u2019-]*(?:(?: | & | of | and )[A-Z][\w&'\u2019-]*)*")
_OWNED = re.compile(r"(subsidiary|partner|division|unit|affiliate|part) of (the )?$", re.IGNORECASE)
_OF_ANY_GROUP = {"group", "holding", "holdings", "the", "companies", "and"}
_MOST_NAMESAKES = 3


class NameBook:
    """A name of one word counts only if descriptions seldom use that word otherwise."""

    def __init__(self, names: Sequence[str], common: frozenset[str]) -> None:
        self.words = [_core(name) for name in names]
        rows: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for row, own in enumerate(self.words):
            if len(own) > 1 or (own and len(own[0]) > 2 and own[0] not in common):
                rows[own].append(row)
        self._rows = {key: own for key, own in rows.items() if len(own) <= _MOST_NAMESAKES}
        self._openings = {key[0] for key in self._rows}
        self.families = [own[0] if own and len(own[0]) > 1 and own[0] not in common else "" for own in self.words]
        """Each name's first word, if that is uncommon."""

    def named_in(self, text: str) -> Iterator[tuple[int, bool]]:
        """The rows of the companies that a text names, and whether it names each as its owner."""
        for run in _CAPITALISED.finditer(text):
            for phrase in dict.fromkeys([run[0], *run[0].split(" and ")]):
                phrase = phrase.removeprefix("The ").removesuffix("'s")
                opening = phrase.partition(" ")[0].lower()
                if opening in self._openings or not opening.isalnum() or not opening.isascii():
                    for row in self._rows.get(_core(phrase), ()):
                        yield row, bool(_OWNED.search(text[max(0, run.start() - 25) : run.start()]))


def common_words(companies: Sequence[Company]) -> list[str]:
    """Words that name no company by themselves: those often written in lower case, and those as frequent as places."""
    sample = [companies[row] for row in range(0, len(companies), 1 + len(companies) // 20_000)]
    small = Counter(chain.from_iterable(set(re.findall(r"\b[a-z]+\b", c.description)) for c in sample))
    beyond_name = Counter(chain.from_iterable(set(words(c.description)) - set(words(c.name)) for c in sample))
    of_language = {word for word, number in small.items() if number >= max(2, beyond_name[word] / 3)}
    return sorted(of_language | {word for word, number in beyond_name.items() if number >= max(20, len(sample) / 60)})


def _core(name: str) -> tuple[str, ...]:
    return tuple(word for word in spelling(name).words if word not in _OF_ANY_GROUP)
