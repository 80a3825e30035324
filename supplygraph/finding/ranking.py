"""The search picks a few hundred candidates by words and vectors, then ranks each by its best passage."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.finding.passages import DescriptionPassage, passages
from supplygraph.finding.words import Array, Words
from supplygraph.industries.thesaurus import trade_overlap, trade_terms

_CANDIDATES, _EMBEDDED, _EACH = 300, 90, 2
_MEANING, _WHOLE, _TOGETHER, _AROUND, _OPENS, _REMOTE = 0.35, 0.55, 0.3, 0.15, 0.03, 0.3
_FEEDBACK, _OTHER_WORDS, _NEARLY_ALL = 12, 3, 0.65
_EXPANSION_PENALTY = 0.2
_TERMS, _NEAREST, _LEAST_SYNONYM, _TERM_PENALTY = 2, 5, 0.55, 0.15
_PARAPHRASE = 0.7
"""Where few descriptions have the phrase's words, the cosines and the NAICS overlap each gain this weight."""
_LEAST_NEARNESS, _SHARE_OF_BEST, _OVERLAP = 0.38, 0.65, 0.4
"""A match without the phrase's words must be this near, and have this share of the best match's nearness."""


class PassageMatch(NamedTuple):
    row: int
    score: float
    passage: DescriptionPassage
    literal: bool
    """This is true if the passage has nearly all the words of the phrase."""
    has_words: bool
    """This is true if its sentence has them all, even if far apart."""
    meaning: float
    """This is the cosine of the passage and the phrase."""
    nearness: float
    """This is the mean of the passage's and the description's cosines, adjusted by their NAICS overlap."""


class Matches(NamedTuple):
    offering: list[PassageMatch]
    using: int
    """This many other companies have the phrase, but only as something that they use or whose makers they serve."""


