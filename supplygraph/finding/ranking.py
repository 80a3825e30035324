"""The search picks a few hundred candidates by words and vectors, then ranks each by its best passage."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.finding.passages import DescriptionPassage, passages
from supplygraph.finding.words import Array, Words

_CANDIDATES, _EMBEDDED, _EACH = 300, 90, 2
_MEANING, _WHOLE, _TOGETHER, _AROUND, _OPENS, _REMOTE = 0.35, 0.55, 0.3, 0.15, 0.03, 0.3
_FEEDBACK, _OTHER_WORDS, _NEARLY_ALL = 12, 3, 0.65
_LEAST_MEANING, _EXPANSION_PENALTY = 0.35, 0.2


class PassageMatch(NamedTuple):
    row: int
    score: float
    passage: DescriptionPassage


class Finder:
    def __init__(
        self, companies: Sequence[Company], vectors: Array, words: Words, embed: Callable[[list[str]], Array]
    ) -> None:
        self._companies, self._vectors, self._words, self._embed = companies, vectors, words, embed

    def find(self, phrase: str, allowed: Array, top: int) -> list[PassageMatch]:
        """Return matches, best first. A company with none of the words and nothing near in meaning is left out."""
        (vector,) = self._embed([phrase])
        wanted, whole = list(dict.fromkeys(stems(phrase))), self._vectors @ vector
        hits = self._search(wanted, vector, whole, allowed, top)
        if sum(hit.passage.together > _NEARLY_ALL for hit in hits[:_FEEDBACK]) < _FEEDBACK / 3:
            # Few descriptions use the phrase's words, so expand the query with the words of the best matches.
            expansion = self._usual_words(hits[:_FEEDBACK])
            if set(expansion) - set(wanted):
                others = self._search(expansion, vector, whole, allowed, top)
                hits += [hit._replace(score=round(hit.score - _EXPANSION_PENALTY, 4)) for hit in others]
        best = {hit.row: hit for hit in sorted(hits, key=lambda hit: hit.score)}
        return sorted(best.values(), key=lambda hit: (-hit.score, hit.row))[:top]

    def _usual_words(self, hits: list[PassageMatch]) -> list[str]:
        seen = Counter(stem for hit in hits for stem in dict.fromkeys(stems(hit.passage.text)))
        usual = [stem for stem, number in seen.items() if number >= 3]
        distinctive = sorted(usual, key=lambda stem: -seen[stem] * self._words.rarity(stem))[:_OTHER_WORDS]
        return [stem for stem in usual if stem in distinctive]

    def _search(self, wanted: list[str], vector: Array, whole: Array, allowed: Array, top: int) -> list[PassageMatch]:
        # Even a common word of the phrase matters, so rarity counts only by its root.
        rarities = {stem: self._words.rarity(stem) ** 0.5 for stem in wanted}
        weights = {stem: rarity / sum(rarities.values()) for stem, rarity in rarities.items()}
        by_words = self._words.coverage(wanted) + whole / 2
        read = {*_highest(by_words, allowed, _CANDIDATES + top), *_highest(whole, allowed, _CANDIDATES // 5 + top)}
        guesses = []
        for row in sorted(read):
            best = sorted(passages(self._companies[row], weights), key=_by_words, reverse=True)[:_EACH]
            guesses += [PassageMatch(row, _by_words(passage) + _WHOLE * float(whole[row]), passage) for passage in best]
        chosen = sorted(guesses, key=lambda hit: -hit.score)[: _EMBEDDED + _EACH * top]
        if not chosen:
            return []
        meanings = (self._embed([hit.passage.text for hit in chosen]) @ vector).tolist()
        return [
            hit._replace(score=round(hit.score + _MEANING * meaning, 4))
            for hit, meaning in zip(chosen, meanings, strict=True)
            if hit.passage.around > _NEARLY_ALL or meaning >= _LEAST_MEANING
        ]


def _by_words(passage: DescriptionPassage) -> float:
    fit = _TOGETHER * passage.together + _AROUND * passage.around
    return fit + (_OPENS if passage.opens else 0) - _REMOTE * passage.remoteness


def _highest(scores: Array, allowed: Array, count: int) -> list[int]:
    rows = np.flatnonzero(allowed)
    return list(map(int, rows[np.argsort(-scores[rows], kind="stable")[:count]]))
