"""A name's spelling is its words without case, punctuation or "The", with the legal form held apart."""

import re
from functools import cache, lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from supplygraph.domain.names import fold, words

# Many countries' forms are two letters, or are words too: "Acme UK" is not "Acme".
_SHORT_FORMS = {"ab", "ag", "as", "bv", "co", "kg", "kk", "lp", "nv", "oy", "sa", "se", "sl"}
_NOT_FORMS = {"ans", "ent", "etat", "private", "sad", "sal", "sem", "sep", "ses", "teo", "unlimited", "vat"}
_MORE_FORMS = {"jsc", "ojsc", "pao", "pcl", "pjsc", "publ", "sabdecv", "sapidecv", "sderldecv", "tbk", *_SHORT_FORMS}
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
    "publiccoltd": "pcl",
    "publiclimitedcompany": "plc",
    "societeanonyme": "sa",
}
_ALSO_WORDS = {"as", "asa", "cic", "coop", "dat", "epe", "fie", "fop", "gie", "koop", "ong", "sab", "sae", "scoop"}
_ALSO_WORDS |= {"scop", "secs", "sha", "sia", "ska", "spa", "tapui", "tov", "vos", "zat"}
"""These are words or surnames too, so they are forms only when written like one: `S.p.A.`, `A/S` or `SpA`."""
_OPTIONAL = {"co", "corp"}
"""`Acme Ltd` may be `Acme Co Ltd`. Any other form of several words, such as `GmbH & Co. KG`, is one form."""
_BEFORE_A_FORM = {"ab", "company", "corporation", "inc", "private", "pte", "pty", "public", "pvt", "sdn", "spzoo"}
_BEFORE_A_FORM |= _OPTIONAL
_PARTNERSHIPS = frozenset({"kg", "kgaa", "ohg"})
_AND = {"and", "u", "und", "et", "en"}
_LEADING_FORMS = {"jsc", "oao", "ojsc", "ooo", "pao", "pjsc", "pt", "zao", "ооо", "оао", "пао"}  # noqa: RUF001
_UNSPACED_FORMS = re.compile("株式会社|有限会社|股份有限公司|有限公司|주식회사")
# What registers add after the form: a class of shares, or the state of incorporation.
_LISTING = re.compile(
    r"(\s+-\s*(CL [A-Z]|AD[RS])|((?<= INC)|(?<= CORP)|(?<= CO)|(?<= LTD)) ?/[A-Z]{2}/?|\s*\((publ|REIT)\.?\))+$"
)
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[-./ ](?=\d)")  # 1-23 is not 12-3
_LONGEST_FORM = 7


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
    return shorter < longer


def undotted(name: str) -> str:
    """Return a name without case or dots, so that `ENI SPA` can be seen to be `Eni S.p.A.`."""
    return re.sub(r"(?<=\b[a-z])[./](?=[a-z]\b)|(?<=[./][a-z])\.", "", fold(name)).replace(",", "")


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
    is_initials = len(parts) > 3 and max(map(len, parts)) == 1
    if not is_initials and not _ends_with_a_word(name, parts):
        forms |= _take_form(parts)
    return Spelling(tuple(parts), frozenset(forms))


def _ends_with_a_word(name: str, parts: list[str]) -> bool:
    last = name.split()[-1].strip(".,")
    return (
        last.lower() in _ALSO_WORDS and last in (last.upper(), last.lower(), last.title()) and parts[-1] == last.lower()
    )


def _take_form(parts: list[str]) -> set[str]:
    """Remove the legal form from the end of a name's words, and return it."""
    found: list[str] = []
    while len(parts) > 1:
        # In `Smith & Co Ltd` the name ends at the "&", but in `Smith AG & Co. KG` another form stands before it.
        is_partnership = found[:1] == ["co"] and not _PARTNERSHIPS.isdisjoint(found)
        if found and parts[-1] in (_AND if is_partnership else {"and"}):
            parts.pop()
            if not is_partnership:
                break
        length = _form_length(parts)
        if found and not is_partnership and "".join(parts[len(parts) - length :]) not in _BEFORE_A_FORM:
            length = int(parts[-1] in _BEFORE_A_FORM)
        if not length:
            break
        taken, parts[-length:] = parts[-length:], []
        piece = "".join(taken)
        found[:0] = [_SAME_FORM[piece]] if piece in _SAME_FORM else [_SAME_FORM.get(word, word) for word in taken]
    optional = set(takewhile(_OPTIONAL.__contains__, found))
    rest = "".join(dropwhile(_OPTIONAL.__contains__, found))
    return optional | ({_SAME_FORM.get(rest, rest)} if rest else set())


def _form_length(parts: list[str]) -> int:
    """Return how many of the last words spell a legal form, always leaving at least one word."""
    lengths = range(min(_LONGEST_FORM, len(parts) - 1), 0, -1)
    return next((length for length in lengths if "".join(parts[-length:]) in _legal_forms()), 0)


@cache
def _legal_forms() -> frozenset[str]:
    from cleanco import termdata

    tables = termdata.terms_by_type, termdata.terms_by_country
    terms = {
        "".join(words(term))
        for table in tables
        for group in table.values()
        for term in group
        if not re.search(r"&|\band\b", term)
    }
    return frozenset(({term for term in terms if len(term) > 2} | _MORE_FORMS | _SAME_FORM.keys()) - _NOT_FORMS)
