"""Finding the owner that a company's description names."""

from __future__ import annotations

import re
from typing import NamedTuple

from supplygraph.domain.names import words
from supplygraph.domain.prose import sentences
from supplygraph.domain.values import Company

_OWNED = re.compile(
    r"\b(?:is|are|operates as|trades as|became)\s+(?:now\s+)?"
    r"(?:an?\s+(?:(?!former)[\w%.-]+,?\s+){0,4}?(?:subsidiary(?: company)?|division|unit)\s+of|"
    r"(?:wholly|majority)[ -]owned by|owned by)\s+(?:the\s+)?(?=[A-Z0-9]|[a-z]+[A-Z])"
)
_AS_OF = re.compile(r"^(?:As of|Since|From|In)\b.{0,25}?\d{4},\s*")
_ITSELF = re.compile(r"(?:.*\b(?:and|which)|it|we|the (?:company|firm|business|bank|group))?", re.IGNORECASE)
_END = re.compile(r",? (?:which|that|who|and is|and has|since|with|based|in \d|an?|one of|itself)\b(?! [A-Z]\b)|;")


class NamedOwner(NamedTuple):
    name: str
    quote: str


def owner_named(company: Company) -> NamedOwner | None:
    """Return the owner in a sentence such as "It is a subsidiary of Alder plc". Of several, the last is the newest."""
    found, text = None, company.stated_description
    for sentence in sentences(text) if _OWNED.search(text) else ():
        if (match := _OWNED.search(sentence)) and _is_about(company, _AS_OF.sub("", sentence[: match.start()]).strip()):
            found = NamedOwner(_END.split(sentence[match.end() :])[0].strip(), sentence.strip())
    return found


def _is_about(company: Company, subject: str) -> bool:
    """Say whether a sentence's subject is the company itself, and not a partner or a brand that it mentions."""
    said, name = ([word for word in words(text) if word != "the"] for text in (subject, company.name))
    is_named = bool(said) and said[0] in name and len(set(said) - set(name)) <= 2
    return is_named or bool(_ITSELF.fullmatch(subject))
