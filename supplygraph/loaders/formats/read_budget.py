"""A read budget counts what one load has read, and refuses it at the limits."""

from dataclasses import dataclass

from supplygraph.domain import limits
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import InputError


@dataclass
class ReadBudget:
    size: int = 0
    rows: int = 0
    cells: int = 0

    def spend(self, name: object, *, size: int = 0, rows: int = 0, cells: int = 0, hint: str = "") -> None:
        check_cancelled()
        self.size, self.rows, self.cells = self.size + size, self.rows + rows, self.cells + cells
        if self.size > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES // 2**20} MB a load, unpacked"
        elif self.rows > limits.ROWS or self.cells > limits.CELLS:
            limit = f"{limits.ROWS:,} rows a load" if self.rows > limits.ROWS else f"{limits.CELLS:,} cells a load"
        else:
            return
        hint = hint or f"Split it, and load the parts one after another with the same {spell('source')}."
        raise InputError(f"{name} is over the limit of {limit}. {hint}")
