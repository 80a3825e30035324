"""The journal says what each of the product's own commits touched, so that a reader need not read all again.

It is a short list on the lease's node, with the latest commit first. An entry is null if the commit was large, or of a
kind that is not described here.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from supplygraph.cypher.statements import Cypher

LENGTH = 200
_MOST_IDS = 400
_DERIVED = ("lease.", "inferred.", "likeness.", "runs.", "history.", "screening.", "bookkeeping.set_model")
"""These statements change nothing that a snapshot holds."""
_OF_COMPANIES = ("records.write_companies", "vectors.write", "companies.write_paid_for")
_BESIDE_THE_CONTENT = ("bookkeeping.set_source", "bookkeeping.set_sheet", "bookkeeping.set_settings", "documents.")


class Touched(NamedTuple):
    """What some commits may have changed. None of them removed a company."""

    companies: frozenset[str] = frozenset()
    pairs: frozenset[tuple[str, str]] = frozenset()
    """The known edges between each two companies may have changed, in either direction."""
    only_verdicts: bool = True


def is_derived(query: Cypher) -> bool:
    return query.name.startswith(_DERIVED)


def entry(writes: Iterable[tuple[Cypher, Mapping[str, Any]]]) -> str:
    """Describe one commit."""
    companies, pairs, only_verdicts = set[str](), set[tuple[str, str]](), True
    for query, parameters in writes:
        if is_derived(query) or query.name == "verdicts.log":
            continue
        rows = parameters.get("rows", ())
        only_verdicts &= query.name == "verdicts.show"
        if query.name == "verdicts.show":
            pairs.update((row["source"], row["target"]) for row in rows)
        elif query.name == "records.write_edges":
            pairs.update(
                (row["id"], edge["target"]) for row in rows for edges in row["edges"].values() for edge in edges
            )
        elif query.name in _OF_COMPANIES:
            companies.update(row["id"] for row in rows)
        elif not query.name.startswith(_BESIDE_THE_CONTENT):
            return "null"
    small = len(companies) + 2 * len(pairs) <= _MOST_IDS
    return json.dumps([sorted(companies), sorted(pairs), only_verdicts] if small else None)


def joined(entries: Iterable[str]) -> Touched | None:
    """Return all that some commits touched, or None if one of them does not say."""
    read = list(map(json.loads, entries))
    if None in read:
        return None
    return Touched(
        frozenset(id_ for companies, _, _ in read for id_ in companies),
        frozenset((min(pair), max(pair)) for _, pairs, _ in read for pair in pairs),
        all(only_verdicts for *_, only_verdicts in read),
    )
