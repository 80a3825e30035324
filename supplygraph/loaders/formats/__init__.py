"""This package reads a file, gzipped or not, into tables. A format is one module, and a line in `read_tables`."""

import gzip
import zlib
from pathlib import Path

from supplygraph.domain import limits
from supplygraph.loaders.formats import delimited, json_files, workbooks
from supplygraph.loaders.formats.decoding import decoded, encoding_warnings
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError

_TEXT_READERS = dict.fromkeys((".csv", ".tsv", ".tab", ".txt"), delimited.read) | dict.fromkeys(
    (".json", ".jsonl", ".ndjson"), json_files.read
)
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def unzipped_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def read_tables(path: Path, options: ReadOptions, budget: ReadBudget | None = None) -> list[TextTable]:
    suffix, budget = unzipped_name(path).suffix.lower(), budget or ReadBudget()
    if not path.is_file():
        raise InputError(f"{path} is a folder: name the files in it." if path.is_dir() else f"{path}: no such file.")
    if suffix not in (*_WORKBOOKS, *_TEXT_READERS):
        raise InputError(f"{path}: cannot read this kind of file. Save it as .csv, .tsv, .xlsx, .json or .jsonl.")
    # The content decides, because many systems name their text exports `.xls`.
    if workbooks.is_workbook(data := file_bytes(path, budget)):
        tables = workbooks.read(path, data, options, budget)
    else:
        text, encoding = decoded(path, data, options.encoding)
        del data
        tables = _TEXT_READERS.get(suffix, delimited.read)(path, text, options, budget)
        if tables and not options.encoding:
            tables[0].warnings += encoding_warnings(path, encoding, tables)
    if not any(table.columns for table in tables):
        raise InputError(f"{path} is empty. It needs a header, and a row for each company or relationship.")
    return [table for table in tables if table.columns]


def file_bytes(path: Path, budget: ReadBudget) -> bytes:
    if path == unzipped_name(path):
        budget.spend(path, size=path.stat().st_size)
        return path.read_bytes()
    try:
        with gzip.open(path) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file. Download or compress it again.") from error
    budget.spend(path, size=len(data))
    return data
