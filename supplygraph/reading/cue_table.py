"""The patterns of the default reader. The first that fits a name decides, so the more particular ones come first.

A pattern sees lower case, with the author as "we" or "our". A test reads each cue's example.
"""

from typing import NamedTuple

CUSTOMERS = r"(?:customers?|clients?|tenants?|purchasers?|wholesalers?|lessees?)"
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


class Cue(NamedTuple):
    relation: str
    confidence: float
    example: str
    before: str = ""
    """This must match the text that ends at the name."""
    after: str = ""
    """This must match the text that begins after the name."""


CUES = (
    Cue(
        "competitors",
        0.97,
        "Our competitors include Alder.",
        rf"competitors?\b(?:[^.]|\.\S){{0,160}}?\b(?:includ\w+|are|is)\b{_KINDS}",
    ),
    Cue(
        "competitors",
        0.95,
        "We face competition from Alder.",
        rf"(?:competitors?|competition)\b{_gap(400, _OTHER_THAN_RIVALS)}(?:{_NAMELY}|from|and){_KINDS}",
    ),
    Cue(
        "competitors",
        0.95,
        "We compete with Alder.",
        rf"\bcompet(?:e|es|ing)\b(?![^.]*for (?:\w+ )?(?:talent|employees|personnel|staff|capital))"
        rf"{_gap(80, _OTHER_THAN_RIVALS)}(?:with|against)"
        rf"(?:{_gap(400, _OTHER_THAN_RIVALS)}(?:{_NAMELY}|from|by|of|and))?{_KINDS}",
    ),
    Cue(
        "competitors",
        0.9,
        "Alder is our main competitor.",
        after=r",? (?:is|are|remains?) (?:one of |among )?our (?:\w+ ){0,3}competitors?",
    ),
    Cue(
        "suppliers",
        0.85,
        "Purchases from our main supplier, Alder, rose.",
        rf"\b(?:products|purchases) (?:purchased )?from (?:\w+ ){{0,3}}{_SUPPLIERS},? ",
    ),
    Cue(
        "suppliers",
        0.85,
        "We use Alder to manufacture chips.",
        r"\bwe (?:\w+ )?(?:use|utilize|engage|contract with) ",
        r",? (?:to|for the) (?:manufactur|fabricat|produc|assembl|host)",
    ),
    Cue("suppliers", 0.85, "We outsource assembly to Alder.", rf"\bwe (?:\w+ )?outsource {_gap(120)}\bto "),
    Cue(
        "customers",
        0.93,
        "Alder accounted for 18% of our sales.",
        after=rf"{_THEN}{_SHARE}{_gap(50)}(?:%|percent|substantially all){_gap(80)}of {_gap(50)}{_SALES}",
    ),
    Cue(
        "customers",
        0.93,
        "Alder is our largest customer.",
        after=rf",? (?:(?:is|are|was|were|remains?) )?(?:one of |among )?our (?:\S+ ){{0,3}}(?:{CUSTOMERS}|retailer)",
    ),
    Cue(
        "customers",
        0.9,
        "Sales to Alder rose.",
        rf"\b(?:sales|revenues?|shipments) (?:(?:made|derived|generated|earned|directly) )?(?:to|from) "
        rf"(?:(?:(?:our|one|two|three) (?:\w+ )?)?{CUSTOMERS},? )?{_KINDS}",
    ),
    Cue(
        "customers",
        0.9,
        "Our customers include Alder.",
        rf"{CUSTOMERS}\b(?! (?:service|support|relation|experience|data))"
        rf"{_gap(100)}(?:includ\w+|such as|namely|are|is|was|were){_KINDS}",
    ),
    Cue("customers", 0.9, "We have one customer, Alder.", rf"{CUSTOMERS}(?: like| ?[,:(\u2014-]){_KINDS}"),
    Cue(
        "customers",
        0.85,
        "We sell parts to Alder.",
        rf"\bwe (?:\w+ ){{0,2}}(?:[^.,]{{0,60}} and )?(?:sell|supply|ship|lease)\b{_gap(100)}\bto "
        rf"(?:{_gap(80)}(?:includ\w+|such as))?{_KINDS}",
    ),
    Cue("customers", 0.85, "Two sites are leased to Alder.", r"\b(?:is|are|were) (?:\w+ )?leased to "),
    Cue("customers", 0.85, "We supply Alder.", r"\bwe (?:also |currently )?supply ", r"$|[.,]| with "),
    Cue(
        "customers",
        0.85,
        "We are a supplier of parts to Alder.",
        rf"(?:^|\bwe (?:are|is) )(?:an? |the )?(?:\S+ ){{0,2}}supplier (?:of {_gap(80)} )?to ",
    ),
    Cue(
        "suppliers",
        0.9,
        "We buy castings from Alder.",
        rf"\bwe (?:\w+ ){{0,2}}(?:purchase|buy|sourced?|procured?|purchased (?:approximately|about|substantially))\b"
        rf"{_gap(120)}\bfrom (?:{_gap(60)}(?:includ\w+|such as|,))?{_KINDS}",
    ),
    Cue(
        "suppliers",
        0.88,
        "Our suppliers include Alder.",
        rf"{_SUPPLIERS}\b{_gap(80)}(?:includ\w+|such as|namely|are|is|was|were){_KINDS}",
    ),
    Cue("suppliers", 0.88, "We have one supplier, Alder.", rf"{_SUPPLIERS} ?[,:(\u2014-]{_KINDS}", r"(?! (?:is|are) )"),
    Cue(
        "suppliers",
        0.88,
        "Alder is our main supplier.",
        after=rf",? (?:(?:is|are|was|were|as) )?(?:one of )?our (?:\S+ ){{0,3}}{_SUPPLIERS}",
    ),
    Cue(
        "suppliers",
        0.88,
        "Alder accounted for 30% of our purchases.",
        after=rf"{_THEN}{_SHARE}{_gap(50)}(?:%|percent){_gap(60)}of {_gap(40)}purchases",
    ),
    Cue(
        "suppliers",
        0.85,
        "We rely on Alder to supply wafers.",
        r"\b(?:rely|relies|depend|dependent) (?:\w+ )?(?:on|upon) ",
        r",? (?:to|for) (?:\w+ ){0,3}(?:manufactur|suppl|produc|host|fabricat|provid)",
    ),
    Cue(
        "suppliers",
        0.8,
        "Our wafers are manufactured by Alder.",
        rf"\bour {_gap(80)}(?:is|are) (?:\w+ )?(?:manufactured|supplied|fabricated|assembled|hosted) (?:for us )?by ",
    ),
    Cue(
        "suppliers",
        0.85,
        "Alder supplies us.",
        after=r" (?:currently |also )?(?:supplies|manufactures|supply|manufacture) (?:us|(?:\w+ ){0,3}our)\b",
    ),
    Cue("suppliers", 0.85, "We are a customer of Alder.", r"\bwe are an? (?:\w+ )?(?:customer|client) of "),
    Cue("suppliers", 0.8, "Alder is a key supplier.", after=r" is an? (?:key|major|important) supplier(?:\.| to us)"),
    Cue(
        "owners",
        0.9,
        "We are a subsidiary of Alder.",
        r"\bwe (?:are|is|became|operates? as) an? (?:\S+ ){0,4}subsidiary of (?:the )?",
    ),
    Cue("owners", 0.85, "Alder is our parent company.", after=r",? (?:is )?our (?:\w+ )?parent(?: company)?\b"),
    Cue(
        "subsidiaries", 0.85, "Our subsidiary, Alder, grew.", r"\bour (?:\S+ ){0,3}subsidiar(?:y|ies),? (?:includ\w+ )?"
    ),
    Cue(
        "subsidiaries",
        0.85,
        "Alder is our subsidiary.",
        after=r",? (?:is )?(?:our (?:\S+ ){0,3}subsidiary|an? (?:\S+ ){0,3}subsidiary of (?:we|ours))\b",
    ),
)
