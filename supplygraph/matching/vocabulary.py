"""The words of a name that say little about which company it is: ordinary words, places and surnames."""

from __future__ import annotations

import gzip
import json
import re
from functools import cache
from importlib import resources
from typing import NamedTuple

OF_A_GROUP = frozenset(["group", "groupe", "gruppe", "grupo", "holding", "holdings", "international"])
"""A name may have these or lack them, and still be of the same group."""
SMALL_WORDS = frozenset(["and", "of", "the", "for", "de", "la", "in", "on", "et", "und"])


_NUMBER = re.compile(r"\d+(st|nd|rd|th)?")


class Vocabulary(NamedTuple):
    common: frozenset[str]
    places: frozenset[str]
    surnames: frozenset[str]
    regions: frozenset[str]
    """These are countries and parts of the world, with no spaces in their names."""

    def is_ordinary(self, word: str) -> bool:
        return word in self.common or word in self.places or bool(_NUMBER.fullmatch(word))

    def is_coined(self, word: str) -> bool:
        """Say whether a word is long enough, and unusual enough, to have been made up for one company."""
        return len(word) > 3 and not self.is_ordinary(word) and word not in self.surnames


@cache
def vocabulary() -> Vocabulary:
    lists = json.loads(gzip.decompress(resources.files(__package__).joinpath("data", "words.json.gz").read_bytes()))
    return Vocabulary(*(frozenset(lists[kind].split()) for kind in Vocabulary._fields))
