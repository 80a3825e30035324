"""Reading CSV, TSV, Excel, JSON and JSON Lines, gzipped or not, into tables."""

from __future__ import annotations

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook

from supplygraph.domain import limits
from supplygraph.domain.errors import InputError
from supplygraph.domain.names import fold, some
from supplygraph.loaders import cells, headers
from supplygraph.loaders.table import Table, from_grid, from_records

_DELIMITED = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".json", ".jsonl", ".ndjson")
_FORMULA_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")


def unzipped_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def read_tables(path: Path, sheet: str | None, asked: Sequence[str]) -> list[Table]:
    suffix = unzipped_name(path).suffix.lower()
    if not path.is_file():
        raise InputError(f"{path} is a folder: name the files in it." if path.is_dir() else f"{path}: no such file.")
    if suffix not in (*_DELIMITED, *_WORKBOOKS, *_JSON):
        raise InputError(f"{path}: cannot read this kind of file. Save it as .csv, .tsv, .xlsx, .json or .jsonl.")
    data = _bytes(path)
    if suffix in _WORKBOOKS:
        tables = _workbook(path, data, sheet, asked)
    else:
        match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if match is None or "\0" in (text := str(match)):
            raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")
        tables = _json(path, text) if suffix in _JSON else [_delimited(path, text, asked)]
    if not any(table.columns for table in tables):
        raise InputError(f"{path} is empty. It needs a header, and a row for each company or relationship.")
    return [table for table in tables if table.columns]


def _bytes(path: Path) -> bytes:
    size = path.stat().st_size
    if path != unzipped_name(path):
        try:
            with gzip.open(path) as file:  # measured first, so that a file too large is never held in memory
                size = file.seek(limits.FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path} is not a whole gzip file. Download or compress it again.") from error
    _check_size(path, size)
    return path.read_bytes() if path == unzipped_name(path) else gzip.decompress(path.read_bytes())


def _check_size(path: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{path} is over the limit of 2 GB once unpacked. Split it into smaller files.")


def _delimited(path: Path, text: str, asked: Sequence[str]) -> Table:
    csv.field_size_limit(2**31 - 1)  # the limit on descriptions has the better message

    def plausibility(delimiter: str) -> tuple[int, int]:
        lines = list(islice(csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter), 30))
        widths = Counter(len(line) for line in lines if len(line) > 1)
        marks = max((headers.familiar(line, asked) for line in lines if len(line) > 1), default=0)
        return marks, max(widths.values(), default=0)

    def grid() -> Iterator[tuple[int, list[str]]]:
        delimiter = max(",\t;|", key=plausibility)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        number = 0
        try:
            for number, line in enumerate(reader, 1):
                yield number, [_FORMULA_GUARD.sub("", cells.text(cell)) for cell in line]
        except csv.Error as error:
            raise InputError(
                f"{path}, row {number + 1}: a quote is not closed, or has text after it. "
                'Inside a quoted cell, write a quote as "".'
            ) from error

    return from_grid(str(path), grid(), asked)


def _workbook(path: Path, data: bytes, wanted: str | None, asked: Sequence[str]) -> list[Table]:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_size(path, sum(member.file_size for member in archive.infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if str(sheet.visible).endswith(".Visible")]
        names = shown if wanted is None else [name for name in book.sheet_names if fold(name) == fold(wanted)]
        if not names:
            raise InputError(f"{path} has no sheet {wanted!r}. Give --sheet one of: {some(book.sheet_names, 20)}.")
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again, with no password.") from error
    return [
        from_grid(f"{path}, sheet {name!r}", enumerate((list(map(cells.text, line)) for line in lines), 1), asked)
        for name, lines in sheets.items()
    ]


def _json(path: Path, text: str) -> list[Table]:
    """A list of objects, an object that holds such lists, or one object after another."""
    decoder, documents, lines = json.JSONDecoder(), [], []
    position, line = 0, 1
    try:
        while start := re.compile(r"\S").search(text, position):
            line += text.count("\n", position, start.start())
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
            lines.append(line)
            line += text.count("\n", start.start(), position)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: {error.msg}. Fix the JSON.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: the JSON is nested too deeply, or has a number too long to read.") from error
    if len(documents) == 1:
        (whole,) = documents
        if isinstance(whole, list):
            return [from_records(str(path), list(enumerate(whole, 1)))]
        if isinstance(whole, dict) and headers.familiar(whole) < 2:
            lists = {key: v for key, v in whole.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
            if lists:
                return [from_records(f"{path}, list {key!r}", list(enumerate(v, 1))) for key, v in lists.items()]
    return [from_records(str(path), list(zip(lines, documents, strict=True)))]
