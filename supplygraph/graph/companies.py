"""Reading and writing companies, and finding the one that a user means."""

import logging
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.names import words
from supplygraph.domain.paid_for import OPENING, PAID_FOR, is_derived
from supplygraph.domain.properties import listed
from supplygraph.domain.values import Company
from supplygraph.graph.database import Database, Row, native
from supplygraph.graph.lease import Writer
from supplygraph.matching.directory import Directory
from supplygraph.support.errors import UnknownCompanyError
from supplygraph.support.wording import count, some

log = logging.getLogger(__name__)


def read_all(database: Database) -> list[Company]:
    return sorted(database.stream(statement("companies.all"), _companies), key=lambda company: company.id)


def count_all(database: Database) -> int:
    return int(database.value(statement("companies.count")))


def briefest(database: Database) -> list[Company]:
    """Return some companies that have a vector, the shortest description first."""
    return database.stream(statement("companies.briefest"), _companies)


def any_exist(database: Database) -> bool:
    return bool(database.value(statement("companies.any")))


def have_property(database: Database, keys: Sequence[str]) -> bool:
    return bool(database.value(statement("companies.have_property"), keys=keys))


def property_names(database: Database) -> list[str]:
    return database.column(statement("companies.property_names"))


def any_category(database: Database) -> bool:
    """Say cheaply whether any dealing may have a category. It can be wrong only in saying yes."""
    return bool(database.value(statement("companies.any_category")))


def paid_for(database: Database) -> dict[str, str]:
    """Return the stored texts that say what companies are paid for, even those that a description now hides."""
    return dict(database.rows(statement("companies.paid_for"), opening=OPENING))


def write_paid_for(writer: Writer, texts: Mapping[str, str | None]) -> None:
    """Store each company's text. None removes it."""
    writer.run_rows(statement("companies.write_paid_for"), [{"id": id_, "text": text} for id_, text in texts.items()])


def anchored(database: Database, ids: Iterable[str]) -> set[str]:
    """Return those of the companies that have a label or an edge of the user's own."""
    return set(database.column(statement("companies.anchored"), ids=list(ids)))


def delete(writer: Writer, ids: Sequence[str]) -> None:
    writer.run_rows(statement("companies.delete"), ids, size=200)


def read(database: Database, ids: Iterable[str]) -> dict[str, Company]:
    found = database.stream(statement("companies.by_ids"), _companies, ids=list(set(ids)))
    return {company.id: company for company in found}


def named(database: Database, name: str) -> list[Company]:
    return database.stream(statement("companies.by_name"), _companies, name=name)


def left_out(database: Database) -> str | None:
    """Return a warning about the companies that cannot take part, if there are any."""
    found = database.column(statement("companies.left_out"))
    nodes = count(len(found), "Company node")
    return f"Left out {nodes} whose id is missing or not a string: {some(found)}." if found else None


def names(database: Database) -> dict[str, str]:
    return dict(database.rows(statement("companies.names")))


def names_and_aliases(database: Database) -> dict[str, list[str]]:
    return {id_: [name, *listed(aliases)] for id_, name, aliases in database.rows(statement("companies.aliases"))}


def directory(database: Database) -> Directory:
    found = Directory()
    for id_, name, aliases in database.rows(statement("companies.aliases")):
        found.add(id_, name, listed(aliases))
    return found


def find(database: Database, typed: str, *, whole_name: bool = False, quiet: bool = False) -> Company:
    """Find a company by id, name, alias or spelling, and (unless `whole_name`) by a name's first words."""
    if company := read(database, [typed]).get(typed):
        return company
    if len(exact := named(database, typed)) == 1:
        return exact[0]
    every, start = directory(database), words(typed)
    ids = every.find(typed)
    if not ids and start and not whole_name:
        ids = {id_ for id_, name in every.names.items() if words(name)[: len(start)] == start}
    if len(ids) == 1:
        found = read(database, ids)[min(ids)]
        level = logging.INFO if every.called(typed) else logging.WARNING
        log.log(logging.DEBUG if quiet else level, "Taking %r to mean %s.", typed, found.name.removesuffix("."))
        return found
    if ids:
        choices = some((f"{every.names[id_]} (id {id_})" for id_ in sorted(ids)), 8, "; ")
        raise UnknownCompanyError(f"{typed!r} could be {choices}. Give the id.")
    (nearest,) = every.nearest([typed], 5)
    hint = f"The nearest names: {'; '.join(alike.name for alike in nearest)}." if nearest else "No name is near it."
    raise UnknownCompanyError(f"No company has the id or name {typed!r}. {hint}")


def nodes_in(rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
    """Yield each row's properties. A node that is deleted while the query runs arrives with none, and is left out."""
    return (node for (node,) in rows if "id" in node)


def _companies(rows: Iterable[Row]) -> list[Company]:
    return list(map(_company, nodes_in(rows)))


def _company(node: dict[str, Any]) -> Company:
    id_, has_vector, stamp = node.pop("id"), node.pop("embedding"), node.pop("embedding_of", "")
    stated = str(node.pop("description", "")).strip()
    derived = node.pop(PAID_FOR) if is_derived(node.get(PAID_FOR)) else ""
    return Company(
        id=id_,
        name=str(node.pop("name", id_)),
        description=stated or derived,
        derived=bool(derived and not stated),
        sources=tuple(listed(node.pop("sources"))) if "sources" in node else None,
        embedding_of=stamp if has_vector else None,
        properties={sys.intern(key): native(value) for key, value in node.items()},
    )
