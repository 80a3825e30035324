"""This module recognises the headers of a ledger's amounts, currencies, dates and categories."""

import re
from collections.abc import Callable, Iterable

from supplygraph.loaders.headers import AMOUNT, DATE, DATE_WORDS, END, START, header_words, key, keys

_PERIOD = keys("period month year fiscalyear financialyear fyear")
_NOT_WHEN = set(keys("due updated update created modified review retrieved accessed published source founded"))
_OF_A_PERIOD = set(keys("start end expiry from to fin inicio"))

_AMOUNT_WORDS = set(
    keys("amount amounts amt spend spent spending expenditure importe monto montant betrag importo bedrag belopp kwota")
)
_LESSER_WORDS = "total|net|netto|gross|brutto|award|payment|paid|value|valor|cost|sum|sales|purchases"
_OF_WHAT = "annual|contract|invoice|transaction|order|line"
"""`Invoice total` is an amount, but `Invoice` alone is the invoice's number."""
_LESSER_AMOUNT = re.compile(rf"(?!({_OF_WHAT})+$)({_LESSER_WORDS}|{_OF_WHAT})+(in)?(gbp|usd|eur|sterling)?[km]?")
_NOT_AMOUNT = set(keys("category type area code date share percent pct count id band description reference ref"))
_TAX = set(keys("vat tax gst iva tva mwst"))
_NET = set(keys("net netto ex exc excl excluding exclusive before without less"))
_GROSS = set(keys("gross brutto inc incl including inclusive with"))
_NOT_MONEY = set(
    keys(
        "id no number num ref reference code share percent pct rate ratio weight score confidence strength quantity "
        "qty units hours days years lat latitude lon lng longitude distance km kg tonnes volume rank tier count year "
        "invoice transaction account phone zip postcode revenue turnover balance"
    )
)
_DEBITS_AND_CREDITS = [
    ("debit", "credit"), ("debits", "credits"), ("dr", "cr"), ("soll", "haben"), ("debe", "haber"), ("out", "in"),
    ("withdrawals", "deposits"),
]  # fmt: skip
_SIDE = re.compile("(drcr|crdr|dc|cd|sh|debitcredit|creditdebit|debitorcredit)(ind|indicator|flag|code)?")
_CURRENCY = keys(
    "currency currencycode ccy curr amountcurrency transactioncurrency paymentcurrency invoicecurrency "
    "documentcurrency wahrung waehrung moneda devise valuta"
)
_CATEGORY = keys(
    "category spendcategory expensecategory expensetype expendituretype typeofexpense typeofexpenditure spendtype "
    "commodity account glaccount expenseaccount nominal product service productservice productorservice kategorie "
    "categoria categorie",
    *("", "name", "description", "group", "type", "code"),
)
_NOT_CATEGORY = {"supplier", "vendor", "customer", "buyer", "risk", *_TAX}


def amount_columns(columns: Iterable[str]) -> list[str]:
    """Return the columns that may hold the amounts, the likeliest first. Net comes before gross, and tax is none."""

    def rank(column: str) -> int | None:
        terms = header_words(column)
        words = set(terms)
        if words & _NOT_AMOUNT or "%" in column or (words & _TAX and not words & (_NET | _GROSS)):
            return None
        if key(column) in _CURRENCY:
            return None
        qualifiers = _TAX | _NET | _GROSS | {"of"} if words & _TAX else set()
        basis = words if qualifiers else words & {"net", "netto", "gross", "brutto"}
        stem = "".join(term for term in terms if term not in qualifiers or term in ("net", "gross"))
        if not (words & _AMOUNT_WORDS or stem in AMOUNT or _LESSER_AMOUNT.fullmatch(stem)):
            return 80 if stem in ("gbp", "usd", "eur", "sterling") or column in ("£", "$", "€") else None
        if basis & _NET and not words & {"sales", "annual"}:
            return -2 if words & _AMOUNT_WORDS else -1
        if basis & _GROSS:
            return 70
        return AMOUNT.index(stem) if stem in AMOUNT else 50 if words & _AMOUNT_WORDS else 60

    return _ranked(columns, rank)


def debit_and_credit(columns: Iterable[str]) -> tuple[str, ...]:
    """Return a column of debits and the matching column of credits, or nothing."""
    by_words = {tuple(header_words(column)): column for column in columns}
    for debit, credit in _DEBITS_AND_CREDITS:
        for words, column in by_words.items():
            twin = tuple(credit if word == debit else word for word in words)
            is_money = debit != "out" or words[:1] in (("money",), ("paid",))
            if twin != words and twin in by_words and is_money and not _NOT_AMOUNT.union(["account"]) & set(words):
                return column, by_words[twin]
    return ()


def is_side(header: str) -> bool:
    """Say whether a header is like `Dr/Cr`, whose column tells debits from credits."""
    return bool(_SIDE.fullmatch(key(header)))


def is_not_money(header: str) -> bool:
    """Say whether a header shows that its numbers are codes or measures."""
    words = header_words(header)
    return "%" in header or "unit" in words or not _NOT_MONEY.isdisjoint(words[-1:])


def currency_column(columns: Iterable[str]) -> str | None:
    return next(iter(_ranked(columns, lambda c: _CURRENCY.index(key(c)) if key(c) in _CURRENCY else None)), None)


def category_columns(columns: Iterable[str]) -> list[str]:
    """Return the columns that may say what was paid for, the likeliest first."""

    def rank(column: str) -> int | None:
        if key(column) in _CATEGORY:
            return None if key(column) in ("accounttype", "accountgroup") else _CATEGORY.index(key(column))
        words = set(header_words(column))
        return _CATEGORY.index("commodity") if words & {"category", "commodity"} and not words & _NOT_CATEGORY else None

    return _ranked(columns, rank)


def date_columns(columns: Iterable[str]) -> list[str]:
    """Return the columns that may say when a payment was made, the likeliest first."""

    def rank(column: str) -> int | None:
        if key(column) in (*DATE, *_PERIOD):
            return DATE.index(key(column)) if key(column) in DATE else 100 + _PERIOD.index(key(column))
        return 50 if DATE_WORDS & set(header_words(column)) and not is_not_when(column) else None

    return _ranked(columns, rank)


def is_not_when(header: str) -> bool:
    """Say whether a header shows that its dates are not those of payments, as `Due date` does."""
    return not (_NOT_WHEN | _OF_A_PERIOD).isdisjoint(header_words(header))


def period_columns(columns: Iterable[str], *, end: bool) -> list[str]:
    """Return the columns that may say when a contract began, or with `end` when it ended."""
    known, hints = (END, {"end", "expiry"}) if end else (START, {"start", "commencement"})
    named = _ranked(columns, lambda column: known.index(key(column)) if key(column) in known else None)
    return named or [c for c in columns if hints & set(header_words(c)) and {"date", "year"} & set(header_words(c))]


def _ranked(columns: Iterable[str], rank: Callable[[str], int | None]) -> list[str]:
    ranks = {column: place for column in columns if (place := rank(column)) is not None}
    return sorted(ranks, key=ranks.__getitem__)
