"""`query`: the library's queries, and anyone's read-only Cypher."""

from collections.abc import Mapping
from typing import Any

from supplygraph.domain.days import day_of, last_day
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Rows
from supplygraph.graph import companies
from supplygraph.graph.queries import library_queries, library_query, run_read_only
from supplygraph.operations import advice
from supplygraph.operations.requests.results import QueryRequest
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError

_COMPANY_PARAMETERS = ("company", "other", "supplier")


def query(session: Session, request: QueryRequest, context: Context) -> Rows[dict[str, Any]]:
    given = request.params or {}
    if request.cypher is not None:
        return Rows(run_read_only(session.connect(), request.cypher, given, request.timeout))
    return Rows(_run_named(session, request.name, given, request.timeout) if request.name else _listing())


def _listing() -> list[dict[str, Any]]:
    return [
        {
            "name": query.name,
            "parameters": " ".join(
                name if default is None else f"{name}={default}" for name, default in query.parameters.items()
            ),
            "summary": query.summary,
        }
        for query in library_queries()
    ]


def _run_named(session: Session, name: str, given: Mapping[str, Any], seconds: float) -> list[dict[str, Any]]:
    query = library_query(name)
    if unknown := given.keys() - query.parameters.keys():
        raise InputError(
            f"{name} has no parameter {min(unknown)!r}. It takes: {', '.join(query.parameters) or 'none'}."
        )
    database = session.graph()
    parameters = query.parameters | dict(given)
    for key, value in parameters.items():
        default = query.parameters[key]
        if value is None:
            raise InputError(f"{name} needs the parameter {key}. Give it with {spell('params')}.")
        if key in _COMPANY_PARAMETERS:
            parameters[key] = companies.find(database, str(value)).id
        elif key == "relation":
            parameters[key] = Relation.parse(str(value)).value
        elif key in ("date", "until") and value != default:
            parameters[key] = str(last_day("params", value))
        elif key == "since" and value != default:
            parameters[key] = str(day_of(value) or last_day("params", value))  # `last_day` says what is wrong with it
        else:
            try:
                parameters[key] = type(default)(value)
            except (ValueError, TypeError, OverflowError) as error:
                raise InputError(f"The parameter {key} needs a number such as {default}, not {value!r}.") from error
    advice.warn_of_stored_threshold(database, parameters.get("min_confidence", 0))
    return run_read_only(database, query.text, parameters, seconds)
