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
    return "".join(_words(header))


def _words(header: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", property_name(header).replace("(s)", "s").replace("#", " no")))


def property_name(header: str) -> str:
    return _IMPORT_TYPE.sub("", header)


def is_property(header: str) -> bool:
    return not header.endswith((":LABEL", ":IGNORE"))


def _keys(text: str | Iterable[str], *suffixes: str) -> tuple[str, ...]:
    stems = text.split() if isinstance(text, str) else text
    return tuple(stem + suffix for stem in stems for suffix in suffixes or ("",))


class PartyHeaders:
    """A party is one company of a row, such as the supplier. These are the headers of its id and of its name."""

    def __init__(self, stems: str | Iterable[str], *, also: str = "") -> None:
        self.ids = _keys(stems, "id", "no", "number", "code", "ref", "key")
        self.names = (*_keys(stems, "name", "", "company", "companyname", "legalname"), *also.split())
        self.lists = _keys(stems, "s")


_FIRM = "company organisation organization business firm account entity"
COMPANY = PartyHeaders(_FIRM, also="name")
COMPANY.ids += ("id",)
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
    *_keys(_FIRM, "id"),
    *_keys("companynameid identifier companynumber supplierid vendorid customerid nodeid uuid guid uid"),
)
NAME = (
    "name",
    *(stem + suffix for suffix in ("name", "") for stem in _FIRM.split()),
    *_keys("legalname tradingname"),
    *(noun + suffix for suffix in ("name", "") for noun in ("supplier", "vendor", "customer", "client", "competitor")),
    *_keys("facilityname label firma firmenname unternehmen nom nombre"),
)
TEXT = (
    "description",
    *(f"{stem}description" for stem in ("company", "business", "long", "full", "supplier", "vendor")),
    *_keys("about aboutus summary businesssummary longbusinesssummary overview profile companyprofile text desc"),
    *_keys("shortdescription descriptionshort whattheydo beschreibung"),
)
TYPE = _keys("type relationship relation relationshiptype relationtype reltype edgetype linktype kind label")
VERDICT = ("verdict",)
CURRENCY = _keys("currency currencycode ccy")

START = _keys(
    "startdate start since firstyear startyear begin begindate datefrom fromdate validfrom from contractstart"
)
END = _keys("enddate end until lastyear endyear dateto todate validto validuntil to contractend expiry expirydate")
_DATE = _keys("date paymentdate datepaid paiddate dateofpayment transactiondate invoicedate postingdate datum")
_PERIOD = _keys("period month year fiscalyear financialyear fyear")
_NOT_WHEN = set(_keys("due updated update created modified review retrieved accessed published source"))
_AMOUNT = _keys("amount spend netamount amountpaid total totalamount value betrag montant importe")
_AMOUNT_WORDS = {"amount", "amt", "spend", "spent", "spending", "expenditure"}
_LESSER_AMOUNT = re.compile(
    r"(annual|total|net|gross|contract|invoice|transaction|order|award|payment|paid|value|cost|sum|sales|purchases)+"
    r"(in)?(gbp|usd|eur)?[km]?"
)
_NOT_AMOUNT = {"category", "type", "area", "code", "date", "share", "percent", "pct", "count", "currency", "id", "band"}


def amount_columns(columns: Iterable[str]) -> list[str]:
    def rank(column: str) -> int | None:
        terms = set(_words(column))
        if (
            terms & _NOT_AMOUNT
            or "%" in column
            or (terms & {"vat", "tax"} and not terms & {"ex", "excl", "excluding", "net"})
        ):
            return None
        if key(column) in _AMOUNT:
            return _AMOUNT.index(key(column))
        return 50 if terms & _AMOUNT_WORDS else 60 if _LESSER_AMOUNT.fullmatch(key(column)) else None

    ranks = {column: place for column in columns if (place := rank(column)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def date_columns(columns: Iterable[str]) -> list[str]:
    """Return the columns that may say when a payment was made, the likeliest first."""

    def rank(column: str) -> int | None:
        terms = set(_words(column))
        if key(column) in (*_DATE, *_PERIOD):
            return _DATE.index(key(column)) if key(column) in _DATE else 100 + _PERIOD.index(key(column))
        return 50 if "date" in terms and not terms & {*_NOT_WHEN, "start", "end", "expiry", "from", "to"} else None

    ranks = {column: place for column in columns if (place := rank(column)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def period_columns(columns: Iterable[str], *, end: bool) -> list[str]:
    known, hints = (END, {"end", "expiry"}) if end else (START, {"start", "commencement"})
    named = sorted((column for column in columns if key(column) in known), key=lambda c: known.index(key(c)))
    return named or [c for c in columns if hints & set(_words(c)) and {"date", "year"} & set(_words(c))]


def may_hold_dates(header: str) -> bool:
    return "date" in key(header) or key(header) in (*START, *END, *_DATE)


def is_id_header(header: str) -> bool:
    terms = _words(header)
    return len(terms) > 1 and terms[-1] == "id"


def list_relation(header: str) -> Relation | None:
    """Return the relation that a column such as `Key customers` lists, or None."""
    stem = re.sub(r"^(key|main|major|top|known|principal|primary)", "", key(header))
    return next((r for r, party in PARTIES.items() if stem in (*party.lists, *party.names)), None)


_PARTIES = COMPANY, SUPPLIER, PAYER, PARTNER, *PARTIES.values(), *(party for pair in ENDS for party in pair)
_ALL = {*ID, *NAME, *TEXT, *TYPE, *_AMOUNT, *_DATE, *(k for p in _PARTIES for k in (*p.ids, *p.names, *p.lists))}


def count_known(cells: Iterable[str], also: Iterable[str] = ()) -> int:
    """Count the cells of a row that are known headers."""
    return len({key(cell) for cell in cells if len(cell) < 100} & (_ALL | set(map(key, also))) - {""})
