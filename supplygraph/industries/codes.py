"""This maps a BEA, NAICS or US SIC code to the industries that it covers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from supplygraph.industries.tables import concordance, tables

_SECTORS = {"31-33": ("31", "32", "33"), "44-45": ("44", "45"), "48-49": ("48", "49")}


class Spread(NamedTuple):
    """The industries that a code covers, largest first, with shares that sum to 1."""

    code: str
    industries: tuple[int, ...]
    shares: tuple[float, ...]
    naics: tuple[int, ...] = ()
    """These are the positions of the NAICS 2017 codes that it stands for."""


def one_industry(industry: int) -> Spread:
    return Spread(tables().codes[industry], (industry,), (1.0,))


@lru_cache(maxsize=2**12)
def naics_spread(code: str) -> Spread | None:
    """Read a BEA code, or a NAICS code of 2012, 2017 or 2022. An unknown one counts as its longest known beginning."""
    known, code = tables(), code.strip().upper()
    if code in known.codes:
        return one_industry(known.codes.index(code))
    if code in _SECTORS:
        return spread_of(code, _SECTORS[code])
    digits = found[0] if (found := re.match(r"\d{2,6}\b", code)) else ""
    beginnings = (digits[:length] for length in range(len(digits), 2, -1)) if len(digits) > 2 else [digits]
    return next(filter(None, map(exact_naics_spread, filter(None, beginnings))), None)


def exact_naics_spread(digits: str) -> Spread | None:
    """Read the beginning of a NAICS code. Other editions count only where that of 2017 has no such code."""
    editions = concordance("naics_editions").items()
    others = (old for new, olds in editions if new.startswith(digits) for old in olds)
    return spread_of(digits, [digits]) or spread_of(digits, others)


@lru_cache(maxsize=2**12)
def sic_spread(code: str) -> Spread | None:
    """Read a US SIC code of up to four digits. Longer ones belong to other countries' systems, and give None."""
    if not (found := re.match(r"\d{2,4}\b", code.strip())):
        return None
    table, digits = concordance("sic"), found[0]
    # A spreadsheet drops the zero that begins the codes of farming, forestry and fishing.
    if len(digits) == 3 and digits not in table and (digits.endswith("00") or f"0{digits[:2]}" in table):
        digits = f"0{digits}"
    group = next((digits[:length] for length in (4, 3, 2) if digits[:length] in table), None)
    return spread_of(f"SIC {digits}", table[group]) if group else None


def spread_of(code: str, naics_2017: Iterable[str]) -> Spread | None:
    """Weigh by output the industries of the NAICS 2017 codes that begin in these ways."""
    known, beginnings = tables(), tuple(naics_2017)
    rows = [row for row, naics in enumerate(known.naics) if naics.startswith(beginnings)]
    output = known.covers[rows].sum(axis=0)
    if not output.any():
        return None
    order = np.argsort(-output, kind="stable")[: np.count_nonzero(output)]
    return Spread(code, tuple(order.tolist()), tuple((output[order] / output.sum()).tolist()), tuple(rows))
