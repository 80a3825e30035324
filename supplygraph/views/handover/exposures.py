"""`exposure` as a report."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.domain.dealings import total
from supplygraph.support.wording import count, some, when
from supplygraph.views.handover import notes
from supplygraph.views.handover.figures import NOT_KNOWN, Figures, sentence, share_column
from supplygraph.views.handover.report import Box, Column, Details, Report, Table, Tier, detail_columns, details_of

if TYPE_CHECKING:
    from supplygraph.analysis.exposure import Dependency
    from supplygraph.operations.exposure import Exposure

_TIER, _COMPANY = Column("Tier", "number"), Column("Company", "name")
_SALES = (
    "A company's sales are its known ones, but at least its known purchases. A link with no amount passes nothing on."
)


def of_exposure(result: Exposure, details: Details) -> Report:
    return _ExposureReport(result, details).report()


class _ExposureReport:
    def __init__(self, result: Exposure, details: Details) -> None:
        self.result, self.details = result, details
        self.figures = Figures(result, (dependency.amount for dependency in result.known))
        self.upstream = result.direction == "upstream"
        self.noun, self.money = ("supplier", "spend") if self.upstream else ("customer", "sales")
        self.first = [dependency for dependency in result.known if dependency.tier == 1]
        self.names = {dependency.id: dependency.name for dependency in result.known}
        self.size = self.figures.column("Amount"), share_column(f"Share of {self.money}")

    def report(self) -> Report:
        result, noun = self.result, self.noun
        headline = [
            (self.figures.money(result.amount), f"known {self.money}"),
            (f"{len(self.first):,}", f"direct {noun}s"),
            (f"{len(result.known) - len(self.first):,}", "known beyond them"),
            (f"{len(result.choke_points):,}", "choke points"),
        ]
        tables = [
            *self._groups(),
            self._known(),
            *self._choke_points(),
            *notes.lapsed_links(result.lapsed, self.figures),
        ]
        return Report(
            f"{result.name}: exposure to {noun}s" + when(result.by, f", by {result.by}"),
            " ".join(map(sentence, self._by_property() + self._answer())),
            tables + self._inferred(),
            [
                notes.PURCHASES if self.upstream else _SALES,
                notes.KNOWN_ONLY,
                *([notes.CONFIDENCE] if result.inferred else []),
            ],
            headline,
            self._tiers(),
            basis=self.figures.basis(),
            limits=[*self._coverage(), *notes.lapsed_count(result.lapsed), *self.figures.limits()],
            hints=notes.hints(result.inferred_left_out, result.lapsed),
        )

    def _answer(self) -> list[str]:
        result, first = self.result, self.first
        if not first:
            return [f"{result.name} has no known {self.noun} in this period"]
        said = f"{result.name} has {count(len(first), f'known {self.noun}')}"
        if result.amount is None:
            return [f"{said}, but no amount is known for any"]
        largest = f"The largest is {first[0].name}, with {self.figures.with_share(first[0].amount, first[0].share)}"
        return [f"{said}, and {self.figures.money(result.amount)} of known {self.money}", largest]

    def _by_property(self) -> list[str]:
        said = []
        for tier, groups in groupby(self.result.groups, lambda group: group.tier):
            priced = sorted((group for group in groups if group.amount), key=lambda group: -(group.amount or 0))
            parts = [f"{g.value or NOT_KNOWN} {self.figures.with_share(g.amount, g.share)}" for g in priced]
            lead = f"Direct {self.money} by {self.result.by}" if tier == 1 else f"Passed on to tier {tier}"
            said += [f"{lead}: {some(parts, 3 if tier == 1 else 2)}"] if parts else []
        return said

    def _coverage(self) -> list[str]:
        if not (coverage := self.result.coverage) or not coverage.links:
            return []
        return [
            f"Of {count(coverage.links, f'direct {self.noun}')}, an amount is known for {coverage.priced:,}, and their "
            f"own {self.noun}s for {coverage.traced:,}."
            + when(self.result.unpriced, " Those with no amount are in no total.")
        ]

    def _tiers(self) -> list[Tier]:
        def box(dependency: Dependency) -> Box:
            size = self.figures.with_share(dependency.amount, dependency.share)
            way = self._through(dependency, amounts=False)
            detail = when(dependency.amount is None, "amount ") + size + when(way, f", through {way}")
            return Box(dependency.name, detail, dependency.share)

        whole = Box(self.result.name, when(self.result.amount, f"{self.figures.money(self.result.amount)} in all"))
        tiers = [
            Tier(f"Tier {tier}", list(map(box, found))) for tier, found in groupby(self.result.known, lambda d: d.tier)
        ]
        return [Tier("The company", [whole]), *tiers] if tiers else []

    def _through(self, dependency: Dependency, *, amounts: bool) -> str:
        """An amount is said to run only through the links that carry it."""
        parts = [part for part in dependency.through if part.amount is not None] or list(dependency.through)
        priced = amounts and len(parts) > 1 and dependency.amount is not None
        named = (self.names[part.id] + when(priced, f" ({self.figures.money(part.amount)})") for part in parts)
        return some(named, 3 if amounts else 1, "; " if amounts else " ")

    def _known(self) -> Table:
        rows = [
            [
                d.tier,
                d.name,
                *details_of(self.details, d.id),
                d.amount,
                d.share,
                self._through(d, amounts=True),
                self.figures.last_seen(link.last_seen),
                link.basis,
            ]
            for d in self.result.known
            for link in d.path[-1:]
        ]
        columns = [_TIER, _COMPANY, *detail_columns(self.details), *self.size, Column("Through", "prose")]
        note = when(
            len(rows) > len(self.first),
            f"Beyond tier 1, amount and share are the part of the company's {self.money} that is passed on that far, "
            "in proportion. Each company is listed at its nearest tier.",
        )
        return Table(f"Known {self.noun}s", [*columns, notes.LAST_SEEN, Column("Source")], rows, note)

    def _groups(self) -> list[Table]:
        rows = [[g.tier, g.value or NOT_KNOWN, g.companies, g.amount, g.share] for g in self.result.groups]
        sums = (
            f"tier {tier}: {self.figures.money(total(group.amount for group in groups))}"
            for tier, groups in groupby(self.result.groups, lambda group: group.tier)
        )
        columns = [_TIER, Column(str(self.result.by).capitalize(), "name"), Column("Companies", "number"), *self.size]
        return [Table(f"By {self.result.by}", columns, rows, f"In all, {'; '.join(sums)}.")] if rows else []

    def _choke_points(self) -> list[Table]:
        direct = {dependency.id: dependency.amount for dependency in self.first}
        rows = [
            [
                p.name + when(p.members, " (group)"),
                p.amount,
                p.share,
                total(direct.get(id_, 0) for id_ in p.members or [p.id]),
                p.only_way_to,
                some((self.names[id_] for id_ in p.members), 5, "; "),
            ]
            for p in self.result.choke_points
        ]
        columns = [_COMPANY, *self.size, self.figures.column("Of which direct"), Column("Only way to", "number")]
        columns += [Column("Members", "prose")]
        note = (
            f"This much of the company's {self.money} passes through each, in all tiers together. The part that is not "
            f"direct is an estimate, and is too high where few of a {self.noun}'s own {self.noun}s are known."
        )
        return [Table("Choke points", columns, rows, note)] if rows else []

    def _inferred(self) -> list[Table]:
        result = self.result
        rows = [
            [d.tier, d.name, *details_of(self.details, d.id), d.confidence, d.route, " ".join(map(str, d.quotes))]
            for d in result.inferred
        ]
        columns = [
            _TIER,
            _COMPANY,
            *detail_columns(self.details),
            Column("Confidence", "share"),
            Column("Path", "prose"),
            notes.QUOTED,
        ]
        note = notes.capped(result.inferred_left_out, f"the {result.max_inferred:,} most confident")
        return [Table(f"Likely {self.noun}s", columns, rows, note)] if rows else []
