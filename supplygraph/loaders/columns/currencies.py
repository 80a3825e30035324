"""This module turns the signs, codes and names of currencies into ISO codes."""

import re
from functools import cache

from babel import numbers

PATTERN = r"(?:[A-Z]{0,3}[$£€¥₹₩₽₺₪฿]|[A-Z]{3}|[Kk]r\.?|R[Ss]\.?|S?Fr\.?|zł|Kč)"
"""This matches a currency that is written beside a number."""

_SIGNS = {
    "£": "GBP", "€": "EUR", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "฿": "THB", "zł": "PLN",
    "kč": "CZK", "fr": "CHF", "sfr": "CHF", "us$": "USD", "a$": "AUD", "au$": "AUD", "c$": "CAD", "ca$": "CAD",
    "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "sg$": "SGD", "r$": "BRL", "mx$": "MXN", "nt$": "TWD", "cn¥": "CNY",
    "jp¥": "JPY", "gb£": "GBP", "e£": "EGP", "rmb": "CNY", "yuan": "CNY", "yen": "JPY", "euros": "EUR", "stg": "GBP",
    "sterling": "GBP", "pounds": "GBP", "pound sterling": "GBP", "pounds sterling": "GBP",
}  # fmt: skip
_SHARED_SIGNS: dict[str, tuple[str, str]] = {
    "$": ("USD", "dollar|peso|real"),
    "¥": ("JPY", "yen|yuan"),
    "rs": ("INR", "rupee"),
    "kr": ("", "kr[oó]n"),
}
"""Several currencies use each of these. Beside it are the usual one, if any, and a pattern for their names."""
_IN_ANY_CASE = {"gbp", "usd", "eur", "jpy", "cny", "chf", "cad", "aud", "nzd", "inr", "sek", "nok", "dkk", "pln"}


def code(written: str) -> str | None:
    """Return the ISO code that a sign, code or English name means, or None if it means none, or several."""
    if (upper := written.upper().rstrip("$£€¥")) in _codes():
        return upper
    return _SIGNS.get(_plain(written)) or _by_name().get(_plain(written))


def is_shared(written: str) -> bool:
    """Say whether several currencies use this sign, as they do `$`."""
    return _plain(written) in _SHARED_SIGNS


def is_known(written: str) -> bool:
    return is_shared(written) or code(written) is not None


def usual(shared_sign: str) -> str:
    """Return the currency that a shared sign most often means, or "" if there is no such one."""
    return _SHARED_SIGNS[_plain(shared_sign)][0]


def uses(currency: str, shared_sign: str) -> bool:
    """Say whether a currency can be written with a shared sign."""
    name = numbers.get_currency_name(currency, locale="en")
    return bool(re.search(_SHARED_SIGNS[_plain(shared_sign)][1], name, re.IGNORECASE))


def in_header(header: str) -> str:
    """Return the sign or code in a header such as `Amount (GBP)` or `amount_usd_m`, or ""."""
    # Many codes are words too, such as ALL and TOP. Those count only in brackets, or where the rest is not capitals.
    for word in re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+", header):
        stands_out = word.isupper() and (not header.isupper() or f"({word})" in header)
        if word.lower() in (*_IN_ANY_CASE, "sterling", "euro", "euros") or (stands_out and word in _codes()):
            return str(word)
    signs: list[str] = re.findall(r"(?:\b[A-Z]{1,3})?[$£€¥₹₩₽₺₪฿]|\b(?:Rs|kr)\b", header)
    return next(filter(is_known, signs), "")


def _plain(written: str) -> str:
    return written.lower().rstrip(".")


@cache
def _codes() -> set[str]:
    return numbers.list_currencies()


@cache
def _by_name() -> dict[str, str]:
    names = ((numbers.get_currency_name(c, count, locale="en"), c) for c in sorted(_codes()) for count in (None, 2))
    return {name.lower(): currency for name, currency in names}