class Finder:
    def __init__(
        self,
        companies: Sequence[Company],
        vectors: Array,
        words: Words,
        embed: Callable[[list[str]], Array],
        *,
        use_naics: bool = True,
    ) -> None:
        """`use_naics` needs the default encoder, whose vectors the NAICS index has."""
        self._companies, self._vectors, self._words = companies, vectors, words
        self._embed, self._use_naics = embed, use_naics

    def find(self, phrase: str, allowed: Array, top: int) -> Matches:
        """Return the companies that offer the thing, best first. There may be fewer than `top`, or none."""
        (vector,) = self._embed([phrase])
        wanted = list(dict.fromkeys(stems(phrase)))
        hits = self._search(wanted, vector, allowed, top)
        users = {hit.row for hit in hits if hit.literal} - {hit.row for hit in hits if hit.passage.offers}
        if sum(hit.literal for hit in _offering(hits)[:_FEEDBACK]) < _FEEDBACK / 3:
            # A term of the index helps only if it is nearer to the phrase than the descriptions' own words are.
            nearest = sorted((hit.meaning for hit in _offering(hits)), reverse=True)[:_NEAREST][-1:]
            terms = self._synonyms(vector, max([_LEAST_SYNONYM, *nearest]))
            hits = self._in_other_words(wanted, terms, vector, allowed, top)
        found = [hit for hit in _offering(hits) if hit.row not in users]
        least = max(_LEAST_NEARNESS, _SHARE_OF_BEST * max((hit.nearness for hit in found), default=0))
        near = (hit for hit in found if hit.literal or hit.nearness >= (_LEAST_NEARNESS if hit.has_words else least))
        return Matches(list(near)[:top], len(users))

    def _in_other_words(
        self, wanted: list[str], terms: list[str], vector: Array, allowed: Array, top: int
    ) -> list[PassageMatch]:
        """Search again with the trade's own terms, and then with the words that the best matches share."""
        hits = self._search(wanted, vector, allowed, top, _PARAPHRASE)
        for term in terms:
            others = self._search(list(dict.fromkeys(stems(term))), vector, allowed, top, _PARAPHRASE)
            hits += _lowered(others, _TERM_PENALTY)
        if set(usual := self._usual_words(_offering(hits)[:_FEEDBACK])) - set(wanted):
            hits += _lowered(self._search(usual, vector, allowed, top, _PARAPHRASE), _EXPANSION_PENALTY)
        return [hit._replace(score=round(hit.score / (1 + 2 * _PARAPHRASE), 4)) for hit in hits]

    def _synonyms(self, vector: Array, least: float) -> list[str]:
        terms = trade_terms(vector) if self._use_naics else []
        cosines = self._embed(terms) @ vector if terms else np.zeros(0)
        return [terms[place] for place in _highest(cosines, cosines >= least, _TERMS)]

    def _usual_words(self, hits: list[PassageMatch]) -> list[str]:
        seen = Counter(stem for hit in hits for stem in dict.fromkeys(stems(hit.passage.text)))
        usual = [stem for stem, number in seen.items() if number >= 3]
        distinctive = sorted(usual, key=lambda stem: -seen[stem] * self._words.rarity(stem))[:_OTHER_WORDS]
        return [stem for stem in usual if stem in distinctive]

    def _search(
        self, wanted: list[str], vector: Array, allowed: Array, top: int, more_meaning: float = 0.0
    ) -> list[PassageMatch]:
        # Even a common word of the phrase matters, so rarity counts only by its root.
        rarities = {stem: self._words.rarity(stem) ** 0.5 for stem in wanted}
        weights = {stem: rarity / sum(rarities.values()) for stem, rarity in rarities.items()}
        whole, of_whole = self._vectors @ vector, _WHOLE + more_meaning
        by_words = self._words.coverage(wanted) + whole / 2
        read = {*_highest(by_words, allowed, _CANDIDATES + top), *_highest(whole, allowed, _CANDIDATES // 5 + top)}
        guesses = []
        for row in sorted(read):
            best = sorted(passages(self._companies[row], weights), key=_by_words, reverse=True)[:_EACH]
            guesses += [(_by_words(passage) + of_whole * float(whole[row]), row, passage) for passage in best]
        chosen = sorted(guesses, key=lambda guess: -guess[0])[: _EMBEDDED + _EACH * top]
        if not chosen:
            return []
        embedded = self._embed([passage.text for *_, passage in chosen])
        meanings, overlaps = embedded @ vector, np.full(len(chosen), 0.5)
        if self._use_naics:
            overlaps = trade_overlap(vector, embedded + self._vectors[[row for _, row, _ in chosen]])
        return [
            PassageMatch(
                row,
                round(score + (_MEANING + more_meaning) * meaning + more_meaning * overlap, 4),
                passage,
                passage.together > _NEARLY_ALL,
                passage.around > _NEARLY_ALL,
                meaning,
                (meaning + float(whole[row])) / 2 + _OVERLAP * (overlap - 0.5),
            )
            for (score, row, passage), meaning, overlap in zip(
                chosen, meanings.tolist(), overlaps.tolist(), strict=True
            )
        ]


def _offering(hits: list[PassageMatch]) -> list[PassageMatch]:
    """Return each company's best passage among those in which it offers the thing, best first."""
    best = {hit.row: hit for hit in sorted(hits, key=lambda hit: hit.score) if hit.passage.offers}
    return sorted(best.values(), key=lambda hit: (-hit.score, hit.row))


def _lowered(hits: list[PassageMatch], penalty: float) -> list[PassageMatch]:
    """Mark down the matches of other words than the user's. They must be near in meaning too."""
    return [hit._replace(score=round(hit.score - penalty, 4), literal=False, has_words=False) for hit in hits]


def _by_words(passage: DescriptionPassage) -> float:
    fit = _TOGETHER * passage.together + _AROUND * passage.around
    return fit + (_OPENS if passage.opens else 0) - _REMOTE * passage.remoteness


def _highest(scores: Array, allowed: Array, count: int) -> list[int]:
    rows = np.flatnonzero(allowed)
    return list(map(int, rows[np.argsort(-scores[rows], kind="stable")[:count]]))
