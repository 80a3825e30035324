"""Other ways to write a name: its initials, a part in brackets, a trading name, or its beginning alone.

None of these links a name by itself. Each only offers a company for a person to check.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from supplygraph.domain.names import words
from supplygraph.matching.spelling import spelling
from supplygraph.matching.vocabulary import OF_A_GROUP, SMALL_WORDS, vocabulary

INITIALS, OTHER_NAME, CUT_OFF, RELATIVE = "initials", "another of its names", "cut off", "a relative"
_BRACKETS = re.compile(r"\s*[(\[]\s*(?:(?:formerly|previously|was|t/a|aka|a\.k\.a\.)\s+)?([^()\[\]]*)(?:[)\]]|$)", re.I)
_TRADING_AS = re.compile(r"[\s,]+(?:t/as?|trading as|d/b/a|dba|doing business as|formerly|aka)\b\.?\s*", re.I)
_SHORTEST_CUT = 14
"""No system cuts names off at fewer letters than this."""
_MOST_SHARING = 3


class Variant(NamedTuple):
    id: str
    kind: str


def other_names(name: str) -> list[str]:
    """Return the names that a longer one holds, as `Acme Ltd t/a Bolt` and `Acme Bolt Works (ABW)` each hold two."""
    inside = [part for part in _BRACKETS.findall(name) if _is_a_name(part)]
    parts = _TRADING_AS.split(_BRACKETS.sub("", name) if inside else name)
    return [part.strip() for part in (*parts, *inside) if part.strip() and part != name]


def _is_a_name(in_brackets: str) -> bool:
    """Brackets more often hold a place, a trade or a legal form, as in `Acme (New Zealand) Ltd`."""
    parsed = spelling(in_brackets)
    is_a_form = any(spelling(f"Acme {in_brackets}{rest}").key == "acme" for rest in ("", " Ltd"))
    if len(parsed.key) < 3 or parsed.key in vocabulary().regions or is_a_form:
        return False
    return not all(map(vocabulary().is_ordinary, parsed.words))


def initials(name: str) -> set[str]:
    """Return the likely initials of a name of three words or more: with its small words and legal form, or without."""
    core = spelling(name).words
    main = [word for word in core if word not in SMALL_WORDS]
    every = (core, main, [*main, *words(name)[len(core) :][:1]]) if len(main) > 1 else ()
    return {"".join(word[0] for word in found) for found in every if len(found) > 2}


class Variants:
    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """`names` are pairs of an id and one of its names."""
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._parts: dict[str, set[str]] = defaultdict(set)
        self._initials: dict[str, set[str]] = defaultdict(set)
        letters = set()
        for id_, name in names:
            self._whole[spelling(name).key].add(id_)
            letters.add(("".join(words(name)), id_))
            for part in (parts := other_names(name)):
                self._parts[spelling(part).key].add(id_)
            for short in initials(parts[0] if parts else name):
                self._initials[short].add(id_)
        self._letters = sorted(letters)
        self._by_letters = dict(self._letters)

    def of(self, typed: str) -> list[Variant]:
        """Return the companies that a name may be a variant of, the likeliest kind first."""
        found: dict[str, Variant] = {}
        for kind, ids in self._candidates(typed):
            for id_ in sorted(ids) if len(ids) <= _MOST_SHARING else ():
                found.setdefault(id_, Variant(id_, kind))
        return list(found.values())

    def _candidates(self, typed: str) -> Iterator[tuple[str, set[str]]]:
        parsed, nothing, parts = spelling(typed), set[str](), other_names(typed)
        yield OTHER_NAME, self._parts.get(parsed.key, nothing)
        for key in (spelling(part).key for part in parts):
            yield OTHER_NAME, self._whole.get(key, nothing) | self._parts.get(key, nothing)
            yield INITIALS, self._initials.get(key, nothing)
        yield CUT_OFF, self._cut_off("".join(words(typed)))
        if not vocabulary().is_ordinary(parsed.key) or typed.isupper():
            yield INITIALS, self._initials.get(parsed.key, nothing)
        for short in sorted(initials(parts[0] if parts else typed)):
            yield INITIALS, nothing if vocabulary().is_ordinary(short) else self._whole.get(short, nothing)
        if stem := _without_place(parsed.words):
            yield RELATIVE, self._whole.get(stem) or self._initials.get(stem, nothing)

    def _cut_off(self, letters: str) -> set[str]:
        """Return the companies whose names begin with these letters, and those whose names are their beginning."""
        start = bisect_left(self._letters, (letters, ""))
        longer = self._letters[start : start + _MOST_SHARING + 1] if len(letters) >= _SHORTEST_CUT else []
        shorter = (self._by_letters.get(letters[:length]) for length in range(_SHORTEST_CUT, len(letters)))
        return {id_ for name, id_ in longer if name.startswith(letters)} | set(filter(None, shorter))


def _without_place(name: tuple[str, ...]) -> str:
    """Return the key of a name like `IBM United Kingdom` without its place, or "" if it ends in none."""
    for length in (3, 2, 1):
        stem, ending = name[:-length], "".join(word for word in name[-length:] if word not in OF_A_GROUP)
        if stem and ending in vocabulary().regions:
            return "".join(stem)
    return ""
