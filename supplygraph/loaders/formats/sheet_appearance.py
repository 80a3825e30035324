"""This module reads what an .xlsx sheet shows beyond its values: leading zeros, errors, hidden rows and its size."""

import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

from supplygraph.support.context import check_cancelled

_REFERENCE = re.compile(r"([A-Z]+)(\d+)")


@dataclass
class SheetAppearance:
    """Rows and columns count from 0."""

    extent: tuple[int, int] = (0, 0)
    shown: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    uncalculated: list[str] = field(default_factory=list)
    dates_from_1904: bool = False
    awaits_calculation: bool = False
    """A program that writes formulas without calculating them sets this, and saves 0 as the value of each."""


def read_appearance(archive: zipfile.ZipFile, sheet: str) -> SheetAppearance:
    appearance, member = SheetAppearance(), _member(archive, sheet)
    if member not in archive.namelist():
        return appearance  # another kind of workbook
    appearance.dates_from_1904 = _is_set(archive, "workbookPr", "date1904")
    appearance.awaits_calculation = _is_set(archive, "calcPr", "fullCalcOnLoad")
    widths, row, column = _zero_padded_styles(archive), 0, -1
    with archive.open(member) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag.endswith("}row"):
                row = int(element.get("r") or row + 1) - 1
                if element.get("hidden") in ("1", "true"):
                    appearance.hidden_rows.add(row)
                row, column = row + 1, -1
                element.clear()
                check_cancelled()
            elif element.tag.endswith("}c"):
                row, column = _place(element.get("r")) or (row, column + 1)
                if len(element):
                    _note(appearance, element, (row, column), widths.get(element.get("s", "0")))
    return appearance


def _note(appearance: SheetAppearance, cell: ElementTree.Element, place: tuple[int, int], width: int | None) -> None:
    appearance.extent = max(appearance.extent[0], place[0] + 1), max(appearance.extent[1], place[1] + 1)
    kind, value = cell.get("t", "n"), cell[-1].text or ""
    has_no_result = len(cell) == 1 or not value or (value == "0" and appearance.awaits_calculation)
    if kind == "e":
        appearance.shown[place] = value
    elif kind == "n" and cell[0].tag.endswith("}f") and has_no_result:
        appearance.shown[place] = ""
        appearance.uncalculated.append(cell.get("r", ""))
    elif kind == "n" and width and value.isdigit():
        appearance.shown[place] = value.zfill(width)


def _place(reference: str | None) -> tuple[int, int] | None:
    if not (match := _REFERENCE.fullmatch(reference or "")):
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _elements(archive: zipfile.ZipFile, member: str, path: str) -> list[ElementTree.Element]:
    return ElementTree.fromstring(archive.read(member)).findall(path) if member in archive.namelist() else []


def _is_set(archive: zipfile.ZipFile, tag: str, setting: str) -> bool:
    return any(entry.get(setting) in ("1", "true") for entry in _elements(archive, "xl/workbook.xml", "{*}" + tag))


def _member(archive: zipfile.ZipFile, sheet: str) -> str:
    sheets = (
        entry for entry in _elements(archive, "xl/workbook.xml", "{*}sheets/{*}sheet") if entry.get("name") == sheet
    )
    links = {value for entry in sheets for key, value in entry.attrib.items() if key.endswith("}id")}
    targets = (
        r.get("Target", "") for r in _elements(archive, "xl/_rels/workbook.xml.rels", "*") if r.get("Id") in links
    )
    return posixpath.normpath(posixpath.join("/xl", next(targets, ""))).lstrip("/")


def _zero_padded_styles(archive: zipfile.ZipFile) -> dict[str, int]:
    """Return, for each style whose format is like `00000`, how many digits it shows."""
    formats = _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    widths = {f.get("numFmtId"): len(code) for f in formats if re.fullmatch("00+", code := f.get("formatCode", ""))}
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf")
    return {str(place): widths[s.get("numFmtId")] for place, s in enumerate(styles) if s.get("numFmtId") in widths}
