"""This finds the categorical columns of the companies, such as country or industry."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Catalogue

MOST_COLUMNS, _MOST_VALUES, _LONGEST, _SAMPLE, _BANDS = 6, 500, 100, 20_000, 5
_BAND = "up to "


def categories(task: Task) -> dict[str, list[str]]:
    """Return the values of each column that is used. A numeric column is used only on request, in bands."""
    catalogue = task.catalogue
    asked, ignored = ({name.lower() for name in names} for names in (task.signal_columns, task.ignored_columns))

    def find() -> dict[str, list[str]]:
        sample = sample_of(catalogue)
        cells: dict[str, list[Any]] = defaultdict(list)
        for company in sample:
            for name, value in company.properties.items():
                cells[name].append(value)
        by_use = sorted(set(cells), key=lambda name: (-len(cells[name]), name))
        chosen = [name for name in by_use if name.lower() in asked]
        found = [name for name in by_use if name not in chosen and _is_categorical(cells[name], len(sample))]
        chosen += [name for name in found if name.lower() not in ignored][:MOST_COLUMNS]
        return {name: _values(cells[name]) for name in sorted(chosen)}

    return catalogue.derived("categories", find, (task.signal_columns, task.ignored_columns))


def sample_of(catalogue: Catalogue) -> list[Company]:
    return [catalogue.companies[row] for row in range(0, len(catalogue), 1 + len(catalogue) // _SAMPLE)]


def codes(companies: Sequence[Company], column: str, values: Sequence[str]) -> Array:
    """Return each company's position in `values`, counting from 1, or 0 if it has none of them."""
    cells = (company.properties.get(column) for company in companies)
    if values and all(value.startswith(_BAND) for value in values):
        limits = [float(value.removeprefix(_BAND)) for value in values[:-1]]
        return np.array([1 + bisect_left(limits, cell) if is_number(cell) else 0 for cell in cells], np.int16)
    place = {value.casefold(): code for code, value in enumerate(values, 1)}
    return np.array([0 if cell is None else place.get(_text(cell).casefold(), 0) for cell in cells], np.int16)


def _is_categorical(cells: list[Any], companies: int) -> bool:
    """Return whether a fifth of the companies have a short text here, and most share theirs with others."""
    texts = Counter(cell for cell in cells if isinstance(cell, str | bool) and len(str(cell)) <= _LONGEST)
    shared = [number for _, number in texts.most_common(_MOST_VALUES) if number >= 3]
    return len(texts) >= 2 and sum(shared) >= max(10, companies / 5, len(cells) * 0.6)


def _values(cells: list[Any]) -> list[str]:
    numbers = [cell for cell in cells if is_number(cell)]
    if len(numbers) == len(cells) and len(set(numbers)) > max(20, len(numbers) / 5):
        return [f"{_BAND}{limit:g}" for limit in np.unique(np.quantile(numbers, np.arange(1, _BANDS + 1) / _BANDS))]
    spelled = {_text(cell).casefold(): _text(cell) for cell in reversed(cells)}
    common = Counter(_text(cell).casefold() for cell in cells).most_common(_MOST_VALUES)
    return sorted(spelled[key] for key, number in common if number >= 2)


def is_number(cell: Any) -> TypeGuard[float]:
    return isinstance(cell, int | float) and not isinstance(cell, bool) and bool(np.isfinite(cell))


def _text(cell: Any) -> str:
    return " ".join(str(cell).split())
