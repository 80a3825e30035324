"""The settings that a scorer runs with: the graph's saved ones, changed by those given, and checked."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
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
    _check_properties(database, names, "company", companies.have_property, companies.property_names)


def _check_saved(database: Database, saved: dict[str, Any]) -> None:
    for key, (option, check) in _FILTERS.items():
        try:
            check(database, many(saved.get(key)))
        except InputError as error:
            raise InputError(
                f"The graph's saved setting {some((spell(option, text) for text in saved[key]), between=' ')} no "
                f"longer fits. {error} To clear it, run `expand` with {spell(option, '')} {spell('save', True)}"
            ) from error


def _check_sources(database: Database, sources: Sequence[str]) -> None:
    named = set(source_nodes.read_all(database)) if sources else set()
    if not named >= set(sources):
        named |= {source for edge in known.read_all(database) for source in edge.sources}
    if unknown := set(sources) - named:
        raise InputError(f"No source is named {min(unknown)!r}. The graph has: {some(sorted(named), 20) or 'none'}.")


def _check_where(database: Database, conditions: Sequence[str]) -> None:
    check_company_properties(database, (Condition.parse(text).key for text in conditions))


def check_where_edge(database: Database, conditions: Sequence[str]) -> None:
    stored = (c.key for c in map(Condition.parse, conditions) if c.key.lower() != "type" and not c.open_ended)
    _check_properties(database, stored, "known edge", known.have_property, known.property_names)


def _check_properties(
    database: Database,
    names: Iterable[str],
    owner: str,
    have: Callable[[Database, Sequence[str]], bool],
    in_use: Callable[[Database], list[str]],
) -> None:
    for name in names:
        spellings = [key for key in schema.property_keys(database) if key.lower() == name.lower()]
        if not have(database, spellings):
            nearest = nearest_names(name, in_use(database))
            hint = f" Did you mean {some(nearest)}?" if nearest else ""
            raise InputError(f"No {owner} has the property {name!r}.{hint}")


_FILTERS = {
    "sources": ("sources", _check_sources),
    "where": ("where", _check_where),
    "where_edge": ("where_edge", check_where_edge),
    "signal_columns": ("signal_column", check_company_properties),
}
