"""A name's spelling is its words without case, punctuation or "The", with the legal form held apart."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from supplygraph.domain.names import fold, words

# Many countries' forms are two letters, or are words too: "Acme UK" is not "Acme".
_SHORT_FORMS = {"ab", "ag", "as", "bv", "co", "kg", "kk", "lp", "nv", "oy", "sa", "se", "sl"}
_NOT_FORMS = {"ans", "ent", "etat", "private", "sad", "sal", "sem", "sep", "ses", "teo", "unlimited", "vat"}
_MORE_FORMS = {"jsc", "ojsc", "pao", "pcl", "pjsc", "publ", "tbk", *_SHORT_FORMS}
_SAME_FORM = {
    "aktiengesellschaft": "ag",
    "berhad": "bhd",
    "company": "co",
    "corporation": "corp",
    "cp": "corp",
    "incorporated": "inc",
    "limited": "ltd",
    "limitedliabilitycompany": "llc",
    "limitedpartnership": "lp",
    "private": "pvt",
    "publiclimitedcompany": "plc",
    "societeanonyme": "sa",
}
_BEFORE_A_FORM = {"ab", "co", "company", "corp", "corporation", "inc", "private", "pte", "pty", "public", "pvt", "sdn"}
_LEADING_FORMS = {"jsc", "oao", "ojsc", "ooo", "pao", "pjsc", "pt", "zao", "ооо", "оао", "пао"}  # noqa: RUF001
_UNSPACED_FORMS = re.compile("株式会社|有限会社|股份有限公司|有限公司|주식회사")
# What registers add after the form: a class of shares, or the state of incorporation.
_LISTING = re.compile(
    r"(\s+-\s*(CL [A-Z]|AD[RS])|((?<= INC)|(?<= CORP)|(?<= CO)|(?<= LTD)) ?/[A-Z]{2}/?|\s*\((publ|REIT)\.?\))+$"
)
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[-./ ](?=\d)")  # 1-23 is not 12-3
_LONGEST_FORM = 6
_PARTNERSHIPS = frozenset({"kg", "kgaa", "ohg"})
"""A `GmbH & Co. KG` is another legal person than the `GmbH` that is its partner."""


class Spelling(NamedTuple):
    words: tuple[str, ...]
    forms: frozenset[str]

    @property
    def key(self) -> str:
        """Join the words without spaces, so that `Wal-Mart`, `Wal Mart` and `Walmart` are equal."""
        return "".join(self.words)

    def agrees_with(self, forms: frozenset[str]) -> bool:
        """`Co` agrees with `Co Ltd` and with no form at all, but not with `GmbH`."""
        return self.forms == forms or completes(self.forms, forms) or completes(forms, self.forms)


def completes(longer: frozenset[str], shorter: frozenset[str]) -> bool:
    """Say whether one legal form may be the other written in full."""
    return shorter < longer and not (shorter and (longer - shorter) & _PARTNERSHIPS)


@lru_cache(maxsize=2**17)
def spelling(name: str) -> Spelling:
    forms = set(_UNSPACED_FORMS.findall(name))
    name = _LISTING.sub("", name)
    signs = _UNSPACED_FORMS.sub(" ", name).replace("&", " and ").replace("++", " plusplus ").replace("™", "")
    parts = words(_BETWEEN_DIGITS.sub("x", signs))
    if not any(map(str.isalpha, name)):
        return Spelling((fold(name),), frozenset())
    if not re.search(r"[\s,]", signs):  # a ticker such as NOK.AS has no legal form
        return Spelling(tuple(parts), frozenset(forms))
    if len(parts) > 1 and parts[-1] == "the":
        parts.pop()
    if len(parts) > 1 and parts[0] == "the":
        parts.pop(0)
    if len(parts) > 1 and parts[0] in _LEADING_FORMS:
        forms.add(parts.pop(0))
    if not name.endswith(" Spa") and (length := _form_length(parts)):
        ending = "".join(parts[-length:])
        found = [ending] if ending in _SAME_FORM or len(parts[-1]) == 1 or length == 1 else parts[-length:]
        del parts[-length:]
        while len(parts) > 1 and parts[-1] in _BEFORE_A_FORM:
            found.append(parts.pop())
        forms |= {_SAME_FORM.get(form, form) for form in found} - {"and"}
        if len(parts) > 1 and parts[-1] == "and":
            parts.pop()
    return Spelling(tuple(parts), frozenset(forms))


def _form_length(parts: list[str]) -> int:
    """Return how many of the last words spell a legal form, always leaving at least one word."""
    lengths = range(min(_LONGEST_FORM, len(parts) - 1), 0, -1)
    return next((length for length in lengths if "".join(parts[-length:]) in _legal_forms()), 0)


@cache
def _legal_forms() -> frozenset[str]:
    from cleanco import termdata

    tables = termdata.terms_by_type, termdata.terms_by_country
    terms = {
        "".join(words(term.replace("&", " and "))) for table in tables for group in table.values() for term in group
    }
    return frozenset(({term for term in terms if len(term) > 2} | _MORE_FORMS | _SAME_FORM.keys()) - _NOT_FORMS)
