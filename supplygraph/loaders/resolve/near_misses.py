"""A near miss is a pair of names that were kept apart, but may be one company, such as a name and its initials."""

import re
from collections.abc import Collection, Iterable

from rapidfuzz import fuzz

from supplygraph.matching.spelling import Spelling, spelling
from supplygraph.matching.variants import RELATIVE, Variants
from supplygraph.support.context import check_cancelled

_NEIGHBOURS, _LEAST_SIMILARITY = 4, 88


def near_misses(new: Collection[str], names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the near misses that have a `new` name, the closest first. Namesakes are not among them.

    A slip leaves either the beginning or the end of a name as it was. So each name is compared only with its
    neighbours in alphabetical order, forwards and backwards, which is quick for any number of names.
    """
    spelled = {name: spelling(name) for name in names if any(map(str.isalpha, name))}
    keys, scores = {name: parsed.key for name, parsed in spelled.items()}, {}
    for direction in (1, -1):
        in_order = sorted(keys, key=lambda name: (keys[name][::direction], name))
        for index, name in enumerate(in_order):
            check_cancelled()
            for other in in_order[index + 1 : index + 1 + _NEIGHBOURS]:
                if (name in new or other in new) and keys[name] != keys[other]:
                    score = fuzz.ratio(keys[name], keys[other])
                    is_slip = score >= _LEAST_SIMILARITY and _digits(name) == _digits(other)
                    if is_slip or _is_cut_short(spelled[name], spelled[other]):
                        scores[min(name, other), max(name, other)] = score
    variants = Variants((name, name) for name in spelled)
    for name in spelled.keys() & new:
        for other, kind in variants.of(name):
            if kind != RELATIVE and keys[name] != keys[other]:
                scores.setdefault((min(name, other), max(name, other)), _LEAST_SIMILARITY)
    return sorted(scores, key=lambda pair: (-scores[pair], pair))


def _digits(name: str) -> list[str]:
    return re.findall(r"\d", name)


def _is_cut_short(short: Spelling, long: Spelling) -> bool:
    """Say whether one name is another without its last word, as `Dune Hotel` is of `Dune Hotel Group`."""
    return len(short.words) > 1 and long.words[:-1] == short.words
