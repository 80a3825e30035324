"""Running users' Cypher, read-only."""

import math
from collections.abc import Mapping
from typing import Any, NoReturn

import neo4j
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from supplygraph.cypher import library
from supplygraph.graph.database import Database
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

Query = library.Query
library_queries, library_query = library.queries, library.named


def run_read_only(database: Database, text: str, parameters: Mapping[str, Any], seconds: float) -> list[dict[str, Any]]:
    """Run a query for at most `seconds`. Its plan is checked and it is rolled back, as READ mode promises nothing."""

    @neo4j.unit_of_work(timeout=seconds)
    def read(transaction: neo4j.ManagedTransaction) -> NoReturn:
        try:
            if transaction.run(f"EXPLAIN {text}", dict(parameters)).consume().query_type != "r":
                raise InputError("That query would change the database, and `query` only reads. Use Neo4j Browser.")
            result = transaction.run(text, dict(parameters))
            raise _RollBack([dict(zip(result.keys(), map(_plain, record), strict=True)) for record in result])
        except exceptions.ClientError as error:
            if error.is_retryable():
                raise
            if "TransactionTimedOut" in str(error.code):
                raise InputError(
                    f"The query was stopped after {seconds:g} s. Narrow it, or raise {spell('timeout')}."
                ) from error
            cause = str(error.message).partition("\n")[0]
            hint = f" Give each with {spell('params')}." if "ParameterMissing" in str(error.code) else ""
            raise InputError(f"Neo4j refused the query: {cause}{hint}") from error

    try:
        with database.session() as session:
            session.execute_read(read)
    except _RollBack as done:
        return done.rows


class _RollBack(Exception):
    """Raising this is the only way out of a managed transaction that does not commit it."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self.rows = rows


def _plain(value: Any) -> Any:
    """Return a result as JSON can hold it, without vectors."""
    match value:
        case Node():
            return {key: _plain(item) for key, item in value.items() if key not in ("embedding", "embedding_of")}
        case Relationship():
            return {"type": value.type} | _plain(dict(value))
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [_plain(value.start_node), *(_plain(item) for step in steps for item in step)]
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
        case bytes() | bytearray():
            return f"{len(value):,} bytes"
        case float() if not math.isfinite(value):
            return str(value)
        case str() | int() | float() | None:
            return value
    return str(value)
