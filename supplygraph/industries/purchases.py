"""This picks, from all that an industry buys or sells, the lines that a buyer or a seller would act on."""

from typing import NamedTuple

import numpy as np

from supplygraph.industries.codes import Spread
from supplygraph.industries.tables import PURPOSES, Array, tables

_LEAST_SHARE, _LEAST_IN_TRADE = 0.005, 0.001

# Margins of trade, property, head offices, utilities, travel, meals, post, professional fees, dues and government.
_NEVER_SOURCED = (
    "42 44 45 4B 531 533 55 221 481 485 491 492 517 5411 5412 5416 5418 5419 5611 5613 711 713 72 813 S0 GS"
)
_ONLY_FOR = {
    # For other buyers, this is how the table books advertising, subscriptions and bank charges.
    "5111 512 515 519": "51",
    "52": "52",
    # For other buyers, these are parts used in repairs.
    "3363": "333 336 42 44 48 532 811",
    "3344 3327 3328": "21 23 33 42 51 5417 811",
}
"""Each of these sellers is listed only for these buyers."""
_GENERAL_SERVICES, _UNUSUAL = "2303 484 493 532 561", 2
"""Everybody buys these, so they are listed only at this multiple of their usual share."""
MIXED = "23 423A 424A 448 454 4B"
"""Each of these industries holds trades that buy quite different things, such as plumbers and roofers."""
_TEMPERATURE = 0.07


class Line(NamedTuple):
    industry: int
    share: float
    purpose: str


def largest_lines(spread: Spread, most: int, *, sells: bool) -> list[Line]:
    """Return the industries that these buy most from, or sell most to. Their own members are rivals, and left out."""
    known, own, weights = tables(), list(spread.industries), np.array(spread.shares)
    parts = (_sales(own) if sells else known.bought[:, own] * _plausible()[:, own]) * weights
    purposes = (known.purpose[own].T if sells else known.purpose[:, own])[np.arange(len(parts)), parts.argmax(axis=1)]
    shares = parts.sum(axis=1)
    shares *= ~known.government if sells else _sourced(own[0], shares) | (purposes > 0)
    shares[own] = 0
    if not sells and len(spread.naics) == 1 and known.among(MIXED)[own[0]]:
        rank = np.where(shares >= _LEAST_IN_TRADE, shares * np.exp(_nearness(spread.naics[0]) / _TEMPERATURE), 0)
    else:
        rank = np.where(shares >= _LEAST_SHARE, shares, 0)
    chosen = np.argsort(-rank, kind="stable")[: min(most, np.count_nonzero(rank))].tolist()
    return [Line(other, round(float(shares[other]), 4), PURPOSES[purposes[other]]) for other in chosen]


def _sales(sellers: list[int]) -> Array:
    """Return [buyer, seller], as a share of the seller's sales. Wholesalers' shares overlap with the others'."""
    known = tables()
    resold = known.among("42") & (known.purpose[sellers] == PURPOSES.index("resale"))
    factor = np.where(resold, 1, known.past_wholesalers[sellers][:, None])
    return np.asarray(known.sold[sellers] * factor * _plausible()[sellers]).T


def _plausible() -> Array:
    """Mark [seller, buyer], but for drug wholesalers' chips, which the table makes over a third of chip sales."""
    return ~np.outer(tables().among("3344"), tables().among("424200"))


def _sourced(buyer: int, shares: Array) -> Array:
    """Mark the industries in which this buyer would look for a supplier."""
    known = tables()
    usual = known.bought @ known.output / known.output.sum()
    left_out = known.among(_NEVER_SOURCED) | (known.among(_GENERAL_SERVICES) & (shares < _UNUSUAL * usual))
    for sellers, buyers in _ONLY_FOR.items():
        left_out |= known.among(sellers) & ~known.among(buyers)[buyer]
    return np.asarray(~left_out)


def _nearness(naics: int) -> Array:
    """Rate each industry by how near in meaning its nearest NAICS code is to this one."""
    known = tables()
    return np.asarray(np.where(known.covers > 0, (known.centres @ known.centres[naics])[:, None], 0).max(axis=0))
