"""The currency and unit of amounts."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from supplygraph.domain.results import Result

_UNITS = {1: None, 10**3: "thousand", 10**6: "million", 10**9: "billion"}
_SCALES = {"k|000s?|thousands?": 10**3, "m|mn|mm|mio|millions?": 10**6, "bn|billions?": 10**9}


class Denomination(NamedTuple):
    """What all the amounts that a graph shows are counted in, such as millions of US dollars."""

    currency: str = ""
    """This is an ISO code, or "" while no source states one."""
    scale: int = 1
    chosen: bool = False
    """This says whether the user chose the currency."""
    converting: bool = False
    """This is set while a load converts the edges, so that the next load can finish after a kill."""

    @property
    def unit(self) -> str | None:
        return _UNITS[self.scale]


@dataclass(frozen=True)
class Reconciliation(Result):
    """Where the money of a load went, in the graph's currency: `read` is `added` + `repeated` + `left_out`."""

    read: float = 0
    added: float = 0
    repeated: float = 0
    """The graph had this already, from the same file or another."""
    replaced: float = 0
    """This counted before, and no longer does."""
    left_out: float = 0
    """This is in rows that became no dealing, such as a total."""


def scale_of(header: str) -> int:
    """Return what a column's numbers are multiples of: a million for `amount_usd_m`, and a thousand for `£'000`."""
    *_, last = re.findall(r"[a-z]+|\d+", header.lower()) or [""]
    return next((scale for pattern, scale in _SCALES.items() if re.fullmatch(pattern, last)), 1)
