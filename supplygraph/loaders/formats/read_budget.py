"""How much one load may read, so that it fits in 4 GB of memory."""

from __future__ import annotations

from dataclasses import dataclass

from supplygraph.domain import limits
from supplygraph.support.errors import InputError

_FIX = "Split it, and load the parts one after another with the same --source."


@dataclass
class ReadBudget:
    size: int = 0
    rows: int = 0
    cells: int = 0

    def spend(self, name: object, *, size: int = 0, rows: int = 0, cells: int = 0, hint: str = _FIX) -> None:
        self.size, self.rows, self.cells = self.size + size, self.rows + rows, self.cells + cells
        if self.size > limits.FILE_BYTES:
            raise InputError(f"{name} is over the limit of {limits.FILE_BYTES // 2**20} MB a load, unpacked. {hint}")
        if self.rows > limits.ROWS:
            raise InputError(f"{name} is over the limit of {limits.ROWS:,} rows a load. {hint}")
        if self.cells > limits.CELLS:
            raise InputError(f"{name} is over the limit of {limits.CELLS:,} cells a load. {hint}")
