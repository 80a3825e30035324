"""Reading and writing companies, and finding the one that a user means."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.errors import UnknownCompanyError
from supplygraph.domain.names import count, fold, nearest_names, some, words
from supplygraph.domain.values import Company
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Writer

log = logging.getLogger(__name__)


def read_all(database: Database) -> list[Company]:
    return sorted(map(_company, database.column(statement("companies.all"))), key=lambda company: company.id)


def count_all(database: Database) -> int:
    return int(database.value(statement("companies.count")))


def briefest(database: Database) -> list[Company]:
    """Some companies that have a vector, shortest description first."""
    return list(map(_company, database.column(statement("companies.briefest"))))


def any_exist(database: Database) -> bool:
    return bool(database.value(statement("companies.any")))


def have_property(database: Database, keys: Sequence[str]) -> bool:
    return bool(database.value(statement("companies.have_property"), keys=keys))


def property_names(database: Database) -> list[str]:
    return database.column(statement("companies.property_names"))


def anchored(database: Database, ids: Iterable[str]) -> set[str]:
    """Those that somebody's own labels or edges depend on."""
    return set(database.column(statement("companies.anchored"), ids=list(ids)))


def write(writer: Writer, rows: Sequence[dict[str, Any]]) -> None:
    writer.run_rows(statement("companies.write"), rows, size=2000)


def delete(writer: Writer, ids: Sequence[str]) -> None:
    writer.run_rows(statement("companies.delete"), ids, size=200)


def read(database: Database, ids: Iterable[str]) -> dict[str, Company]:
    found = map(_company, database.column(statement("companies.by_ids"), ids=list(set(ids))))
    return {company.id: company for company in found}


def named(database: Database, name: str) -> list[Company]:
    return list(map(_company, database.column(statement("companies.by_name"), name=name)))


def left_out(database: Database) -> str | None:
    """A warning about the companies that cannot take part, if there are any."""
    found = database.column(statement("companies.left_out"))
    nodes = count(len(found), "Company node")
    return f"Left out {nodes} whose id is missing or not a string: {some(found)}." if found else None


def names(database: Database) -> dict[str, str]:
    return dict(database.rows(statement("companies.names")))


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
        properties={key: native(value) for key, value in node.items()},
    )
