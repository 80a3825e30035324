"""This module decodes the bytes of a file."""

from pathlib import Path

import chardet

from supplygraph.loaders.table import TextTable
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

# Offered other one-byte encodings, chardet often takes a lone £ or curly quote in a Western file for one of them.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LIKELY = (*_UNICODE, "cp1252", "cp932", "cp949", "gb18030", "big5")


def decoded(path: Path, data: bytes, given: str | None) -> tuple[str, str]:
    """Return the text, and the encoding that it was taken to have."""
    encoding = given or chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_LIKELY)["encoding"]
    try:
        text = data.decode(encoding) if encoding else "\0"
    except LookupError as error:
        raise InputError(
            f"{spell('encoding', given)} is not known. Give a name such as utf-8, cp1252 or cp932."
        ) from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: it is not {encoding}. Give the right {spell('encoding')}.") from error
    if "\0" in text:
        raise InputError(
            f"{path} is not text, or has NUL bytes. Save it as CSV UTF-8, or give its {spell('encoding')}."
        )
    return text.removeprefix("\ufeff"), str(encoding)


def encoding_warnings(path: Path, encoding: str, tables: list[TextTable]) -> list[str]:
    """Anything but Unicode is a guess, and a few foreign names among English text mislead it."""
    every = (cell for table in tables for column in table.cells.values() for cell in column)
    if encoding.lower().startswith("utf") or not (odd := [cell for cell in every if not cell.isascii()]):
        return []
    shown = next(
        (cell for cell in odd if len(cell) < 60 and any(c.isalpha() and not c.isascii() for c in cell)), odd[0]
    )
    start = max(0, next(place for place, letter in enumerate(shown) if not letter.isascii()) - 40)
    sample = shown[start : start + 80]
    return [f"{path} was read as {encoding}, which gives {sample!r}. If that is wrong, give {spell('encoding')}."]
