"""`impact` as a report."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.support.wording import count, some
from supplygraph.views.handover import notes
from supplygraph.views.handover.report import Box, Column, Details, Report, Table, Tier, detail_columns, details_of
from supplygraph.views.text import amount, percent

if TYPE_CHECKING:
    from supplygraph.operations.impact.result import Affected, Impact

_TIER, _COMPANY = Column("Tier", "number"), Column("Company", "name")
_HOW = (
    "A company's share at risk is the mean of its suppliers' shares, weighted by amount, where one that is out counts "
    "as 100%. It assumes no stock and no switching. Only the first tier is summed, as later ones pass the same loss on."
)
_SOLE = (
    "A sole source is an affected supplier that none of the buyer's unaffected suppliers competes with or closely "
    "resembles. Those to call are unaffected companies of the same kind, as far as the graph can tell."
)


def of_impact(result: Impact, details: Details) -> Report:
    names, known = result.names, [own for own in result.affected if own.basis == "known"]
    who = (
        some((names[id_] for id_ in result.out), 3, " and ")
        if len(result.out) <= 2
        else count(len(result.out), "company")
    )
    title = f"If {who} {'stops' if len(result.out) == 1 else 'stop'} supplying"
    figures = [(amount(result.amount_at_risk), "at risk" if result.buyer else "at risk in tier 1")]
    figures += [(f"{len(result.out):,}", "out"), (f"{len(known):,}", "hit, by known links")]
    figures += [(f"{sum(bool(own.sole_sources) for own in known):,}", "with a sole source")]
    tables = [_hit(result, known, details), *_calls(result, known), *_likely(result, details)]
    return Report(
        title + (f": the effect on {names[result.buyer]}" if result.buyer else ""),
        _answer(result, known),
        tables,
        [_HOW, _SOLE, notes.AMOUNTS, notes.KNOWN_ONLY, notes.CONFIDENCE],
        [figure for figure in figures if figure[0]],
        _tiers(result, known) if known else (),
    )


def _answer(result: Impact, known: list[Affected]) -> str:
    first = [own for own in known if own.tier == 1]
    if not known:
        whom = result.names[result.buyer] if result.buyer else "any company"
        hint = " Likely paths are listed." if result.affected else " --inferred looks for likely paths."
        return f"No known link in force on {result.as_of} carries the outage to {whom.rstrip('.')}.{hint}"
    if result.buyer:
        (own,) = (own for own in known if own.id == result.buyer)
        sole = f" Sole sources: {some((result.names[id_] for id_ in own.sole_sources), 3, '; ').rstrip('.')}."
        return f"{own.name} has {_at_risk(own)}.{sole * bool(own.sole_sources)}"
    cost = "" if result.amount_at_risk is None else f", with {amount(result.amount_at_risk)} at risk"
    beyond = f", and {len(known) - len(first):,} more through them" * (len(known) > len(first))
    hit = f"The outage hits {count(len(first), 'company')} directly{cost}{beyond}."
    return f"{hit} Hardest hit is {first[0].name}, with {_at_risk(first[0])}."


def _at_risk(own: Affected) -> str:
    if own.amount_at_risk is None:
        return f"{percent(own.share_at_risk)} of its known supply at risk, counting all suppliers alike"
    unpriced = f", leaving out {count(own.unpriced, 'supplier')} with no amount" * bool(own.unpriced)
    return f"{amount(own.amount_at_risk)} at risk, or {percent(own.share_at_risk)} of its known spend{unpriced}"


def _tiers(result: Impact, known: list[Affected]) -> list[Tier]:
    def box(own: Affected) -> Box:
        size = ", ".join(filter(None, [amount(own.amount_at_risk), percent(own.share_at_risk)]))
        return Box(own.name, f"{size}, through {result.names[own.path[-2]]}", own.share_at_risk)

    felt = dict.fromkeys([*(own.path[0] for own in known), *result.out])
    tiers = [Tier(f"Tier {tier}", list(map(box, own))) for tier, own in groupby(known, lambda own: own.tier)]
    return [Tier("Out", [Box(result.names[id_]) for id_ in felt]), *tiers]


def _path(result: Impact, own: Affected) -> str:
    return " > ".join(result.names[id_] for id_ in own.path[:-1])


def _hit(result: Impact, known: list[Affected], details: Details) -> Table:
    columns = [_TIER, _COMPANY, *detail_columns(details), Column("Amount at risk", "amount")]
    columns += [Column("Share at risk", "share"), Column("Unpriced suppliers", "number")]
    rows = [
        [
            own.tier,
            own.name,
            *details_of(details, own.id),
            own.amount_at_risk,
            own.share_at_risk,
            own.unpriced or None,
            *named,
        ]
        for own in known
        for named in [(_path(result, own), some((result.names[id_] for id_ in own.sole_sources), 4, "; "))]
    ]
    return Table("Who is hit", [*columns, Column("Through", "prose"), Column("Sole sources", "prose")], rows)


def _calls(result: Impact, known: list[Affected]) -> list[Table]:
    """For the buyer, or else for the first tier. JSON has them for all."""
    rows = [
        [own.name, result.names[id_], id_ in own.sole_sources, "; ".join(calls) or "none found"]
        for own in known
        if (own.id == result.buyer if result.buyer else own.tier == 1)
        for id_ in dict.fromkeys([*(other.replaces for other in own.replacements), *own.sole_sources])
        for calls in [[o.name + " (supplies it already)" * o.known for o in own.replacements if o.replaces == id_]]
    ]
    columns = [
        Column("Buyer", "name"),
        Column("In place of", "prose"),
        Column("Sole source"),
        Column("Could call", "prose"),
    ]
    return [Table("Whom to call", columns, rows)] if rows else []


def _likely(result: Impact, details: Details) -> list[Table]:
    likely = [own for own in result.affected if own.basis == "inferred"]
    rows = [[own.tier, own.name, *details_of(details, own.id), own.confidence, _path(result, own)] for own in likely]
    columns = [_TIER, _COMPANY, *detail_columns(details), Column("Confidence", "share"), Column("Through", "prose")]
    return (
        [Table("Perhaps hit too", columns, rows, notes.capped(result.inferred_left_out, "its most confident"))]
        if rows
        else []
    )
