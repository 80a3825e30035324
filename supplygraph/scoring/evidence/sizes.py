"""This estimates how large each company is, from a column such as revenue or else from its description."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np

from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Task
from supplygraph.scoring.evidence.categories import is_number, sample_of
from supplygraph.scoring.evidence.context import CompanyBatch

_COLUMN = re.compile(
    r"(annual|total|net|fulltime|numberof|noof|num)*(revenues?|turnover|sales|employees?|staff|headcount|marketcap\w*)"
    r"(count|total|\d{4}|usd|eur|gbp|jpy|in|k|m|bn|thousands?|millions?|billions?)*"
)
_FOUNDED = re.compile(r"\b(?:[Ff]ounded|[Ii]ncorporated|[Ee]stablished|formed) in (1[5-9]\d\d|20[0-2]\d)\b")
_WORLDWIDE = re.compile(r"\b(?:worldwide|globally|internationally|multinational)\b")
_SEGMENTS = re.compile(r"\b(?:segments|divisions)\b")
_YEAR, _USUAL_AGE, _SHORT, _LONG = 2025, 40, 300, 2500

CLUES = ("is long established", "trades worldwide", "has several divisions", "describes many lines of business")
_CLUE_WEIGHTS = np.array([0.4, 0.5, 0.3, 0.6])


def size_column(task: Task) -> str:
    """Return the column of revenue, employees or the like that most companies have a number in, or ""."""

    def find() -> str:
        sample, ignored = sample_of(task.catalogue), {name.lower() for name in task.ignored_columns}
        filled = Counter(name for c in sample for name, value in c.properties.items() if is_number(value) and value > 0)
        named = (name for name in sorted(filled) if _COLUMN.fullmatch(re.sub(r"[\W_]", "", name.lower())))
        usable = (name for name in named if filled[name] >= len(sample) / 5 and name.lower() not in ignored)
        return max(usable, key=filled.__getitem__, default="")

    return task.catalogue.derived("size column", find, task.ignored_columns)


def clues_of(batch: CompanyBatch, column: str) -> Array:
    """Return [company, clue]: the weighted `CLUES`, and then the logarithm of the column. An unknown one is NaN."""
    return np.asarray(batch.described("size clues", lambda companies, _: _clues(companies, column), column))


def size_ranks(batch: CompanyBatch) -> Array:
    """Return each company's place by size, from 0 to 1. The column decides among those that have a number in it."""
    clues = clues_of(batch, size_column(batch.context.task))
    order = np.lexsort((np.nansum(clues[:, :-1], axis=1), np.nan_to_num(clues[:, -1], nan=-np.inf)))
    return np.asarray(np.argsort(order) / len(order))


def _clues(companies: Sequence[Company], column: str) -> Array:
    table = np.full((len(companies), len(CLUES) + 1), np.nan)
    for row, company in enumerate(companies):
        if text := company.stated_description:
            age = max(_YEAR - int(year[1]), 5) if (year := _FOUNDED.search(text)) else _USUAL_AGE
            length = min(max(len(text), _SHORT), _LONG)
            table[row, :-1] = log(age), bool(_WORLDWIDE.search(text)), bool(_SEGMENTS.search(text)), log(length)
        if is_number(value := company.properties.get(column)) and value > 0:
            table[row, -1] = log(value)
    return np.asarray(table * np.append(_CLUE_WEIGHTS, 1), np.float32)
