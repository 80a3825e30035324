"""Reading a company's description, which speaks of it in the third person, with the default reader."""

import re
from dataclasses import replace

from supplygraph.domain.prose import sentences
from supplygraph.reading.claims import Author, names_in_text
from supplygraph.reading.cues import read_by_cues
from supplygraph.reading.names import CAPITALISED, SURE, Name
from supplygraph.reading.passages import Passage

_VERBS = "sell|ship|lease|buy|purchase|source|procure|outsource|serve|compete|use"
_A_DEAL = "agreement|collaborat|contracts?\\b|partnership|alliance|relationship|licens"
_DEALS_WITH = re.compile(rf"(?:{_A_DEAL}).*\b(?:with|from)\b")
PARTNERS = "partners"
"""This is the relation of a company that the description has an agreement with, in a direction that is not said."""
# Most sentences are about products, so they are passed over at little cost.
_MAY_MATTER = re.compile(
    rf"\b(?:{_A_DEAL}|[Cc]ompet|[Cc]ustomers?\b|[Cc]lients?\b|[Tt]enants?\b|[Ss]uppl[yi]|[Vv]endors?\b|[Rr]elies|[Ss]erves|"
    r"(?:[Ss]ells?|[Ss]hips|[Ll]eases)\b.* to |(?:[Bb]uys|[Pp]urchases|[Ss]ources|[Pp]rocures)\b.* from ).*[A-Z]"
)


def partners_in(description: str, company: str) -> dict[str, str]:
    """Map each name that a description calls a customer, supplier, competitor or partner to that relation."""
    asked = [
        replace(in_text, before=_as_we(in_text.before))
        for sentence in sentences(description)
        if _MAY_MATTER.search(sentence)
        for _, _, in_text in names_in_text(Passage(sentence, 1), _names(sentence), Author("", company))
    ]
    dealt_with = {name.name: PARTNERS for name in asked if _DEALS_WITH.search(name.before)}
    return dealt_with | {name.name: said[0] for name, said in zip(asked, read_by_cues(asked), strict=True) if said}


def _names(sentence: str) -> list[Name]:
    """Take any capitalised words for a company, but for those that open the sentence."""
    runs = [(run.start(), re.sub(r"['\u2019]s$", "", run[0])) for run in CAPITALISED.finditer(sentence)]
    return [Name(start, start + len(text), text, text, SURE, has_form=False) for start, text in runs if start]


def _as_we(text: str) -> str:
    """Put the text before a name into the first person, so that "and sells flour to" is "and we sell flour to"."""
    text = re.sub(rf"\b({_VERBS})s\b", r"we \1", text)
    text = re.sub(r"\b(suppl|rel)ies\b", r"we \1y", text)
    return re.sub(r"\bits\b", "our", text)
