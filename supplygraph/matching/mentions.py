"""This finds the companies that a description names, and the names that begin with the same uncommon word."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from supplygraph.domain.names import words
from supplygraph.domain.values import Company
from supplygraph.matching.spelling import spelling
from supplygraph.support.hashing import stable_hash

_CAPITALISED = re.compile(r"\b[A-Z0-9][\w&'\u2019-]*(?:(?: | & | of | and )[A-Z][\w&'\u2019-]*)*")
_PARTS = ("subsidiary", "partner", "division", "unit", "affiliate", "part")
_OWNED = re.compile(f"({'|'.join(_PARTS)}) of (the )?$", re.IGNORECASE)
_OF_ANY_GROUP = {"group", "holding", "state", "the", "companies", "and"}


def phrases_in(text: str) -> dict[int, bool]:
    """Map the hash of each phrase that could be a company's name to whether the text calls it the owner."""
    found: dict[int, bool] = {}
    for run in _CAPITALISED.finditer(text):
        start = run.start()
        owner = text.endswith(("of ", "of the "), 0, start) and bool(_OWNED.search(text[max(0, start - 25) : start]))
        for key in phrase_keys(run[0]):
            found[key] = owner or found.get(key, False)
    return found


@lru_cache(maxsize=2**14)
def owners_in(text: str) -> frozenset[int]:
    """Return the hashes of the phrases that a text calls the owner."""
    may_have_one = any(f"{word} of " in text.lower() for word in _PARTS)
    return frozenset(key for key, is_owner in phrases_in(text).items() if is_owner) if may_have_one else frozenset()


@lru_cache(maxsize=2**16)
def phrase_keys(run: str) -> set[int]:
    """Hash the names that some capitalised words may be: all of them, or those on either side of "and"."""
    phrases = (phrase.removeprefix("The ").removesuffix("'s") for phrase in {run, *run.split(" and ")})
    return {stable_hash(" ".join(_core(phrase))) for phrase in phrases}


@lru_cache(maxsize=2**16)
def name_keys(name: str, common: frozenset[str]) -> tuple[int, int, int]:
    """Hash the whole name, its first word if that is uncommon, and then its first two. A missing key is 0.

    A name of one word counts only if descriptions seldom use that word otherwise.
    """
    core = _core(name)
    uncommon = bool(core) and len(core[0]) > 1 and core[0] not in common
    distinct = len(core) > 1 or (uncommon and len(core[0]) > 2)
    whole, first, two = (stable_hash(" ".join(part)) for part in (core, core[:1], core[:2]))
    return whole if distinct else 0, first if uncommon else 0, two if uncommon and len(core) > 1 else 0


def common_words(companies: Sequence[Company]) -> list[str]:
    """Return the words that name no company alone: those often in lower case, and those as frequent as places."""
    sample = [companies[row] for row in range(0, len(companies), 1 + len(companies) // 20_000)]
    small = Counter(chain.from_iterable(set(re.findall(r"\b[a-z]+\b", c.description)) for c in sample))
    beyond_name = Counter(chain.from_iterable(set(words(c.description)) - set(words(c.name)) for c in sample))
    of_language = {word for word, number in small.items() if number >= max(2, beyond_name[word] / 3)}
    return sorted(of_language | {word for word, number in beyond_name.items() if number >= max(20, len(sample) / 60)})


def _core(name: str) -> tuple[str, ...]:
    return tuple(word for word in spelling(name).words if word not in _OF_ANY_GROUP)
