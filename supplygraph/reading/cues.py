"""The default reader: patterns for the words around a name that say what it is to the author."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from supplygraph.reading.reader import NameInText

_CUSTOMERS = r"(?:customers?|clients?|tenants?|purchasers?|wholesalers?|lessees?)"
_SUPPLIERS = r"(?:suppliers?|vendors?|foundr(?:y|ies)|(?:contract|third.party) manufacturers?|subcontractors?)"
_SALES = r"(?:sales|revenues?|receivables?|rents?|rental income|billings|shipments|backlog)"
_THEN = r"\)?(?:,[^.]{0,90}?,| and its \w+)?,? (?:(?:which|who|each|together|collectively|combined|individually) )*"
_SHARE = r"(?:accounted for|accounts? for|represent(?:ed|s|ing)?|comprised?|constituted|generated|contributed|made up)"
_NAMELY = (
    r"(?:includ\w+(?:,? but \w+ not limited to|,? among others)?|such as|like|are|is|was|were|namely|consists? of|"
    r"e\.g\.|[,:(\u2014-])"
)
_KINDS = r"[,:]? ?(?:the following|among others|primarily|currently|both|the|(?:division|unit)s of)?[,:]? ?"
# No other party or dealing may come between a cue and the name.
_OTHER = (
    r"compet|customer|client|tenant|supplier|vendor|partner|licens|collaborat|acqui|merge|invest|lender|agreement|"
    r"alliance|venture|regulat|agenc|lawsuit|litigat|subsidiar|platforms,? (?:such as|includ)"
)
_OTHER_THAN_RIVALS = (
    r"partner|licens|collaborat|acqui|merge|invest(?!ment)|lender|agreement|"
    r"alliance|venture|lawsuit|litigat|our customer"
)


def _gap(longest: int, without: str = _OTHER) -> str:
    return rf"(?:(?!{without})[^.]|\.\S){{0,{longest}}}?"


class _Cue(NamedTuple):
    relation: str
    confidence: float
    before: str = ""
    """This must match the text that ends at the name."""
    after: str = ""
    """This must match the text that begins after the name."""


_CUES = (
    _Cue("competitors", 0.97, rf"competitors?\b(?:[^.]|\.\S){{0,160}}?\b(?:includ\w+|are|is)\b{_KINDS}"),
    _Cue(
        "competitors",
        0.95,
        rf"(?:competitors?|competition)\b{_gap(400, _OTHER_THAN_RIVALS)}(?:{_NAMELY}|from|and){_KINDS}",
    ),
    _Cue(
        "competitors",
        0.95,
        rf"\bcompet(?:e|es|ing)\b{_gap(80, _OTHER_THAN_RIVALS)}(?:with|against)"
        rf"(?:{_gap(400, _OTHER_THAN_RIVALS)}(?:{_NAMELY}|from|by|of|and))?{_KINDS}",
    ),
    _Cue("competitors", 0.9, after=r",? (?:is|are|remains?) (?:one of |among )?our (?:\w+ ){0,3}competitors?"),
    _Cue("suppliers", 0.85, rf"\b(?:products|purchases) (?:purchased )?from (?:\w+ ){{0,3}}{_SUPPLIERS},? "),
    _Cue(
        "suppliers",
        0.85,
        r"\bwe (?:\w+ )?(?:use|utilize|engage|contract with) ",
        r",? (?:to|for the) (?:manufactur|fabricat|produc|assembl|host)",
    ),
    _Cue("suppliers", 0.85, rf"\bwe (?:\w+ )?outsource {_gap(120)}\bto "),
    _Cue(
        "customers",
        0.93,
        after=rf"{_THEN}{_SHARE}{_gap(50)}(?:%|percent|substantially all){_gap(80)}of {_gap(50)}{_SALES}",
    ),
    _Cue(
        "customers",
        0.93,
        after=rf",? (?:(?:is|are|was|were|remains?) )?(?:one of |among )?our (?:\S+ ){{0,3}}(?:{_CUSTOMERS}|retailer)",
    ),
    _Cue(
        "customers",
        0.9,
        rf"\b(?:sales|revenues?|shipments) (?:(?:made|derived|generated|earned|directly) )?(?:to|from) "
        rf"(?:(?:(?:our|one|two|three) (?:\w+ )?)?{_CUSTOMERS},? )?{_KINDS}",
    ),
    _Cue("customers", 0.9, rf"{_CUSTOMERS}\b{_gap(100)}(?:includ\w+|such as|namely|are|is|was|were){_KINDS}"),
    _Cue("customers", 0.9, rf"{_CUSTOMERS}(?: like| ?[,:(\u2014-]){_KINDS}"),
    _Cue(
        "customers",
        0.85,
        rf"\bwe (?:\w+ ){{0,2}}(?:sell|supply|ship|lease)\b{_gap(100)}\bto "
        rf"(?:{_gap(80)}(?:includ\w+|such as))?{_KINDS}",
    ),
    _Cue("customers", 0.85, r"\b(?:is|are|were) (?:\w+ )?leased to "),
    _Cue("customers", 0.85, r"\bwe (?:also |currently )?supply ", r"$|[.,]| with "),
    _Cue("customers", 0.85, rf"(?:^|\b(?:we are|is) )(?:an? |the )?(?:\S+ ){{0,2}}supplier (?:of {_gap(80)} )?to "),
    _Cue(
        "suppliers",
        0.9,
        rf"\bwe (?:\w+ ){{0,2}}(?:purchase|buy|sourced?|procured?|purchased (?:approximately|about|substantially))\b"
        rf"{_gap(120)}\bfrom (?:{_gap(60)}(?:includ\w+|such as|,))?{_KINDS}",
    ),
    _Cue("suppliers", 0.88, rf"{_SUPPLIERS}\b{_gap(80)}(?:includ\w+|such as|namely|are|is|was|were){_KINDS}"),
    _Cue("suppliers", 0.88, rf"{_SUPPLIERS} ?[,:(\u2014-]{_KINDS}", r"(?! (?:is|are) )"),
    _Cue("suppliers", 0.88, after=rf",? (?:(?:is|are|was|were|as) )?(?:one of )?our (?:\S+ ){{0,3}}{_SUPPLIERS}"),
    _Cue("suppliers", 0.88, after=rf"{_THEN}{_SHARE}{_gap(50)}(?:%|percent){_gap(60)}of {_gap(40)}purchases"),
    _Cue(
        "suppliers",
        0.85,
        r"\b(?:rely|relies|depend|dependent) (?:\w+ )?(?:on|upon) ",
        r",? (?:to|for) (?:\w+ ){0,3}(?:manufactur|suppl|produc|host|fabricat|provid)",
    ),
    _Cue(
        "suppliers",
        0.8,
        rf"\bour {_gap(80)}(?:is|are) (?:\w+ )?(?:manufactured|supplied|fabricated|assembled|hosted) (?:for us )?by ",
    ),
    _Cue(
        "suppliers",
        0.85,
        after=r" (?:currently |also )?(?:supplies|manufactures|supply|manufacture) (?:us|(?:\w+ ){0,3}our)\b",
    ),
    _Cue("owners", 0.9, r"\bwe (?:are|is|became|operates? as) an? (?:\S+ ){0,4}subsidiary of (?:the )?"),
    _Cue("owners", 0.85, after=r",? (?:is )?our (?:\w+ )?parent(?: company)?\b"),
    _Cue("subsidiaries", 0.85, r"\bour (?:\S+ ){0,3}subsidiar(?:y|ies),? (?:includ\w+ )?"),
    _Cue(
        "subsidiaries",
        0.85,
        after=r",? (?:is )?(?:our (?:\S+ ){0,3}subsidiary|an? (?:\S+ ){0,3}subsidiary of (?:we|ours))\b",
    ),
)
_PATTERNS = [(cue, re.compile(f"(?:{cue.before})$"), re.compile(cue.after)) for cue in _CUES]
_LEADS = {
    "competitors": re.compile(r"\bcompetitors\b|\bcompete (?:with|against)"),
    "suppliers": re.compile(r"\b(?:suppliers?|vendors?)\b"),
    "customers": re.compile(rf"\b{_CUSTOMERS}\b"),
}
_NOT_SO = re.compile(
    r"\b(?:not(?! limited| only)|no longer|never|neither|nor|former(?:ly)?|previous(?:ly)?|prior to|potential(?:ly)?|"
    r"prospective|future|would|might|intends?|plans? to|hope|used to|ceased|terminated)\b"
)
_SUPPOSED = re.compile(r"\b(?:may|could|if)\b[^,;]*$")
_SOMEBODY_ELSES = re.compile(r"(?:\btheir|<name>['\u2019]s|\bwhose|customers['\u2019]) (?:\S+ ){0,2}$")
_NOT_THE_PARTY = re.compile(
    r"['\u2019]s\b|[-/]?\s?(?:index|stock|brand|product|platform|segment|program|acquisition|merger)"
)
_IN_A_ROW = 0.88
MAY_MATTER = re.compile(
    r"compet|customer|client|tenant|purchas|wholesaler|lessee|leased|buy|suppl|vendor|foundr|manufactur|subcontract|"
    r"sales|revenue|receivable|\brent|billings|\bsell|\bsold|\bship|source|procure|\brely|relies|depend|hosted|"
    r"fabricat|assembled|subsidiar|parent",
    re.IGNORECASE,
)
"""No cue matches a passage that this does not."""


def read_by_cues(names: Sequence[NameInText], /) -> list[tuple[str, float] | None]:
    return [_in_sentence(name) or _in_row(name) for name in names]


def _in_sentence(name: NameInText) -> tuple[str, float] | None:
    for cue, before, after in _PATTERNS:
        if not (right := after.match(name.after)) or not (left := before.search(name.before)):
            continue
        clause = re.split(r"[;,]", name.before[: left.start()])[-1][-50:]
        if _NOT_SO.search(clause + left[0][:60] + right[0]) or _SOMEBODY_ELSES.search(clause):
            return None
        if _SUPPOSED.search(clause) and not re.search(r"\bour\b", clause[-25:]):
            return None
        if cue.relation != "competitors" and _NOT_THE_PARTY.match(name.after):
            return None
        # Suppliers and customers may be anybody's, unless the author comes into the sentence and rivalry does not.
        if cue.relation in ("customers", "suppliers") and cue.before and not right[0]:
            about_rivals = "compet" in name.before + name.lead.lower()
            if about_rivals or (
                cue.relation == "suppliers" and not re.search(r"\b(?:we|our|us)\b", name.before + name.after)
            ):
                return None
        return cue.relation, cue.confidence
    return None


def _in_row(name: NameInText) -> tuple[str, float] | None:
    """A row or an item that begins with a name takes its relation from the sentence that introduces it."""
    if not name.lead or re.search(r"[a-z]", name.before) or re.match(r"\s*[a-z]+ [a-z]+", name.after):
        return None
    found = [relation for relation, pattern in _LEADS.items() if pattern.search(name.lead.lower())]
    return (
        (found[0], _IN_A_ROW)
        if len(found) == 1 and not re.search("former|potential|prospective", name.lead.lower())
        else None
    )
