"""Fuzzy name matching suggests candidates for a person to choose among. It never links a name by itself."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz

from supplygraph.matching.spelling import spelling
from supplygraph.support.context import check_cancelled

WORTH_SUGGESTING = 0.25
_BLOCK = 200
_FORM_WEIGHT = 0.02  # enough to part `Acme Inc` from `Acme GmbH`, and no more


class NameSimilarity:
    """Compares names by the cosine of their TF-IDF character trigrams."""

    def __init__(self, names: Sequence[str]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._spellings = [spelling(name) for name in names]
        self._trigrams = TfidfVectorizer(analyzer=_trigrams, dtype=np.float32, norm=None)
        # One extra name keeps the vocabulary from being empty, which the vectoriser refuses.
        counts = self._trigrams.fit_transform([*(parsed.words for parsed in self._spellings), ("placeholder",)])[:-1]
        self._lengths = np.sqrt(np.asarray(counts.multiply(counts).sum(axis=1))).ravel().clip(1e-9)
        self._by_trigram = counts.multiply(1 / self._lengths[:, None]).T.tocsr()
        self._rarest = float(self._trigrams.idf_.max())

    def nearest(self, typed: Sequence[str], count: int) -> Iterator[list[tuple[int, float]]]:
        """Yield, for each typed name, the positions and scores of the most similar names, best first."""
        vocabulary = self._trigrams.vocabulary_
        for start in range(0, len(typed), _BLOCK):
            check_cancelled()
            asked = [spelling(name) for name in typed[start : start + _BLOCK]]
            counts = self._trigrams.transform([parsed.words for parsed in asked])
            # A trigram that no name has still makes the typed one different from all of them.
            unseen = np.array(
                [sum(trigram not in vocabulary for trigram in _trigrams(parsed.words)) for parsed in asked]
            )
            lengths = np.sqrt(np.asarray(counts.multiply(counts).sum(axis=1)).ravel() + unseen * self._rarest**2)
            table = counts @ self._by_trigram
            for parsed, length, first, last in zip(asked, lengths, table.indptr, table.indptr[1:], strict=False):
                cosines, places = table.data[first:last] / length, table.indices[first:last]
                best = np.argpartition(-cosines, 2 * count)[: 2 * count] if len(cosines) > 2 * count else slice(None)
                scored = [
                    (place, min(cosine, 1) - (0 if parsed.agrees_with(self._spellings[place].forms) else _FORM_WEIGHT))
                    for place, cosine in zip(places[best].tolist(), cosines[best].tolist(), strict=True)
                ]
                yield sorted(((p, round(s, 3)) for p, s in scored), key=lambda hit: (-hit[1], hit[0]))[:count]


def look_alike(a: str, b: str) -> bool:
    """Return whether two names given for one id could belong to one company."""
    if a == b:
        return True
    first, second = spelling(a), spelling(b)
    short, long = sorted((first, second), key=lambda parsed: len(parsed.key))
    initials = "".join(word[0] for word in long.words)
    return first.words[:1] == second.words[:1] or short.key == initials or fuzz.partial_ratio(short.key, long.key) >= 80


def nearest_names(typed: str, names: Iterable[str], count: int = 3) -> list[str]:
    """Return "did you mean" suggestions, for names of things other than companies."""
    names = list(names)
    (found,) = NameSimilarity(names).nearest([typed], count)
    return [names[place] for place, score in found if score >= WORTH_SUGGESTING / 2]


def _trigrams(words: Sequence[str]) -> list[str]:
    """Return the trigrams and some prefixes. The start counts extra, as names mostly vary at the end."""
    text = f" {' '.join(words)} "
    return [text[start : start + 3] for start in range(len(text) - 2)] + [f"^{text[1:n]}" for n in (2, 3, 5) if words]
