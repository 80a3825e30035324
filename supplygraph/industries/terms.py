"""This finds the everyday names of trades in a text, such as "midstream" or "grocers", which NAICS does not use."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from supplygraph.domain.names import words
from supplygraph.industries.tables import concordance, tables

_LONGEST = 5


def _singulars(text: str) -> tuple[str, ...]:
    """Take off only the plural, as a stemmer would make one word of "hospitals" and "hospitality"."""
    kept = (word for word in words(text) if word != "and")
    return tuple(f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s") for word in kept)


@cache
def _industries_of() -> dict[tuple[str, ...], list[int]]:
    return {
        _singulars(term): np.flatnonzero(tables().among(" ".join(prefixes))).tolist()
        for terms, prefixes in concordance("trade_terms").items()
        for term in terms.split("|")
    }


@cache
def _first_words() -> frozenset[str]:
    return frozenset(term[0] for term in _industries_of())


def trades_in(text: str) -> Iterator[list[int]]:
    """Yield the industries of each term in turn. The longest term wins, so "auto parts retailers" are only shops."""
    found, known, first, end = _singulars(text), _industries_of(), _first_words(), 0
    for start, word in enumerate(found):
        if start >= end and word in first:
            lengths = range(min(_LONGEST, len(found) - start), 0, -1)
            if length := next((n for n in lengths if found[start : start + n] in known), 0):
                end = start + length
                yield known[found[start:end]]


def named_industries(texts: Sequence[str], decay: float = 1.0) -> Any:
    """Return [text, industry], with 1 where the first term names it. Each later term counts `decay` times less."""
    columns, values, starts = [], [], [0]
    for text in texts:
        named: dict[int, float] = {}
        for place, industries in enumerate(trades_in(text)):
            for industry in industries:
                named.setdefault(industry, decay**place)
        columns += sorted(named)
        values += [named[industry] for industry in sorted(named)]
        starts.append(len(columns))
    cells = np.array(values, np.float32), np.array(columns, np.int32), np.array(starts, np.int32)
    return sparse.csr_array(cells, shape=(len(texts), len(tables().codes)))
