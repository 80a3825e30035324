"""Which dealings count, when several files list the same ones.

Rows of one file all count, even identical ones. Rows of different files are one dealing if they agree on the two
companies, the date, the amount and every other column that both files have. They are matched one to one: if one file
lists a payment twice and another three times, it counts three times. The companies are those that a row was stated
about, so a merge changes no total.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from supplygraph.domain.dealings import Dealing
from supplygraph.domain.names import fold
from supplygraph.domain.relations import CONSUMES
from supplygraph.provenance.statements import EXPORTED, Key, Statement

_DAY = re.compile(r"(\d{4}|\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?:[ t]00:00(?::00)?)?")
Stated = tuple[Key, Statement]
"""A statement of dealings, after the pair of companies that it was made about."""


class Counting(NamedTuple):
    counted: list[tuple[Statement, Sequence[Dealing]]]
    """This has each dealing that counts once, under one of the statements that list it."""
    repeats: list[tuple[Statement, Statement]]
    """For each further listing, this has the statement that it is in and the one under which it counts."""
    lookalikes: list[tuple[Statement, Statement]]
    """These pairs each have a row of the same date and amount. Both count, as another column differs."""
    differing: set[str]
    """These are the columns in which they differ."""


def stated_on(edge: tuple[str, str, str], statements: Iterable[Statement]) -> list[Stated]:
    """Pair an edge's statements of dealings with the seller and buyer that each was made about."""
    stated = [(statement.original_ids or edge[:2], statement) for statement in statements if statement.dealings]
    return [((seller, buyer), s) for (buyer, seller), s in stated] if edge[2] == CONSUMES.type else stated


def count_once(stated: Sequence[Stated]) -> Counting:
    """Count the dealings of one claim. The result does not depend on the order in which files were loaded."""
    if len(stated) == 1 and not (only := stated[0][1]).superseded_by:  # by far the commonest case
        return Counting([(only, only.dealings)], [], [], set())
    paths = {statement.file.path for _, statement in stated}
    by_pair: dict[Key, list[Statement]] = defaultdict(list)
    for pair, statement in stated:
        if paths.isdisjoint(statement.superseded_by):
            by_pair[pair].append(statement)
    result = Counting([], [], [], set())
    for statements in by_pair.values():
        if len(set(map(_ledger_of, statements))) == 1:
            result.counted.extend((statement, statement.dealings) for statement in statements)
        else:
            _match_repeats(statements, result)
    return result


@dataclass(slots=True)
class _Listing:
    """One dealing, with all that the files which list it say of it."""

    dealing: Dealing
    statement: Statement
    ledgers: set[tuple[str, str]]
    cells: dict[str, Any] = field(default_factory=dict)


def _match_repeats(statements: list[Statement], result: Counting) -> None:
    # The file with the most columns goes first, so that a repeat keeps the fullest details.
    statements = sorted(statements, key=lambda s: (-len(s.file.columns), not s.file.category_column, _ledger_of(s)))
    alike: dict[tuple[Any, ...], list[_Listing]] = defaultdict(list)
    listings: list[list[_Listing]] = []
    # An export has only converted amounts.
    converted = any(statement.file.path == EXPORTED for statement in statements)
    for statement in statements:
        ledger = _ledger_of(statement)
        listings.append([])
        for dealing in statement.dealings:
            amount = dealing.value if converted else dealing.amount
            same_day = [] if statement.added and not dealing.day else alike[dealing.day, amount]
            if others := [listing for listing in same_day if ledger not in listing.ledgers]:
                cells = _cells(dealing, statement)
                if first := next((listing for listing in others if not _differences(listing, cells)), None):
                    first.ledgers.add(ledger)
                    first.cells |= cells
                    if dealing.category and not first.dealing.category:
                        first.dealing = first.dealing._replace(category=dealing.category)
                    result.repeats.append((statement, first.statement))
                    continue
                result.lookalikes.append((statement, others[0].statement))
                result.differing.update(_differences(others[0], cells))
            same_day.append(listing := _Listing(dealing, statement, {ledger}))
            listings[-1].append(listing)
    for statement, kept in zip(statements, listings, strict=True):
        result.counted.append((statement, [listing.dealing for listing in kept]))


def _ledger_of(statement: Statement) -> tuple[str, str]:
    """Rows that have the same ledger never repeat one another."""
    file = statement.file
    return "" if file.from_format_2 and file.path != EXPORTED else file.path, statement.source


def _differences(listing: _Listing, cells: dict[str, Any]) -> list[str]:
    listing.cells = listing.cells or _cells(listing.dealing, listing.statement)
    return [column.strip() for column, cell in cells.items() if listing.cells.get(column, cell) != cell]


def _cells(dealing: Dealing, statement: Statement) -> dict[str, Any]:
    """Return a row's cells but for its date and amount, in a form that does not depend on how the file was saved."""
    cells: dict[str, Any] = dict.fromkeys(statement.file.columns, "") | dict(dealing.details)
    if statement.file.category_column:
        cells[statement.file.category_column] = dealing.category
    comparable = {_column(name): _comparable(cell) for name, cell in cells.items()}
    # These keys can be no column's, and are left out where the row does not say.
    currency = "" if statement.file.path == EXPORTED else dealing.currency
    return comparable | {key: said for key, said in ((" end", dealing.end), (" currency", currency)) if said}


@lru_cache(maxsize=1024)
def _column(header: str) -> str:
    """Invoice, Invoice No and Invoice Number are one column."""
    return "".join(filter(str.isalnum, re.sub(r"(?<=\w)[ _]+(?:no|nr|num|number)\.?$", "", fold(header))))


def _comparable(cell: Any) -> Any:
    """A column is read as numbers only if all of it is, so one file may have 1001 where another has "1001"."""
    text = fold(str(cell)).removesuffix(".0")
    if day := _DAY.fullmatch(text):  # which a workbook writes with the year first, and a CSV file as it likes
        return sorted(int(part) % 100 for part in day.groups())
    return text.lstrip("0") or "0" if text.isdigit() else text
