"""The format version, constraints and indexes, and taking over a graph made by somebody else."""

import re

from supplygraph.cypher.statements import statement
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.support.context import spell
from supplygraph.support.errors import DatabaseError
from supplygraph.support.wording import some

FORMAT = 3
VECTOR_INDEX = "company_embedding"
_OLDEST_SERVER = (5, 26)
_SINCE_FORMAT_1 = ("unique_records", "verdict_company_index", "verdict_other_index", "declare_names")


def server_version(database: Database) -> str:
    version = str(database.value(statement("schema.server")))
    if _release(version) < _OLDEST_SERVER:
        raise DatabaseError(f"Neo4j at {database.address.uri} is version {version}; 5.26 or later is needed.")
    return version


def _release(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def format_version(database: Database) -> int | None:
    version: int | None = database.value(statement("schema.format"))
    return version


def check(database: Database, *, adopt: bool = False) -> bool:
    """Say whether the graph has been set up, and refuse one that is not ours to read."""
    if (version := format_version(database)) is not None:
        if version > FORMAT:
            raise DatabaseError(f"This graph has format {version}, from a later supplygraph. Upgrade to open it.")
        return True
    if (companies := database.value(statement("companies.count"))) and not adopt:
        raise DatabaseError(
            f"{database.address.uri} has {companies:,} Company nodes that supplygraph did not make. "
            f"To let it add vectors and inferred edges to them, use `attach` with {spell('label', 'Company')}, or give "
            f"{spell('adopt', True)} to `load`, `attach` or `expand`."
        )
    if clashes := _clashes(database):
        raise DatabaseError(f"Cannot use this database, so nothing was changed: {'; '.join(clashes)}.")
    return False


def set_up(database: Database) -> None:
    for name in ("unique_companies", "unique_lease", "unique_format", "name_index", *_SINCE_FORMAT_1, "set_format"):
        database.write(statement(f"schema.{name}"), {"version": FORMAT})


def oldest_format(database: Database) -> int:
    """Return the oldest format that any part of the graph may still have."""
    return int(database.value(statement("schema.oldest_format")) or FORMAT)


def begin_migration(writer: Writer) -> None:
    for name in _SINCE_FORMAT_1:
        writer.database.write(statement(f"schema.{name}"), {})
    writer.run(statement("schema.begin_migration"), version=FORMAT)


def end_migration(writer: Writer) -> None:
    writer.run(statement("schema.end_migration"))


def ensure_vector_index(database: Database, dimensions: int) -> None:
    if (size := vector_index_size(database)) == dimensions:
        return
    if size is not None:
        drop_vector_index(database)  # it would silently leave out every vector
    config = {"vector.dimensions": dimensions, "vector.similarity_function": "cosine"}
    if server_version(database).startswith("5."):
        # Later releases name this otherwise. It only helps recall, as every cosine is recomputed.
        config["vector.quantization.enabled"] = False
    database.write(statement("schema.vector_index"), {"options": {"indexConfig": config}})


def drop_vector_index(database: Database) -> None:
    database.write(statement("schema.drop_vector_index"), {})


def vector_index_state(database: Database) -> str | None:
    return next(
        (state for name, _, state, *_ in database.rows(statement("schema.indexes")) if name == VECTOR_INDEX), None
    )


def vector_index_size(database: Database) -> int | None:
    size: int | None = database.value(statement("schema.vector_index_size"))
    return size


def property_keys(database: Database) -> list[str]:
    """Return every name that has ever been used, whether or not anything has it now."""
    return database.column(statement("schema.property_keys"))


def holds_only(database: Database, source: str) -> bool:
    """Say whether every node but the bookkeeping is a company that this source states."""
    ((nodes, stated),) = database.rows(statement("schema.count_nodes"), sources=[source])
    return bool(nodes == stated)


def count_edges(database: Database, *types: str) -> int:
    return sum(database.value(statement("schema.count_edges", edge_type)) for edge_type in types)


def _clashes(database: Database) -> list[str]:
    ((repeated, embeddings, sources, inferred),) = database.rows(statement("schema.clashes"))
    found = []
    if repeated:
        found.append(f"several companies share an id ({some(repeated)}): merge or renumber them")
    if embeddings:
        found.append(f"{embeddings:,} companies have an `embedding` or `embedding_of` already: rename that property")
    if sources:
        found.append(f"{sources:,} companies or edges have `sources` that is not a list of names: rename it")
    if inferred:
        found.append(f"{inferred:,} INFERRED_ or DESCRIBED_LIKE edges would be replaced: give them other types")
    ours = {"company_id": ["id"], "company_name": ["name"], VECTOR_INDEX: None}
    indexes = database.rows(statement("schema.indexes"))
    if any(name == "supplygraph_format" for name, *_ in indexes):
        return found  # a graph of ours that has been emptied in Cypher
    for name, kind, _, labels, properties, constraint in indexes:
        on = properties if labels == ["Company"] else []
        blocks_ours = (on == ["id"] and kind == "RANGE" and not constraint) or on == ["embedding"]
        if blocks_ours or ours.get(name, on) != on:
            found.append(f"the index {name} is in the way of supplygraph's own: drop it")
    return found
