"""The tables that ship in the package. See `data/README.md` for where they come from."""

import csv
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

PURPOSES = ("inputs", "resale", "equipment")
"""The Use table has only the first. Purchases for the others are estimated by `scripts/industries.py`."""

# Owner-occupied housing, customs duties and private households are entries of the national accounts.
_NO_COMPANY = "531HSO 4200ID 814000"
_REPAIR = 0.25
"""A builder's code covers repair too, which counts for this share of its output there."""


class Tables:
    """Industries are the Bureau of Economic Analysis's; each is one or more of the finer NAICS codes."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        def lines(name: str) -> list[str]:
            return arrays[name].tobytes().decode().split("\n")

        self.codes, self.naics = lines("codes"), lines("naics")
        # The Bureau names some wholesalers by their goods alone, which reads as if they made them.
        self.names = [
            f"{name} wholesalers" if code.startswith(("423", "424")) and "wholesale" not in name else name
            for code, name in zip(self.codes, lines("names"), strict=True)
        ]
        self.output: Array = arrays["output"]
        self.bought: Array = arrays["bought"].astype(np.float32)
        """This is [seller, buyer], as a share of the buyer's inputs."""
        self.sold: Array = arrays["sold"].astype(np.float32)
        """This is [seller, buyer], as a share of the seller's sales."""
        self.past_wholesalers: Array = arrays["past_wholesalers"]
        """`sold` counts goods at the wholesaler and again at the next buyer. This factor gives that buyer's share."""
        self.purpose: Array = arrays["purpose"]
        """This is [seller, buyer]: the position in `PURPOSES` of what most of that trade is for."""
        self.to_households: Array = arrays["to_households"]
        """This is the share of each industry's sales that go to households."""
        self.resells = self.among("42 44 45 4B 722")
        self.government = self.among("S0 GS")
        covers = np.zeros((len(self.naics), len(self.codes)))
        covers[tuple(arrays["covers"])] = 1
        covers *= self.output * np.where(self.among("2303"), _REPAIR, ~self.among(_NO_COMPANY))
        self.covers: Array = covers / np.count_nonzero(covers, axis=0).clip(1)
        """This is [NAICS code, industry]: the industry's output, split evenly among the codes that it covers."""
        self.phrases = [line.split("|") for line in lines("phrases")]
        """Each NAICS code has its title, followed by its index phrases."""
        self.boilerplate: Array = arrays["boilerplate"].astype(np.float64)
        """These directions hold what descriptions say whatever the business, such as where it was founded."""
        self.centres: Array = arrays["centres"].astype(np.float32)
        """Each NAICS code has the mean vector of its phrases, centred and with `boilerplate` removed."""
        self.column_of = {stem: column for column, stem in enumerate(lines("stems"))}
        columns = arrays["stem_columns"].astype(np.int32)
        self.rarity: Array = np.log(1 + len(self.naics) / np.bincount(columns)).astype(np.float32)
        weights = np.log1p(arrays["stem_counts"], dtype=np.float32) * self.rarity[columns]
        words = sparse.csr_array((weights, columns, arrays["stem_starts"]))
        self.words = (sparse.diags_array(words.multiply(words).sum(axis=1) ** -0.5) @ words).T.tocsr()
        """This is TF-IDF, as [stem, NAICS code], of unit length for each code."""

    def among(self, prefixes: str) -> Array:
        """Mark the industries whose code begins with one of these, which are separated by spaces."""
        return np.array([code.startswith(tuple(prefixes.split())) for code in self.codes])


@cache
def tables() -> Tables:
    with (files(__package__) / "data" / "industries.npz").open("rb") as file, np.load(file) as archive:
        return Tables(dict(archive))


@cache
def concordance(name: str) -> dict[str, list[str]]:
    """Map the first column of a CSV file in `data` to the NAICS 2017 codes, or their beginnings, in its last."""
    _, *rows = csv.reader((files(__package__) / "data" / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    return {row[0]: row[-1].split() for row in rows}
