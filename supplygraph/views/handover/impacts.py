"""`impact` as a report."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.support.context import spell
from supplygraph.support.wording import count, some, when
from supplygraph.views.handover import notes
from supplygraph.views.handover.figures import Figures, sentence, share_column
from supplygraph.views.handover.report import Box, Column, Details, Report, Table, Tier, detail_columns, details_of
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.impact.result import Affected, Impact

_TIER, _COMPANY, _THROUGH = Column("Tier", "number"), Column("Company", "name"), Column("Through", "prose")
_HOW = (
    "A company's amount at risk is what it pays each supplier times that supplier's share at risk, where one that is "
    "out counts as 100%. Its own share is that amount over its purchases. At most is the loss if every affected "
    "supplier stopped wholly. This assumes no stock and no switching. The total counts only what is paid directly to "
    "those that are out, as later tiers pass the same loss on. A later amount can exceed it, since "
    "a missing input stops sales that are worth more than itself."
)
_SOLE = (
    "A supplier is called a sole source only if the buyer has at least three other suppliers whose trade is known, and "
    "none of them is in its trade. Those to call are unaffected companies in the same trade, and are leads to check."
)


def of_impact(result: Impact, details: Details, where: Sequence[str] = ()) -> Report:
    """`where` are the conditions that chose the companies that are out."""
    return _ImpactReport(result, details).report(where)


class _ImpactReport:
    def __init__(self, result: Impact, details: Details) -> None:
        self.result, self.details, self.names = result, details, result.names
        self.known = [hit for hit in result.affected if hit.basis == "known"]
        self.priced = sorted(
            (h for h in self.known if h.amount_at_risk is not None), key=lambda h: -(h.amount_at_risk or 0)
        )
        self.figures = Figures(result, [result.total_at_risk, *(hit.amount_at_most for hit in self.known)])

    def report(self, where: Sequence[str]) -> Report:
        result, known = self.result, self.known
        names = [self.names[id_] for id_ in result.out]
        who = some(names, 3, " and " if len(names) == 2 else "; ")
        if where:
            who = f"the {count(len(names), 'company')} with {' and '.join(where)}" if len(names) > 1 else who
        title = f"If {who} {'stops' if len(names) == 1 else 'stop'} supplying"
        headline = [
            (self.figures.money(result.total_at_risk), "at risk" if result.buyer else "paid directly to those out"),
            (f"{len(result.out):,}", "out"),
            (f"{len(known):,}", "hit, by known links"),
            (f"{len(known) - len(self.priced):,}", "of those by an amount not known"),
        ]
        tables = [
            *self._hit(),
            *self._unpriced(),
            *self._calls(),
            *notes.lapsed_links(result.lapsed, self.figures),
            *self._likely(),
        ]
        unreached = when(not result.affected, f"{spell('inferred', True)} looks for likely paths.")
        inferred = [notes.CONFIDENCE] if len(result.affected) > len(known) else []
        return Report(
            title + (f": the effect on {self.names[result.buyer]}" if result.buyer else ""),
            " ".join(map(sentence, self._answer())),
            tables,
            [_HOW, notes.PURCHASES, _SOLE, notes.KNOWN_ONLY, *inferred],
            headline,
            self._tiers(),
            basis=self.figures.basis(),
            limits=[*self._coverage(), *notes.lapsed_count(result.lapsed), *self.figures.limits()],
            hints=[unreached, *notes.hints(result.inferred_left_out, result.lapsed)],
        )

    def _answer(self) -> list[str]:
        result, known = self.result, self.known
        if not known:
            whom = self.names[result.buyer] if result.buyer else "any company"
            return [f"In this period, no known link carries the outage to {whom}"]
        if result.buyer:
            (hit,) = (hit for hit in known if hit.id == result.buyer)
            sole = [f"Sole sources: {self._named(hit.sole_sources)}"] if hit.sole_sources else []
            return [f"{hit.name} has {self._at_risk(hit)}", f"Suppliers hit: {self._suppliers_hit(hit)} known", *sole]
        direct = sum(hit.tier == 1 for hit in known)
        beyond = when(len(known) > direct, f", and {len(known) - direct:,} more through them")
        said = [f"The outage hits {count(direct, 'company')} directly{beyond}"]
        if result.total_at_risk is None:
            return [*said, "No amount is known for any of the direct links"]
        said.append(f"{self.figures.money(result.total_at_risk)} is paid directly to those that are out")
        return [*said, f"Hardest hit is {self.priced[0].name}, with {self._at_risk(self.priced[0])}"]

    def _at_risk(self, hit: Affected) -> str:
        money = self.figures.money
        at_most = when(
            hit.amount_at_most not in (None, hit.amount_at_risk), f", and at most {money(hit.amount_at_most)}"
        )
        if hit.amount_at_risk is None:
            return f"an amount at risk that is not known{at_most}"
        estimated = when(any(part.amount and part.id not in self.result.out for part in hit.through), "an estimated ")
        amount = estimated + money(hit.amount_at_risk)
        return f"{amount} at risk ({percent(hit.share_at_risk)} of its known purchases){at_most}"

    def _coverage(self) -> list[str]:
        if not (coverage := self.result.coverage) or not coverage.links:
            return []
        who = f"{self.names[self.result.buyer]} has" if self.result.buyer else "The companies hit have"
        return [
            f"{who} {count(coverage.links, 'known supplier link')}. An amount is known for {coverage.priced:,}, and "
            f"the supplier's own suppliers for {coverage.traced:,}."
        ]

    def _tiers(self) -> list[Tier]:
        def box(hit: Affected) -> Box:
            size = when(hit.amount_at_risk is None, "amount ") + self.figures.with_share(
                hit.amount_at_risk, hit.share_at_risk
            )
            ways = [part.id for part in hit.through] or hit.path[-2:-1]
            return Box(hit.name, f"{size}, through {some(map(self.names.get, ways), 1, ' ')}", hit.share_at_risk)

        felt = dict.fromkeys([*(hit.path[0] for hit in self.known), *self.result.out])
        tiers = [Tier(f"Tier {tier}", list(map(box, hits))) for tier, hits in groupby(self.known, lambda hit: hit.tier)]
        return [Tier("Out", [Box(self.names[id_]) for id_ in felt]), *tiers] if tiers else []

    def _named(self, ids: Sequence[str]) -> str:
        return some((self.names[id_] for id_ in ids), 3, "; ")

    def _suppliers_hit(self, hit: Affected) -> str:
        return f"{hit.suppliers_hit:,} of {hit.suppliers_known:,}"

    def _hit(self) -> list[Table]:
        def through(hit: Affected) -> str:
            several = len(hit.through) > 1
            return some(
                (self.names[t.id] + when(several, f" ({self.figures.money(t.amount)})") for t in hit.through), 3, "; "
            )

        columns = [_COMPANY, _TIER, *detail_columns(self.details), self.figures.column("Amount at risk")]
        columns += [share_column("Share at risk"), self.figures.column("At most"), Column("Suppliers hit"), _THROUGH]
        rows = [
            [
                hit.name,
                hit.tier,
                *details_of(self.details, hit.id),
                *figures,
                through(hit),
                self.figures.last_seen(hit.last_seen),
            ]
            for hit in self.priced
            for figures in [(hit.amount_at_risk, hit.share_at_risk, hit.amount_at_most, self._suppliers_hit(hit))]
        ]
        return [Table("Who is hit", [*columns, notes.LAST_SEEN], rows)] if rows else []

    def _unpriced(self) -> list[Table]:
        hits = sorted((hit for hit in self.known if hit.amount_at_risk is None), key=lambda hit: -hit.suppliers_hit)
        columns = [
            _COMPANY,
            _TIER,
            *detail_columns(self.details),
            Column("Suppliers hit"),
            self.figures.column("At most"),
        ]
        rows = [
            [
                h.name,
                h.tier,
                *details_of(self.details, h.id),
                self._suppliers_hit(h),
                h.amount_at_most,
                self._path(h),
                self.figures.last_seen(h.last_seen),
            ]
            for h in hits
        ]
        note = "Every way from the outage to these has a link with no amount. They may be hit as hard as any."
        return (
            [Table("Hit by an amount not known", [*columns, Column("One way", "prose"), notes.LAST_SEEN], rows, note)]
            if rows
            else []
        )

    def _path(self, hit: Affected) -> str:
        return " > ".join(self.names[id_] for id_ in hit.path[:-1])

    def _calls(self) -> list[Table]:
        """List them for the buyer, or else for the first tier. JSON has them for all."""
        rows = []
        for hit in (h for h in self.known if (h.id == self.result.buyer if self.result.buyer else h.tier == 1)):
            stopped = [id_ for id_ in (*(part.id for part in hit.through), hit.path[-2]) if id_ in self.result.out]
            for id_ in dict.fromkeys([*(other.replaces for other in hit.replacements), *hit.sole_sources, *stopped]):
                calls = [
                    o.name + when(o.known, " (supplies it already)") for o in hit.replacements if o.replaces == id_
                ]
                rows.append(
                    [hit.name, self.names[id_], when(id_ in hit.sole_sources, "yes"), "; ".join(calls) or "none found"]
                )
        columns = [Column("Buyer", "name"), Column("In place of", "prose"), Column("Sole source")]
        return [Table("Whom to call", [*columns, Column("Could call", "prose")], rows)] if rows else []

    def _likely(self) -> list[Table]:
        likely = [hit for hit in self.result.affected if hit.basis == "inferred"]
        rows = [
            [
                hit.tier,
                hit.name,
                *details_of(self.details, hit.id),
                hit.confidence,
                self._path(hit),
                " ".join(map(str, hit.quotes)),
            ]
            for hit in likely
        ]
        columns = [
            _TIER,
            _COMPANY,
            *detail_columns(self.details),
            Column("Confidence", "share"),
            _THROUGH,
            notes.QUOTED,
        ]
        note = notes.capped(self.result.inferred_left_out, "its most confident")
        return [Table("Perhaps hit too", columns, rows, note)] if rows else []
