"""`recommend`, `find` and `needs` as shortlists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from supplygraph.domain.paid_for import OPENING
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, Inference
from supplygraph.support.wording import count, some, when
from supplygraph.views.confidence import how_sure, meaning, rounded
from supplygraph.views.handover.report import Column, Details, Report, Table, detail_columns, details_of
from supplygraph.views.sourcing import (
    US_AVERAGE,
    has_own_shares,
    industry_chosen,
    known_or_former,
    need_name,
    own_shares,
)
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.find import Found
    from supplygraph.operations.needs import Needs

_LEADS = "These are leads to check, not facts."
_VERDICTS = (
    'Under Verdict, yes means "trades with us today" (or, of a competitor, competes today), not "worth a call". '
    "Put unsure if you cannot tell. `supplygraph load` takes the workbook's verdicts back."
)
_RANK, _COMPANY = Column("Rank", "number"), Column("Company", "name")


def confidence_column(calibration: str | None) -> Column:
    """One that is only an order must not look like a percentage."""
    return Column("Confidence", "number" if calibration == "none" else "share")


def _lead_columns(calibration: str | None) -> list[Column]:
    return [Column("Lead"), confidence_column(calibration)]


def _lead_values(found: Inference | Found) -> list[str | float | None]:
    return [found.lead, rounded(found.confidence, found.calibration)]


def of_inferences(found: Sequence[Inference], company: Company | None, text: str | None, details: Details) -> Report:
    who, tables, answers = company.name if company else f"“{text}”", [], []
    for (relation, was_read), group in groupby(found, lambda inference: (inference.relation, bool(inference.quotes))):
        ranked = list(group)
        columns = [_RANK, _COMPANY, *detail_columns(details), *_lead_columns(ranked[0].calibration)]
        rows = [[i.rank or None, i.name, *details_of(details, i.id), *_lead_values(i), i.reason] for i in ranked]
        note = f"Here {meaning(ranked[0].calibration, ranked[0].base_rate)}. {how_sure(ranked)}".strip()
        claims = _claims(company, relation, [i.id for i in ranked])
        tables.append(
            Table(
                f"{relation.capitalize()} in documents" if was_read else f"Likely {relation}",
                [*columns, Column("Why", "prose")],
                rows,
                note,
                claims,
            )
        )
        quoted = f"Documents name {count(len(ranked), relation.noun)}, such as {ranked[0].name.rstrip('.')}."
        answers.append(
            quoted if was_read else f"The likeliest {relation.noun} is {ranked[0].name}, of {len(ranked)} listed."
        )
    subject = found[0].relation if len({inference.relation for inference in found}) == 1 else "partners"
    notes = [f"{_LEADS} Known partners are not listed.", *([_VERDICTS] if company else [])]
    return Report(f"Likely {subject} of {who}", " ".join(answers) or "There is too little to go on.", tables, notes)


def of_found(found: Sequence[Found], phrase: str, buyer: Company | None, details: Details) -> Report:
    calibration = found[0].calibration if found else None
    columns = [
        _RANK,
        _COMPANY,
        *detail_columns(details),
        Column("Known supplier"),
        *_lead_columns(calibration),
        _quote_column(hit.quote for hit in found),
    ]
    rows = [
        [hit.rank, hit.name, *details_of(details, hit.id), known_or_former(hit), *_lead_values(hit), hit.quote]
        for hit in found
    ]
    answer = f"{count(len(found), 'company')} found" + when(
        found, f", first {some((f.name for f in found[:3]), 3, '; ')}"
    )
    notes = [f"{_LEADS} They are in order of how well a sentence of their description fits."]
    notes += ["A company may be listed for being near in meaning, without offering the thing, so read its sentence."]
    if any(hit.quote.startswith(OPENING) for hit in found):
        notes += ["Those with no description are ordered by what they are paid for, and by how many buyers pay them."]
    if buyer and calibration:
        answer += f"; {sum(bool(hit.known) for hit in found)} known to supply {buyer.name} already"
        notes += [f"Confidence is in its supplying {buyer.name} anything today. Here {meaning(calibration, None)}."]
        notes += [_VERDICTS]
    table = Table("Shortlist", columns, rows, claims=_claims(buyer, Relation.SUPPLIERS, [hit.id for hit in found]))
    return Report(f"Who makes or does “{phrase}”", f"{answer.rstrip('.')}.", [table] if found else [], notes)


def of_needs(result: Needs, company: Company | None, text: str | None, details: Details) -> Report:
    relation, verb = (Relation.CUSTOMERS, "sells to") if result.sells else (Relation.SUPPLIERS, "buys from")
    share = Column("Share of sales" if result.sells else "Share of purchases", "share")
    members = [(need, member) for need in result.needs for member in need.companies]
    kind = "Category" if has_own_shares(result) else "Industry"
    columns = [Column(kind), share, _COMPANY, *detail_columns(details), Column(f"Known {relation.noun}")]
    columns += [_quote_column(member.quote for _, member in members)]
    rows = [
        [
            need_name(need),
            need.share,
            member.name,
            *details_of(details, member.id),
            known_or_former(member),
            member.quote,
        ]
        for need, member in members
    ]
    claims = _claims(company, relation, [member.id for _, member in members])
    tables = [Table("Shortlist", columns, rows, claims=claims)] if rows else []
    if empty := [[need_name(need), need.share] for need in result.needs if not need.companies]:
        tables.append(Table("With no company listed", [Column(kind, "name"), share], empty))
    most = "; ".join(f"{need.name.lower()} ({percent(need.share)})" for need in result.needs[:3]) or "none"
    who = company.name if company else f"“{text or result.industry.name}”"
    notes = [f"{_LEADS} They have no confidence.", *([_VERDICTS] if company and rows else [])]
    nobody = when(not rows, " No company in this graph seems to be in any of them.")
    if has_own_shares(result):
        return Report(
            f"What {who} buys", f"{who} buys these most: {most}.{nobody}", tables, [own_shares(result), *notes]
        )
    answer = f"In the US, the industry “{result.industry.name}” {verb} these most: {most}.{nobody}"
    return Report(f"Whom a company like {who} {verb}", answer, tables, [US_AVERAGE, industry_chosen(result), *notes])


def _quote_column(quotes: Iterable[str]) -> Column:
    from_dealings = any(quote.startswith(OPENING) for quote in quotes)
    return Column("What it does" if from_dealings else "From its description", "prose")


def _claims(company: Company | None, relation: Relation, ids: Sequence[str]) -> list[tuple[str, str, str]]:
    return [(company.id, relation.inferred, id_) for id_ in ids] if company else []
