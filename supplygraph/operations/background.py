"""What a report says beside its results."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from supplygraph.domain.values import Company
from supplygraph.graph import companies, schema, sources
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties


class Background(NamedTuple):
    sources: list[str]
    details: dict[str, dict[str, Any]]
    """This has the values of the country, and of each property that was asked for, by company id."""
    subject: Company | None


def background(session: Session, ids: Iterable[str], show: Sequence[str], subject: str | None) -> Background:
    database = session.graph()
    check_company_properties(database, show)
    places = [key for key in schema.property_keys(database) if key.lower() == "country"][:1]
    shown = {name.lower(): name for name in (*places, *show)}.values()
    held = companies.read(database, ids) if shown else {}
    details = {name: {id_: company.get(name) for id_, company in held.items()} for name in shown}
    company = None if subject is None else companies.find(database, subject, quiet=True)
    return Background(sorted(sources.read_all(database)), details, company)
