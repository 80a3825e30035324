"""Keeping the text that says what a company is paid for in step with its dealings."""

from collections.abc import Sequence
from dataclasses import replace

from supplygraph.analysis.payments import Payments
from supplygraph.domain.money import Denomination
from supplygraph.domain.paid_for import PAID_FOR
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.values import Company
from supplygraph.graph import bookkeeping, companies
from supplygraph.graph.lease import Writer
from supplygraph.session.dealings import dealing_table
from supplygraph.session.session import Session


def described_by_dealings(session: Session, wanted: Sequence[Company]) -> list[Company]:
    """Return the companies, with today's text for each that has no description. Nothing is written."""
    database = session.connect()
    blank = {c.id for c in wanted if not c.stated_description and PAID_FOR not in c.properties}
    if not blank or (bookkeeping.denomination(database) or Denomination()).converting:
        return list(wanted)  # while amounts are half converted, dealings cannot be read
    texts = Payments.of(dealing_table(session)).descriptions() if companies.any_category(database) else {}

    def described(company: Company) -> Company:
        text = texts[company.id] if company.id in texts and not is_placeholder(company.name) else ""
        return company if text == company.description else replace(company, description=text, derived=bool(text))

    return [described(company) if company.id in blank else company for company in wanted]


def refresh_paid_for(session: Session, writer: Writer, wanted: Sequence[Company]) -> list[Company]:
    """Write the texts that differ from the stored ones, and return the companies as they then are."""
    found, stored = described_by_dealings(session, wanted), companies.paid_for(writer.database)
    texts = ((company.id, company.description if company.derived else None) for company in found)
    companies.write_paid_for(writer, {id_: text for id_, text in texts if text != stored.get(id_)})
    return found
