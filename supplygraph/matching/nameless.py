"""A description without the company's name says what it does, and nothing of what it is called."""

import re

from supplygraph.domain.names import fold, words
from supplygraph.domain.prose import sentences
from supplygraph.domain.values import Company
from supplygraph.matching.spelling import spelling

_WORD = re.compile(r"[^\W_]+")
_HISTORY = re.compile(
    r"\b(formerly known as|changed its name|(was|were) (founded|incorporated|formed|established) in|"
    r"is (headquartered|based) in [A-Z])[^\n]*"
)
_OPENING = 3
"""The first sentence counts this many times more, as later ones list customers and places."""


def without_name(company: Company) -> str:
    """Return the description without the name, whole or shortened, and without former names and the founding.

    A word of the name stays where it is used as a word: "Spirit Airlines provides airline services" keeps "airline".
    """
    text = company.description
    if company.name[:1].isupper() and " " in company.name:
        text = text.replace(f"{company.name} ", "")
    text = " ".join(_HISTORY.sub("", sentence) for sentence in sentences(text))
    return _without_short_names(text, company.name).lstrip(" .,")


def _without_short_names(text: str, full_name: str) -> str:
    """Take out the name's first word where it has a capital, and any more of the name that follows it."""
    name, folded_text = words(full_name), fold(text)
    first = {*name[:1], *spelling(full_name).words[:1]} - {"the"}
    if not any(word in folded_text for word in first):
        return text
    kept, end, in_name = [], 0, False
    for word in _WORD.finditer(text):
        if not in_name and word[0].islower():
            continue
        if in_name := fold(word[0]) in (name if in_name else first):
            kept.append(text[end : word.start()])
            end = word.end()
    return "".join([*kept, text[end:]])


def trade_text(company: Company) -> str:
    """Return the text whose words show a company's trade, in which the first sentence is repeated."""
    text = without_name(company)
    return " ".join([text, *sentences(text)[:1] * _OPENING])


def name_pieces(company: Company) -> list[str]:
    """Return the trigrams of a name that its description repeats. Those of the first word count twice."""
    name = spelling(company.name).words
    if not name or name[0] not in fold(company.description):
        return []
    return [f" {word} "[start : start + 3] for word in (name[0], *name) for start in range(len(word))]
