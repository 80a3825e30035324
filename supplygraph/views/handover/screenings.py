"""`screen` as a report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from supplygraph.domain.dealings import total
from supplygraph.domain.watch_lists import HIT
from supplygraph.support.wording import count, when
from supplygraph.views.handover.figures import Figures, day, sentence
from supplygraph.views.handover.report import Column, Report, Table

if TYPE_CHECKING:
    from supplygraph.operations.screen.result import Hit, Screening

AN_AID = "This is an aid to screening by name, and no legal clearance."
_TITLES = {"matched": "Matched", "check": "To check", "cleared": "Cleared"}
_NOTES = (
    "Names, aliases and known owners were compared. Addresses and registration numbers were not, so confirm a hit "
    "against the list's own entry. A company with no hit may still have an owner that the graph does not know.",
    "A company counts as owned where listed companies together hold half or more, down any chain. Lists differ in "
    "whether their restrictions reach such a company.",
    "Under Verdict, yes confirms a hit and no clears it. `supplygraph load` takes the workbook's verdicts back, and a "
    "cleared hit stays cleared until the list's entry changes.",
)


def of_screening(result: Screening) -> Report:
    figures = Figures(result, (hit.amount for hit in result.hits))
    by_status = {status: [hit for hit in result.hits if hit.status == status] for status in _TITLES}
    matched = {hit.id: hit for hit in by_status["matched"]}
    doubtful = {hit.id for hit in by_status["check"]} - matched.keys()
    whom = f" of {result.names[result.buyer]}" if result.buyer else ""
    among = f"Of {count(result.screened, 'known supplier' if result.buyer else 'company')}{whom}"
    said = [f"{among}, {len(matched):,} matched a list or a listed owner, and {len(doubtful):,} should be checked"]
    if paid := total(hit.amount for hit in matched.values() if hit.tier == 1):
        said.append(f"{figures.money(paid)} was paid directly to those that matched")
    if result.former:
        said.append(f"Former suppliers have {count(len(result.former), 'hit')}")
    tables = [
        hit_table(_TITLES[status], hits, result.names, figures if result.buyer else None)
        for status, hits in by_status.items()
    ]
    tables.append(hit_table("Former suppliers", result.former, result.names, None))
    used = "; ".join(
        f"{one.name} of {day(one.date)} ({', '.join(one.files)}: {count(one.entries, 'entry')})" for one in result.lists
    )
    skipped = sum(one.skipped for one in result.lists)
    return Report(
        f"Screening of the suppliers{whom}" if result.buyer else "Screening against watch lists",
        " ".join([*map(sentence, said), AN_AID]),
        [table for table in tables if table.rows],
        _NOTES,
        [(f"{len(matched):,}", "matched"), (f"{len(doubtful):,}", "to check"), (f"{result.screened:,}", "screened")],
        basis=f"Lists used: {used}." + (f" {figures.basis()}" if result.buyer else ""),
        limits=[f"Left out of the lists: {skipped:,} people, vessels and aircraft."] if skipped else [],
        hints=[when(result.hits, "`resolve-hit COMPANY no` clears a hit.")],
    )


def hit_table(title: str, hits: Sequence[Hit], names: Mapping[str, str], figures: Figures | None) -> Table:
    columns = [Column("Company", "name"), Column("Listed as", "prose"), Column("List", "prose"), Column("Why", "prose")]
    rows: list[list[object]] = [
        [hit.name, hit.listed_as, hit.list, hit.reason[:1].upper() + hit.reason[1:]] for hit in hits
    ]
    if any(hit.path for hit in hits):
        columns += [
            Column("Tier", "number"),
            Column("Through", "prose"),
            *([figures.column("Spend")] if figures else ()),
        ]
        for row, hit in zip(rows, hits, strict=True):
            row += [
                hit.tier,
                " > ".join(names[id_] for id_ in (hit.path or ())[1:-1]),
                *([hit.amount] if figures else ()),
            ]
    claims = [(hit.id, HIT, hit.key) for hit in hits]
    return Table(
        title, columns, rows, claims=claims, yes_means="yes confirms that it is the listed party. no clears it."
    )
