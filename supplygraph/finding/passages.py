"""This finds the passages of a description that could answer a phrase, and the company's role in each."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile
from typing import NamedTuple

from supplygraph.domain.prose import sentences, stems
from supplygraph.domain.values import Company

_ITEM = re.compile(r"[^,;:]+")
_LONGEST = 24  # words; an encoder's time grows with them
_SIDE_BY_SIDE, _ONLY_RELATED = 0.3, 0.75
_OFFERS = (
    r"(?<!in the )manufactur(ing|e) of|manufactur(es|er of|e and)|"
    r"produc(es|er of|tion of|tion and)|makes|makers? of|offers|provides|"
    r"provi(der|sion) of|suppl(ies|ier of)|sells|operates|designs|develops|engages in|involved in|speciali[sz]\w+ in|"
    r"products? (\w+ )?(includes?|comprises?|consists? of)|"
    # "Contractors for wiring" do wiring, and a "restaurant serving lunch" sells it.
    r"(contractors?|agency|practice|firm|studio|\w+(ician|ialist|ultant|ountant)s?) for|"
    r"(restaurant|cafe|bistro|pub|bar|inn|hotel|kitchen) serv(es|ing)"
)
_FOR_OTHERS = (
    r"serv(es|ing)|used? (in|for|by|to|as|on|with)|applications?|customers|clients|for|to(?! \w+ (and|the)\b)|"
    r"uses|using|utiliz\w+|made (of|from|with)|invests? in|insurance"
)
_ROLE = re.compile(rf"\b(?:(?P<offers>{_OFFERS})|{_FOR_OTHERS})\b", re.IGNORECASE)
_NEXT_PHRASE = re.compile(r"\b(?:and|or|for|to|in|at|on|of|that|which|with|used|under|through|primarily)\b")
_OF_CUSTOMERS = re.compile(r"\b(industr(y|ies)|markets|sectors?|applications|manufacturers|customers)\W*$")
_RESELLS = re.compile(
    r"\b(distribut(es|or|ion)|retail(s|er)?|trad(es|ing)|wholesal\w+|imports|leas(es|ing)|explor\w+|invest\w+)\b"
)
_MAKES = re.compile(r"\b(manufactur|produc(es|er|tion|ing)|makes|develops|operates|provides)")
# A phrase before one of these only says what it is for: `battery separator coating equipment`.
_ANOTHER_THING = frozenset(
    stems(
        "manufacturers makers producers industry markets sectors customers companies operators owners applications "
        "equipment machines machinery lines tools testing testers inspection software components parts accessories "
        "materials additives chemicals coatings projects finance insurance management"
    )
)


_SAME_THING = frozenset(
    stems("products services systems solutions business segment division worldwide internationally")
)


class DescriptionPassage(NamedTuple):
    sentence: str
    """This is the whole sentence, quoted exactly."""
    text: str
    """This is the list item, or the stretch of the sentence, that is compared with the phrase."""
    together: float
    """This is how much of the phrase `text` contains, where 1 means all its words, side by side."""
    around: float
    """This is how much of the phrase the whole sentence contains."""
    remoteness: float
    """It is 0 if the company offers the thing, and up to 1 if it only uses it or serves its makers."""
    opens: bool

    @property
    def offers(self) -> bool:
        return self.remoteness < _ONLY_RELATED


def passages(company: Company, weights: Mapping[str, float]) -> Iterator[DescriptionPassage]:
    """Yield the passages that match. `weights` gives each stem of the phrase a weight, and they sum to 1."""
    for number, sentence in enumerate(sentences(company.description)):
        said = sentence.replace(company.name, "It") if company.name else sentence
        around = _share(stems(said), weights)
        found = []
        for start, end in _items(said) if around or not number else ():
            text_stems = stems(text := said[start:end].strip())
            if share := _share(text_stems, weights):
                together = share * (1 - _SIDE_BY_SIDE + _SIDE_BY_SIDE * _closeness(text_stems, weights))
                remoteness = _remoteness(said, start, end, weights)
                found.append(DescriptionPassage(sentence, text, together, around, remoteness, not number))
        yield from found
        if not number:
            remoteness = max(found, key=lambda passage: passage.together).remoteness if found else 0
            yield DescriptionPassage(sentence, " ".join(said.split()[: 2 * _LONGEST]), 0, around, remoteness, True)


def _items(sentence: str) -> Iterator[tuple[int, int]]:
    for item in _ITEM.finditer(sentence):
        starts = [word.start() + item.start() for word in re.finditer(r"\S+", item[0])] + [item.end()]
        for first in range(0, max(len(starts) - 1 - _LONGEST // 2, 1), _LONGEST // 2):
            yield starts[first], starts[min(first + _LONGEST, len(starts) - 1)]


def _share(text_stems: list[str], weights: Mapping[str, float]) -> float:
    """Return the weight of the stems present, squared because part of a phrase usually means another thing."""
    return sum(weight for stem, weight in weights.items() if stem in text_stems) ** 2


def _closeness(text_stems: list[str], weights: Mapping[str, float]) -> float:
    """Return the share of the phrase's adjacent words that are at most two apart in the text."""
    near = {*pairwise(text_stems), *zip(text_stems, text_stems[2:], strict=False)}
    return sum(pair in near for pair in pairwise(weights)) / (len(weights) - 1) if len(weights) > 1 else 1


def _remoteness(sentence: str, start: int, end: int, weights: Mapping[str, float]) -> float:
    found = [
        (start + word.start(), stem) for word in re.finditer(r"\w+", sentence[start:end]) for stem in stems(word[0])
    ]
    hits = [place for place, (_, stem) in enumerate(found) if stem in weights]
    if not hits:
        return 0
    clause_start = sentence.rfind(";", 0, start) + 1
    before, after = sentence[clause_start : found[hits[0]][0]], sentence[end:].partition(";")[0]
    roles = list(_ROLE.finditer(before)) or [r for r in _ROLE.finditer(sentence[:start]) if r[0].startswith("serv")]
    if roles and not roles[-1]["offers"]:
        # A list of products may go on after one of them is said to be for something.
        return 1 if "," not in before[roles[-1].end() :] or roles[-1][0] not in ("for", "to") else 0.7
    if beyond := _beyond(sentence[found[hits[0]][0] : end], weights):
        return 0.4 if _ANOTHER_THING.isdisjoint(beyond) else 0.8
    if _OF_CUSTOMERS.search(after) and not _ROLE.search(after):
        return 0.5
    return 0.4 if _RESELLS.search(before) and not _MAKES.search(before) else 0


def _beyond(text: str, weights: Mapping[str, float]) -> list[str]:
    """Return the stems that follow the phrase, in the part of the text that matches it best."""
    parts = map(stems, _NEXT_PHRASE.split(re.sub(r"\(.*?\)", "", text)))
    text_stems = max(parts, key=lambda part: _share(part, weights))
    rest = takewhile(lambda stem: stem not in weights, reversed(text_stems))
    return [stem for stem in rest if stem not in _SAME_THING][-3:]
