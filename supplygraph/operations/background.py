"""What a report says beside its results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from supplygraph.domain.values import Company
from supplygraph.graph import companies, schema, sources
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties


class Background(NamedTuple):
    sources: list[str]
    details: dict[str, dict[str, Any]]
    """For the country, and each property asked for, its value by company id."""


def background(session: Session, ids: Iterable[str], show: Sequence[str] = ()) -> Background:
    database = session.graph()
    check_company_properties(database, show)
    places = [key for key in schema.property_keys(database) if key.lower() == "country"][:1]
    shown = {name.lower(): name for name in (*places, *show)}.values()
    held = companies.read(database, ids) if shown else {}
    details = {name: {id_: company.get(name) for id_, company in held.items()} for name in shown}
    return Background(sorted(sources.read_all(database)), details)


def company_named(session: Session, typed: str | None) -> Company | None:
    return None if typed is None else companies.find(session.populated(), typed)
