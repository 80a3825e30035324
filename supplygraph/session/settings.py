"""The settings that a scorer runs with: the graph's saved ones, changed by those given, and checked."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from supplygraph.domain.conditions import Condition
from supplygraph.domain.settings import Settings, many
from supplygraph.graph import bookkeeping, companies, known, schema
from supplygraph.graph import sources as source_nodes
from supplygraph.graph.database import Database
from supplygraph.matching.likeness import nearest_names
from supplygraph.scoring.registry import scorer_named
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)


def chosen_settings(database: Database, given: Mapping[str, Any]) -> Settings:
    """Return the saved settings with the `given` ones in their place. A name that nothing has is refused."""
    saved = {key: value for key, value in bookkeeping.saved_settings(database).items() if key not in given}
    _check_saved(database, saved)
    for key, (_, check) in _FILTERS.items():
        check(database, many(given.get(key)))
    check_company_properties(database, many(given.get("ignore_columns")))
    settings = Settings.from_stored({**saved, **given})
    if not scorer_named(settings.scorer).reads_columns and given.keys() & {"signal_columns", "ignore_columns"}:
        options = spell("signal_column"), spell("ignore_column")
        log.warning("%s reads no columns, so %s and %s have no effect.", settings.scorer, *options)
    return settings


def check_saved_settings(database: Database) -> None:
    _check_saved(database, bookkeeping.saved_settings(database))


def check_company_properties(database: Database, names: Iterable[str]) -> None:
    for name in names:
        if not _is_in_use(database, name, of_edges=False):
            raise no_such_property(database, name, of_edges=False)


def no_such_property(database: Database, name: str, *, of_edges: bool) -> InputError:
    """Suggest the other kind of condition if the property belongs to that, or else the nearest names."""
    if _is_in_use(database, name, of_edges=not of_edges):
        owners, option = ("Companies", "where") if of_edges else ("Dealings", "where_edge")
        hint = f" {owners} have it, and {spell(option)} picks those."
    else:
        nearest = nearest_names(name, (known if of_edges else companies).property_names(database))
        hint = f" Did you mean {some(nearest)}?" if nearest else ""
    return InputError(f"No {'dealing or known edge' if of_edges else 'company'} has the property {name!r}.{hint}")


def _is_in_use(database: Database, name: str, *, of_edges: bool) -> bool:
    wanted = {name.lower(), "categories"} if of_edges and name.lower() == "category" else {name.lower()}
    spellings = [key for key in schema.property_keys(database) if key.lower() in wanted]
    return (known.have_property if of_edges else companies.have_property)(database, spellings)


def _check_saved(database: Database, saved: dict[str, Any]) -> None:
    for key, (option, check) in _FILTERS.items():
        try:
            check(database, many(saved.get(key)))
        except InputError as error:
            raise InputError(
                f"The graph's saved setting {spell(option)} {some(saved[key], between=' and ')} no longer fits. "
                f"{error} To clear it, run: expand {spell(option, '')} {spell('save', True)}"
            ) from error


def _check_sources(database: Database, sources: Sequence[str]) -> None:
    named = set(source_nodes.read_all(database)) if sources else set()
    if not named >= set(sources):
        named |= {source for edge in known.read_all(database) for source in edge.sources}
    if unknown := set(sources) - named:
        raise InputError(f"No source is named {min(unknown)!r}. The graph has: {some(sorted(named), 20) or 'none'}.")


def _check_where(database: Database, conditions: Sequence[str]) -> None:
    check_company_properties(database, (Condition.parse(text).key for text in conditions))


def _check_where_edge(database: Database, conditions: Sequence[str]) -> None:
    for condition in map(Condition.parse, conditions):
        always_there = condition.key.lower() == "type" or condition.open_ended
        if not always_there and not _is_in_use(database, condition.key, of_edges=True):
            raise no_such_property(database, condition.key, of_edges=True)


_FILTERS = {
    "sources": ("sources", _check_sources),
    "where": ("where", _check_where),
    "where_edge": ("where_edge", _check_where_edge),
    "signal_columns": ("signal_column", check_company_properties),
}
