"""Opening a workbook to write."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

MOST_ROWS, LONGEST_CELL = 1_048_576, 32_767


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    """Each sheet's rows must be written in order."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    zipped = _NeverClosed()
    try:
        with xlsxwriter.Workbook(zipped, {"constant_memory": True, "tmpdir": path.parent}) as book:
            yield book
    except FileCreateError as error:
        raise error.args[0] from error  # the OSError
    path.write_bytes(zipped.getbuffer())


class _NeverClosed(io.BytesIO):
    """On a full disk, xlsxwriter abandons an archive that goes on to write when it is collected."""

    def close(self) -> None:
        pass
