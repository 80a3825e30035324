"""What columns say of a company's trade: the categories that it is paid under, its industry and its sector."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from supplygraph.analysis.dealing_table import DealingTable
from supplygraph.domain.names import words
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.prose import stems
from supplygraph.domain.values import Company
from supplygraph.industries.placement import by_code, label
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.support.hashing import stable_hash

_MAIN_SHARE, _MOST_SELLERS = 0.25, 100
_SECTOR_COLUMN = re.compile(r"(primary|gics|business|industry)?sector(name)?")
_SAYS_NOTHING = re.compile(
    r"((other|others|general|misc|miscellaneous|sundry|and|goods|services?|supplies|expenses?|expenditure|costs?"
    r"|purchases|operating|unclassified|uncategori[sz]ed|unallocated|none|n a|na|tbc|conglomerates?|shell companies)"
    r"( |$))*"
)


@lru_cache(maxsize=2**14)
def trade_key(text: str) -> str:
    """Return what two spellings of a label have in common, or "" for one such as "Other" that names no trade."""
    if is_placeholder(text) or _SAYS_NOTHING.fullmatch(" ".join(words(text))):
        return ""
    return " ".join(stems(text))


def category_keys(categories: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(trade_key, categories)))


def industry_of(company: Company) -> str:
    code = by_code(company)
    return trade_key(label(company)) if code is None else f"#{code.industries}"


def sector_of(company: Company) -> str:
    for column, value in company.properties.items():
        if isinstance(value, str) and _SECTOR_COLUMN.fullmatch("".join(words(column))):
            return trade_key(value)
    return ""


def label_codes(catalogue: Catalogue) -> Array:
    """Return a number for each company's industry and one for its sector, as two columns. 0 means that it has none."""

    def describe(companies: Sequence[Company], _: Array) -> Array:
        labels = (label for company in companies for label in (industry_of(company), sector_of(company)))
        return np.array([stable_hash(label) if label else 0 for label in labels], np.int64).reshape(-1, 2)

    return np.asarray(catalogue.by_company("trade labels", describe))


def broad_categories(of_sellers: Iterable[frozenset[str]]) -> frozenset[str]:
    """Return the categories that are main ones of so many sellers that they head an account, and name no trade."""
    sellers = Counter(key for keys in of_sellers for key in keys)
    return frozenset(key for key, number in sellers.items() if number > _MOST_SELLERS)


def main_categories(table: DealingTable) -> dict[str, dict[str, float]]:
    """Return each seller's main categories, over all buyers and years, with its standing in each.

    A category is a main one if it is the seller's commonest, or has a quarter of its dealings. The standing is the
    number of those dealings times their share, so it is highest for a regular supplier that does little else.
    """
    column = table.columns["category"]
    keys = [trade_key(str(value or "")) for value in column.values]
    rows = np.array(list(map(bool, keys)), dtype=bool)[column.codes] & ~table.overruled
    cells, numbers = np.unique(table.seller[rows].astype(np.int64) * len(keys) + column.codes[rows], return_counts=True)
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for cell, number in zip(cells.tolist(), numbers.tolist(), strict=True):
        counts[table.ids[cell // len(keys)]][keys[cell % len(keys)]] += number
    found = {}
    for seller, by_key in counts.items():
        total = sum(by_key.values())
        least = min(max(by_key.values()), _MAIN_SHARE * total)
        found[seller] = {key: number**2 / total for key, number in by_key.items() if number >= least}
    return found
