"""The tables that ship in the package. See `data/README.md` for where they come from."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

# Wholesale and retail margins, property, head offices, finance, utilities, temporary staff, government and the like.
_OVERHEADS = tuple(
    "42 44 45 4B 52 53 55 561 2211 2212 2213 2303 484 491 492 493 5411 5412 5416 5418 5419 517 722 S00 GSL".split()  # noqa: SIM905
)


class Tables:
    """Industries are the Bureau of Economic Analysis's; each is one or more of the finer NAICS codes."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        def lines(name: str) -> list[str]:
            return arrays[name].tobytes().decode().split("\n")

        self.codes, self.names, self.naics = lines("codes"), lines("names"), lines("naics")
        self.output: Array = arrays["output"]
        self.bought: Array = arrays["bought"].astype(np.float32)
        """This is [seller, buyer], as a share of the buyer's inputs."""
        self.sold: Array = arrays["sold"].astype(np.float32)
        """This is [seller, buyer], as a share of the seller's sales."""
        self.to_households: Array = arrays["to_households"]
        """This is the share of each industry's sales that go to households."""
        self.resells = np.array([code.startswith(("42", "44", "45", "4B", "722")) for code in self.codes])
        self.overhead = np.array([code.startswith(_OVERHEADS) for code in self.codes])
        self.government = np.array([code.startswith(("S0", "GS")) for code in self.codes])
        self.industry_of: Array = arrays["industry_of"].astype(np.int64)
        """This gives the industry of each NAICS code."""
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
        """This is TF-IDF, as [stem, NAICS code], of unit length for each code."""
        self.words = (sparse.diags_array(words.multiply(words).sum(axis=1) ** -0.5) @ words).T.tocsr()
        """[stem, NAICS code]: TF-IDF, of unit length for each code."""


@cache
def tables() -> Tables:
    with (files(__package__) / "data" / "industries.npz").open("rb") as file, np.load(file) as archive:
        return Tables(dict(archive))
