"""These are the headers that people give their columns. Each list has the most certain first."""

import re
from collections.abc import Iterable
from functools import lru_cache

from supplygraph.domain.names import words
from supplygraph.domain.relations import Relation

# neo4j-admin's import files: `firm_id:ID(Firm)`, `:START_ID`, `staff:int`.
_IMPORT_ROLE = re.compile(r".*:(ID|START_ID|END_ID|TYPE|LABEL|IGNORE)(\(.*\))?(\{.*\})?")
_IMPORT_TYPE = re.compile(r"(?<=.):(string|int|long|float|double|boolean|date|datetime)(\[\])?$")


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """Normalise a header, so that `Company Name`, `company_name` and `CompanyName` have one key."""
    if role := _IMPORT_ROLE.fullmatch(header):
        return "".join(words(role[1])) if is_property(header) else ""
    return "".join(header_words(header))


def header_words(header: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", property_name(header).replace("(s)", "s").replace("#", " no")))


def property_name(header: str) -> str:
    return _IMPORT_TYPE.sub("", header)


def is_property(header: str) -> bool:
    return not header.endswith((":LABEL", ":IGNORE"))


def keys(text: str | Iterable[str], *suffixes: str) -> tuple[str, ...]:
    """Return the header keys that are made of one of these words and one of these suffixes."""
    stems = text.split() if isinstance(text, str) else text
    return tuple(stem + suffix for stem in stems for suffix in suffixes or ("",))


class PartyHeaders:
    """A party is one company of a row, such as the supplier. These are the headers of its id and of its name."""

    def __init__(self, stems: str | Iterable[str], *, also: str = "") -> None:
        self.ids = keys(stems, "id", "no", "number", "code", "ref", "key")
        self.names = (*keys(stems, "name", "", "company", "companyname", "legalname"), *also.split())
        self.lists = keys(stems, "s")


_FIRM = "company organisation organization business firm account entity"
COMPANY = PartyHeaders(_FIRM, also="name")
COMPANY.ids += ("id",)
TRADER = PartyHeaders(_FIRM.replace(" account", ""), also="name")
"""These name a company in a table of payments, where an account is a heading in the books."""
TRADER.ids += ("id",)
PARTIES = {relation: PartyHeaders(relation.declared.nouns) for relation in Relation}
SUPPLIER = PartyHeaders(
    [*Relation.SUPPLIERS.declared.nouns, "payee", "creditor", "contractor", "merchant", "beneficiary"]
)
CUSTOMER = PARTIES[Relation.CUSTOMERS]
PAYER = PartyHeaders(
    "entity body payer purchaser authority contractingauthority buyingorganisation organisation organization "
    "council agency awardingagency company department departmentfamily"
)
"""A ledger may call the buyer by any of these."""
PARTNER = PartyHeaders("partner counterparty other related")
PARENT = PartyHeaders(
    "parent directparent immediateparent parentorganisation parentorganization holdingcompany ownedby"
)
TOP_PARENT = PartyHeaders("ultimateparent globalultimate globalultimateowner ultimateholdingcompany")
OWNER = PartyHeaders("owner parent shareholder holder investor")
OWNED = PartyHeaders("subsidiary child investee owned")
STAKE = keys(
    "stake share ownership holding shareholding owned equity interest held", "", "pct", "percent", "percentage"
)
STAKE += keys("percent percentage pct percentowned percentheld percentageowned ownershipstake ownershipshare")
_OF_A_STAKE = {*STAKE, *keys("shares voting votes proportion anteil beteiligung participation")}
_BESIDE_A_STAKE = set(keys("of in per cent the total direct effective economic ordinary capital rights parent group"))
ENDS = [
    (PartyHeaders(start), PartyHeaders(end))
    for start, end in (
        ("source", "target"),
        ("start startnode", "end endnode"),
        ("from", "to"),
        ("src", "dst"),
        ("companya company1 node1", "companyb company2 node2"),
    )
]
"""These pairs name the two ends of an edge, and do not imply its type."""

ID = (
    "id",
    *keys(_FIRM, "id"),
    *keys("companynameid identifier companynumber supplierid vendorid customerid nodeid uuid guid uid"),
)
NAME = (
    "name",
    *(stem + suffix for suffix in ("name", "") for stem in _FIRM.split()),
    *keys("legalname tradingname entitylegalname"),
    *(noun + suffix for suffix in ("name", "") for noun in ("supplier", "vendor", "customer", "client", "competitor")),
    *keys("facilityname label firma firmenname unternehmen nom nombre"),
)
TEXT = (
    "description",
    *(f"{stem}description" for stem in ("company", "business", "long", "full", "supplier", "vendor")),
    *keys("about aboutus summary businesssummary longbusinesssummary overview profile companyprofile text desc"),
    *keys("shortdescription descriptionshort whattheydo beschreibung"),
)
TYPE = keys("type relationship relation relationshiptype relationtype reltype edgetype linktype kind label")
VERDICT = ("verdict",)

START = keys("startdate start since firstyear startyear begin begindate datefrom fromdate validfrom from contractstart")
END = keys("enddate end until lastyear endyear dateto todate validto validuntil to contractend expiry expirydate")
DATE = keys("date paymentdate datepaid paiddate dateofpayment transactiondate invoicedate postingdate datum")
DATE_WORDS = {"date", "fecha", "datum"}
AMOUNT = keys("amount spend netamount amountpaid total totalamount value betrag montant importe")


def may_hold_dates(header: str) -> bool:
    return any(word in key(header) for word in DATE_WORDS) or key(header) in (*START, *END, *DATE)


def speaks_of_a_stake(header: str) -> bool:
    """Say whether all of a header's words are of holdings, as in `% of shares held`. A count of shares is no stake."""
    terms = set(header_words(header)) - _BESIDE_A_STAKE
    is_a_count = "shares" in terms and "%" not in header and terms.isdisjoint(("percent", "percentage", "proportion"))
    return bool(terms) and terms <= _OF_A_STAKE and not is_a_count


def is_id_header(header: str) -> bool:
    terms = header_words(header)
    return len(terms) > 1 and terms[-1] == "id"


def list_relation(header: str) -> Relation | None:
    """Return the relation that a column such as `Key customers` lists, or None."""
    stem = re.sub(r"^(key|main|major|top|known|principal|primary)", "", key(header))
    return next((r for r, party in PARTIES.items() if stem in (*party.lists, *party.names)), None)


_PARTIES = (
    COMPANY,
    SUPPLIER,
    PAYER,
    PARTNER,
    PARENT,
    OWNER,
    OWNED,
    *PARTIES.values(),
    *(party for pair in ENDS for party in pair),
)
_ALL = {*ID, *NAME, *TEXT, *TYPE, *AMOUNT, *DATE, *(k for p in _PARTIES for k in (*p.ids, *p.names, *p.lists))}


def count_known(cells: Iterable[str], also: Iterable[str] = ()) -> int:
    """Count the cells of a row that are known headers."""
    return len({key(cell) for cell in cells if len(cell) < 100} & (_ALL | set(map(key, also))) - {""})
