"""This splits an English description into what the company sells, whom it sells to, and what it uses."""

import re
from typing import NamedTuple

from supplygraph.domain.prose import sentences

_BUYERS = (
    r"industr(?:y|ies)|markets?|sectors?|applications|customers|clients|manufacturers|makers|producers|companies|"
    r"operators|providers|retailers|distributors|wholesalers|carriers|utilities|institutions|tenants|OEMs?"
)
_CHANNELS = "distributors|wholesalers|retailers|resellers|dealers|stores|chains|supermarkets|pharmacies|merchants"
_SELLS_TO = re.compile(
    r"\b(?:serv(?:es|ing)|(?:customers|clients|tenants|end markets)\b(?: \w+){0,2} (?:includ\w+|compris\w+|consist\w*)|"
    r"(?:used?|applications?) (?:primarily )?(?:in|by|for)|(?:leased|sold|anchored) (?:primarily )?(?:to|by|through)|"
    rf"for(?=(?:(?!\bfor\b)[^;])*\b(?:{_BUYERS})\b))\b"
)
_SELLING = re.compile(r"\b(?:sell|market|offer|provid|suppl|distribut|deliver|leas|licens)\w*\b")
_TO = re.compile(
    rf"\b(?:to(?=[^;]*\b(?:{_BUYERS}|\w+(?:ers|ors)|stores|hospitals)\b)|through(?=[^;]*\b(?:{_CHANNELS})\b))\b"
)
_USES = re.compile(r"\b(?:uses|using|utiliz\w+|made (?:of|from)|buys|purchases|sources|procures|fleet of)\b")
_END = re.compile(r";|\b(?:under the|and (?:also )?(?:offers|provides|sells|manufactures|operates))\b")


class Roles(NamedTuple):
    sells: str
    """This is the text without the clauses of the other two."""
    sells_to: str
    uses: str


def roles(text: str) -> Roles:
    found: tuple[list[str], ...] = [], [], []
    for sentence in sentences(text):
        start = 0
        while cue := _next_cue(sentence, start):
            end = stop.start() if (stop := _END.search(sentence, cue.end())) else len(sentence)
            found[0].append(sentence[start : cue.start()])
            found[2 if cue.re is _USES else 1].append(sentence[cue.end() : end])
            start = end
        found[0].append(sentence[start:])
    return Roles(*("; ".join(filter(None, (part.strip(" ,.;") for part in parts))) for parts in found))


def _next_cue(sentence: str, start: int) -> re.Match[str] | None:
    """Find the first words that open a clause. "To" and "through" count only after a verb of selling."""
    selling = _SELLING.search(sentence)
    cues = (
        _SELLS_TO.search(sentence, start),
        _USES.search(sentence, start),
        _TO.search(sentence, max(start, selling.end())) if selling else None,
    )
    return min(filter(None, cues), key=lambda cue: cue.start(), default=None)
