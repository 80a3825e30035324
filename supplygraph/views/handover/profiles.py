"""`company` as a report."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.domain.leads import lead
from supplygraph.domain.relations import REVIEW, Ownership
from supplygraph.domain.verdicts import ANSWERS
from supplygraph.support.wording import some, when
from supplygraph.views.confidence import odds
from supplygraph.views.handover.groups import OF_THE_GROUP
from supplygraph.views.handover.report import Column, Report, Table

if TYPE_CHECKING:
    from supplygraph.operations.company import Partner, Profile

_BASES = (
    "Known means that a source or a person stated it. A lead is inferred, and has to be checked, as has what a "
    "document says. An amount is the total of all years."
)


def standing(partner: Partner) -> str:
    """Say in a word or two how sure a claim is."""
    if partner.basis != "inferred":
        return {"read": "in a document"}.get(partner.basis, partner.basis)
    word = lead(partner.confidence, partner.calibration)
    return f"{word} lead" if word else "a guess"


def evidence(partner: Partner, *, people: bool = True) -> list[str]:
    """Return what speaks for a claim, or against it, in sentences. With `people`, their verdicts are among them."""
    files = [source for source in partner.sources if source != REVIEW]
    said = [when(files, f"{'Denied' if partner.basis == 'rejected' else 'Stated'} by {some(files)}.")]
    said += [f"{by or 'Somebody'} said {ANSWERS[holds]}." for by, holds in partner.said if people]
    said += map(str, partner.quotes) if partner.quotes else [partner.reason and f"{partner.reason.rstrip('.')}."]
    if partner.confidence and lead(partner.confidence, partner.calibration):
        said.append(f"The chance that it is true is {odds(partner.confidence)}.")
    return list(filter(None, said))


def of_profile(profile: Profile) -> Report:
    columns = [
        Column("Company", "name"),
        Column("Basis"),
        Column("Amount" + when(profile.currency, f" ({profile.currency})"), "amount"),
        Column("Last seen", "day"),
    ]
    tables = []
    for relation, group in groupby(profile.partners, lambda partner: partner.relation):
        partners, whole = list(group), sum(profile.counts[relation].values())
        table = Table(
            relation.capitalize(),
            [*columns, Column("Evidence", "prose")],
            [[p.name, standing(p), p.amount, p.last_seen, " ".join(evidence(p))] for p in partners],
            when(whole > len(partners), f"These are {len(partners):,} of {whole:,}."),
            [(profile.id, relation.inferred, partner.id) for partner in partners],
        )
        tables.append(replace(table, yes_means=OF_THE_GROUP) if isinstance(relation, Ownership) else table)
    return Report(profile.name, profile.description or "Nobody has described it.", tables, [_BASES])
