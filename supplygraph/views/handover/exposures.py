"""`exposure` as a report."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.support.wording import count
from supplygraph.views.handover import notes
from supplygraph.views.handover.report import Box, Column, Details, Report, Table, Tier, detail_columns, details_of
from supplygraph.views.text import amount, percent

if TYPE_CHECKING:
    from supplygraph.analysis.exposure import Dependency
    from supplygraph.operations.exposure import Exposure

_TIER, _COMPANY, _PATH = Column("Tier", "number"), Column("Company", "name"), Column("Path", "prose")
_SIZE = Column("Amount", "amount"), Column("Share", "share")


def of_exposure(result: Exposure, details: Details) -> Report:
    upstream = result.direction == "upstream"
    noun, money = ("supplier", "spend") if upstream else ("customer", "sales")
    first = [own for own in result.known if own.tier == 1]
    figures = [(amount(result.amount), f"known {money}")] * (result.amount is not None)
    figures += [(f"{len(first):,}", f"direct {noun}s"), (f"{len(result.known) - len(first):,}", "known beyond them")]
    figures += [(f"{len(result.choke_points):,}", "choke points")]
    tiers = [Tier("The company", [Box(result.name, f"{amount(result.amount)} in all" * bool(result.amount))])]
    tiers += [Tier(f"Tier {tier}", list(map(_box, own))) for tier, own in groupby(result.known, lambda own: own.tier)]
    tables = [_known(result, details, noun, money), *_groups(result), *_choke_points(result, money)]
    return Report(
        f"{result.name}: exposure to {noun}s on {result.as_of}",
        _answer(result, first, noun, money),
        tables + _inferred(result, details, noun),
        [notes.AMOUNTS, notes.KNOWN_ONLY, notes.CONFIDENCE],
        figures,
        tiers if first else (),
    )


def _answer(result: Exposure, first: list[Dependency], noun: str, money: str) -> str:
    said = f"{result.name} has {count(len(first), f'known {noun}')}" if first else f"{result.name} has no known {noun}"
    if result.amount:
        said += f", and {amount(result.amount)} of {money}; {percent(first[0].share)} of it is with {first[0].name}"
    said = said.rstrip(".") + "."
    if result.unpriced:
        treated = "so all weigh alike" if result.amount is None else "and left out of the shares"
        said += f" Links with no amount: {result.unpriced:,}, {treated}."
    return said + f" Links left out as ended or not begun: {result.not_in_force:,}." * bool(result.not_in_force)


def _box(own: Dependency) -> Box:
    size = ", ".join(filter(None, [amount(own.amount), percent(own.share)])) or "no amount"
    return Box(own.name, size + (f", through {own.path[-2].name}" if own.tier > 1 else ""), own.share)


def _known(result: Exposure, details: Details, noun: str, money: str) -> Table:
    rows = [
        [own.tier, own.name, *details_of(details, own.id), own.amount, own.share, own.route] for own in result.known
    ]
    deep = any(own.tier > 1 for own in result.known)
    note = (
        f"Beyond tier 1, amount and share are the part of its own {money} that is passed on that far, in proportion."
        * deep
    )
    return Table(f"Known {noun}s", [_TIER, _COMPANY, *detail_columns(details), *_SIZE, _PATH], rows, note)


def _groups(result: Exposure) -> list[Table]:
    rows = [[group.value or "(not given)", group.companies, group.amount, group.share] for group in result.groups]
    columns = [Column(str(result.by).capitalize(), "name"), Column("Companies", "number"), *_SIZE]
    return [Table(f"Tier 1 by {result.by}", columns, rows)] if rows else []


def _choke_points(result: Exposure, money: str) -> list[Table]:
    rows = [[point.name, point.amount, point.share, point.only_way_to] for point in result.choke_points]
    note = (
        f"How much of its {money} passes through each, in all tiers together, by known links. "
        "Where few of a partner's own links are known, those few take its whole share."
    )
    return [Table("Choke points", [_COMPANY, *_SIZE, Column("Only way to", "number")], rows, note)] if rows else []


def _inferred(result: Exposure, details: Details, noun: str) -> list[Table]:
    rows = [[own.tier, own.name, *details_of(details, own.id), own.confidence, own.route] for own in result.inferred]
    columns = [_TIER, _COMPANY, *detail_columns(details), Column("Confidence", "share"), _PATH]
    note = notes.capped(result.inferred_left_out, f"the {result.max_inferred:,} most confident")
    return [Table(f"Likely {noun}s", columns, rows, note)] if rows else []
