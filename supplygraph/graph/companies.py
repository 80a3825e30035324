"""Reading companies, and finding the one that a user means."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

from supplygraph.domain.errors import UnknownCompanyError
from supplygraph.domain.names import count, fold, nearest_names, some, words
from supplygraph.domain.values import Company
from supplygraph.graph.database import Database

log = logging.getLogger(__name__)


def read_all(database: Database) -> list[Company]:
    return sorted(map(_company, database.column("companies.all")), key=lambda company: company.id)


def count_all(database: Database) -> int:
    return int(database.value("companies.count"))


def read(database: Database, ids: Iterable[str]) -> dict[str, Company]:
    found = map(_company, database.column("companies.by_ids", ids=list(set(ids))))
    return {company.id: company for company in found}


def named(database: Database, name: str) -> list[Company]:
    return list(map(_company, database.column("companies.by_name", name=name)))


def left_out(database: Database) -> str | None:
    """A warning about the companies that cannot take part, if there are any."""
    found = database.column("companies.left_out")
    return f"Left out {count(len(found), 'Company node')} whose id is not a string: {some(found)}." if found else None


def names(database: Database) -> dict[str, str]:
    return {id_: name for id_, name in database.rows("companies.names")}  # noqa: C416 (a record looks like a mapping)


def find(database: Database, typed: str, *, whole_name: bool = False) -> Company:
    """By id, by name, by name without case or accents, and (unless `whole_name`) by a name's first words."""
    if company := read(database, [typed]).get(typed):
        return company
    exact = named(database, typed)
    if len(exact) == 1:
        return exact[0]
    every = names(database)
    folded, start = fold(typed), words(typed)
    ids = [company.id for company in exact] or [id_ for id_, name in every.items() if fold(name) == folded]
    if not ids and start and not whole_name:
        ids = [id_ for id_, name in every.items() if words(name)[: len(start)] == start]
        if len(ids) == 1:
            log.warning("Taking %r to mean %s.", typed, every[ids[0]])
    if len(ids) == 1:
        return read(database, ids)[ids[0]]
    if ids:
        choices = some((f"{every[id_]} (id {id_})" for id_ in sorted(ids)), 8, "; ")
        raise UnknownCompanyError(f"{typed!r} could be {choices}. Give the id.")
    nearest = nearest_names(typed, every.values(), 5)
    hint = f"The nearest names: {'; '.join(nearest)}." if nearest else "No name is near it."
    raise UnknownCompanyError(f"No company has the id or name {typed!r}. {hint}")


def source_names(stored: Any) -> tuple[str, ...]:
    """A `sources` property, which may have been set by hand to a single name."""
    return tuple(map(str, stored)) if isinstance(stored, list) else (str(stored),)


def _company(node: dict[str, Any]) -> Company:
    id_, has_vector, stamp = node.pop("id"), node.pop("embedding"), node.pop("embedding_of", "")
    return Company(
        id=id_,
        name=str(node.pop("name", id_)),
        description=str(node.pop("description", "")).strip(),
        sources=source_names(node.pop("sources")) if "sources" in node else None,
        embedding_of=stamp if has_vector else None,
        properties=node,
    )
