"""This module reads watch lists as their publishers save them, and any other table of names."""

from __future__ import annotations

import csv
import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from supplygraph.domain.names import fold
from supplygraph.domain.watch_lists import ListEntry, WatchList
from supplygraph.loaders import cells, headers
from supplygraph.loaders.formats import file_bytes, read_tables, unzipped_name
from supplygraph.loaders.formats.decoding import decoded
from supplygraph.loaders.formats.read_budget import ReadBudget
from supplygraph.loaders.formats.workbooks import is_workbook
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.typed_names import name_column
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.files import name_as_text

log = logging.getLogger(__name__)

_CONSOLIDATED, _OFAC = "US Consolidated Screening List", "OFAC"
_NO_COMPANY = {"individual", "person", "vessel", "aircraft", "airplane"}
_NO_COMPANY_IF_PUBLISHED = {*_NO_COMPANY, "cryptowallet", "address", "security"}
"""In a user's own table, a type such as `Security` is the company's trade."""
_OFAC_ROW = re.compile(r'\s*"?\d+"?([,;\t]).*-0-')
_OFAC_BLANK, _OFAC_ALIAS_KINDS = "-0-", ("aka", "fka", "nka")
_ALIAS_IN_REMARKS = re.compile(r"\b[afn]\.k\.a\. '(.+?)'(?=[;.]|$)")
_ALIASES = headers.keys("altnames aliases alias aka alsoknownas othernames alternativenames formernames")

_Row = tuple[ListEntry, bool]
"""An entry, and whether it may be a company."""


def read_lists(paths: Sequence[Path], options: ReadOptions, dated: date | None = None) -> list[WatchList]:
    """Files of one publisher make one list, as OFAC's file of names and its file of aliases do."""
    files: dict[str, list[Path]] = defaultdict(list)
    rows: dict[str, list[_Row]] = defaultdict(list)
    ofac: dict[str, list[list[str]]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        if lines := _ofac_lines(path, options):
            # OFAC publishes its other lists in the same layout, as CONS_PRIM.CSV and CONS_ALT.CSV.
            name = f"{_OFAC} non-SDN" if path.name.lower().startswith("cons_") else _OFAC
            files[name].append(path)
            ofac[name] += lines
            continue
        for table in (tables := read_tables(path, options)):
            if (column := name_column(table, options)) is not None:
                is_consolidated = all(map(table.named, ("source", "alt_names", "entity_number")))
                name = _CONSOLIDATED if is_consolidated else _data_set(table) or name_as_text(unzipped_name(path).stem)
                rows[name] += _of_table(table, column, name, is_consolidated)
                if len(table.columns) == 1 and not options.name_column and not headers.count_known([column]):
                    # A bare column of names may have no header, and then this is its first name.
                    rows[name].append((ListEntry(fold(column), (column,), name), True))
                files[name].append(path)
                for warning in table.warnings:
                    log.warning("%s", warning)
        if not any(path in read for read in files.values()):
            raise tables[0].missing("column of names", f"Pick it with {spell('name_column')}.")
    for name, lines in ofac.items():
        rows[name] = _of_ofac(lines, files[name])
    return [_joined(name, list(dict.fromkeys(files[name])), rows[name], dated) for name in files]


def _data_set(table: TextTable) -> str:
    """Return the data set that every row is of, if any is. OpenSanctions gives all its files one name."""
    column = table.named("dataset") if table.named("schema") else None
    each = [set(cell.split(";")) for cell in set(table.column(column))] if column else []
    return min(set.intersection(*each), default="") if each else ""


def _joined(name: str, files: list[Path], rows: list[_Row], dated: date | None) -> WatchList:
    """One party may have a row on each of a publisher's lists."""
    by_key: dict[str, list[ListEntry]] = defaultdict(list)
    for entry, may_be_a_company in rows:
        if may_be_a_company and entry.names:
            by_key[entry.key].append(entry)
    if not by_key:
        raise InputError(f"{files[0]} names no company, so screening against it would clear everybody.")
    entries = tuple(
        ListEntry(
            key,
            tuple(dict.fromkeys(known_as for entry in alike for known_as in entry.names)),
            "; ".join(sorted({entry.lists for entry in alike})),
            "; ".join(sorted({entry.programs for entry in alike} - {""})),
        )
        for key, alike in by_key.items()
    )
    saved = date.fromtimestamp(min(path.stat().st_mtime for path in files))
    skipped = sum(not may_be_a_company for _, may_be_a_company in rows)
    return WatchList(name, tuple(name_as_text(path.name) for path in files), dated or saved, entries, skipped)


def _of_table(table: TextTable, names: str, title: str, is_consolidated: bool) -> Iterator[_Row]:
    """A row with no type may be a company, and is screened."""

    def column(*keys: str) -> list[str]:
        return table.column(found) if (found := table.find(keys)) else [""] * len(table.numbers)

    aliases = [table.column(header) for header in table.columns if headers.key(header).rstrip("0123456789") in _ALIASES]
    # Only a publisher's numbers last. Those of a user's own table may just count its rows.
    is_published = is_consolidated or all(map(table.named, ("schema", "dataset")))
    keys = column("entitynumber" if is_consolidated else "id" if is_published else "")
    kinds, lists = column("type", "schema", "entitytype", "sdntype"), column("source" if is_consolidated else "dataset")
    for row, (name, programs) in enumerate(zip(table.column(names), column("programs", "sanctions"), strict=True)):
        known_as = [cells.one_line(name), *(alias for found in aliases for alias in cells.several_names(found[row]))]
        on = lists[row].partition(" - ")[0] or title
        entry = ListEntry(cells.identifier(keys[row]) or fold(name), tuple(filter(None, known_as)), on, str(programs))
        yield entry, kinds[row].lower() not in (_NO_COMPANY_IF_PUBLISHED if is_published else _NO_COMPANY)


def _ofac_lines(path: Path, options: ReadOptions) -> list[list[str]]:
    """Return the rows of a file of OFAC's, which has no header and writes a blank as -0-. Any other gives none."""
    if not path.is_file() or is_workbook(data := file_bytes(path, ReadBudget())):
        return []
    text, _ = decoded(path, data, options.encoding)
    if not (first := _OFAC_ROW.match(text.lstrip("\ufeff"))):
        return []
    lines = csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=first[1], skipinitialspace=True)
    return [
        [cell.strip().replace(_OFAC_BLANK, "") for cell in line] for line in lines if len(line) > 3 and line[0].strip()
    ]


def _of_ofac(lines: list[list[str]], files: list[Path]) -> list[_Row]:
    aliases: dict[str, list[str]] = defaultdict(list)
    parties = []
    for line in lines:
        if line[2].lower() in _OFAC_ALIAS_KINDS:
            aliases[line[0]].append(line[3])
        elif not line[1].isdigit():  # a file of addresses numbers its rows here
            parties.append(line)
    if not parties:
        raise InputError(f"{files[0]} has only OFAC's aliases or addresses. Give SDN.CSV too.")
    if not aliases:
        log.warning("%s has few aliases by itself. Give OFAC's ALT.CSV too.", files[0])
    rows = []
    for number, name, kind, programs, *rest in parties:
        names = name, *aliases.pop(number, ()), *_ALIAS_IN_REMARKS.findall("".join(rest[-1:]))
        rows.append((ListEntry(number, names, "OFAC", programs), kind.lower() not in _NO_COMPANY))
    # The two files may be of different days. An alias whose party is missing is still screened.
    return rows + [(ListEntry(number, tuple(names), "OFAC"), True) for number, names in aliases.items()]
