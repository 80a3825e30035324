"""A family is some companies whose names suggest one group, such as `Capita Resourcing` and `Capita Symonds`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from supplygraph.domain.placeholders import is_placeholder
from supplygraph.matching.spelling import spelling
from supplygraph.matching.variants import other_names
from supplygraph.matching.vocabulary import OF_A_GROUP, SMALL_WORDS, vocabulary

_WITH_A_HEAD, _LARGEST = 3, 60
_USED_BY_OTHERS = 3

Words = tuple[str, ...]


class Family(NamedTuple):
    stem: str
    """All the names begin with these words."""
    head: str
    """This is the id of the likeliest parent. If none `has_head`, the member with the plainest name stands for it."""
    others: list[str]
    has_head: bool


def families(names: Mapping[str, str], common: Collection[str] = ()) -> Iterator[Family]:
    """Yield the families among these companies. `common` are further words that mark no group.

    A coined first word is enough. Initials or a surname also need a member that is called just that, and an ordinary
    word or a place needs a second word.
    """
    named = {id_: found for id_, name in sorted(names.items()) if (found := _words(name)) and not is_placeholder(name)}
    by_first: dict[str, list[str]] = defaultdict(list)
    leaders_of: dict[str, set[str]] = defaultdict(set)
    for id_, name in named.items():
        by_first[name[0]].append(id_)
        for word in name[1:]:
            leaders_of[word].add(name[0])
    known = vocabulary()
    for first, ids in by_first.items():
        if len(ids) < 2:
            continue
        # A word that stands inside many other names is a word of the trade, or a place that no list has.
        is_plain = (
            known.is_ordinary(first)
            or first in common
            or len(leaders_of[first] - {first}) >= max(_USED_BY_OTHERS, len(ids) / 2)
        )
        has_head = any(_is_head(named[id_], 1) for id_ in ids)
        least = 2 if first not in known.surnames and len(first) > 2 else _WITH_A_HEAD
        if not is_plain and len(ids) <= _LARGEST and (known.is_coined(first) or (has_head and len(ids) >= least)):
            yield _family(ids, named, names, 1)
        else:
            yield from _of_two_words(ids, named, names)


def _of_two_words(ids: list[str], named: Mapping[str, Words], names: Mapping[str, str]) -> Iterator[Family]:
    by_stem: dict[Words, list[str]] = defaultdict(list)
    for id_ in ids:
        by_stem[named[id_][:2]].append(id_)
    known = vocabulary()
    for stem, members in by_stem.items():
        if len(stem) < 2 or not 2 <= len(members) <= _LARGEST or min(map(len, stem)) < 2 or stem[1] in SMALL_WORDS:
            continue
        unusual = [word for word in stem if not known.is_ordinary(word)]
        has_head = any(_is_head(named[id_], 2) for id_ in members)
        is_a_place = "".join(stem) in known.regions or known.places.issuperset(stem) or stem[1] in OF_A_GROUP
        if len(unusual) == 2 or any(map(known.is_coined, stem[1:])) or (has_head and not is_a_place):
            yield _family(members, named, names, 2)


def _family(ids: list[str], named: Mapping[str, Words], names: Mapping[str, str], length: int) -> Family:
    def plainest(id_: str) -> tuple[object, ...]:
        name, is_public = named[id_], "plc" in spelling(names[id_]).forms
        is_holding = not OF_A_GROUP.isdisjoint(name)
        return not _is_head(name, length), not is_public, not is_holding, len(name), len(names[id_]), id_

    head, *others = sorted(ids, key=plainest)
    return Family(" ".join(named[head][:length]), head, sorted(others), _is_head(named[head], length))


def _is_head(name: Words, length: int) -> bool:
    """Say whether a name has nothing after its stem but a word such as Group, or a country."""
    rest = "".join(word for word in name[length:] if word not in OF_A_GROUP)
    return not rest or rest in vocabulary().regions


def _words(name: str) -> Words:
    return spelling(next(iter(other_names(name)), name)).words
