"""The log of verdicts, and the edges that show what they come to."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import astuple, replace
from datetime import UTC, datetime
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.relations import REVIEW, Ownership, Role
from supplygraph.domain.values import KnownEdge
from supplygraph.domain.verdicts import Verdict, VerdictLog
from supplygraph.graph import merges
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Read, Write, Writer, decide_under_lock
from supplygraph.support.hashing import stable_hash

_KEYS = ("company", "other", "relation", "holds", "by", "at", "comment", "settles", "workbook", "withdrawn")


def read(database: Database, ids: Collection[str] | None = None) -> VerdictLog:
    """Return the verdicts on every claim about these companies, or all."""
    return _log(database.rows, ids, merges.merged_into(database))


def record(database: Database, ids: Collection[str], change: Callable[[VerdictLog], None]) -> None:
    """Let `change` alter the verdicts about these companies, and write the result. It may be called more than once."""
    merged_into = merges.merged_into(database)

    def decide(rows: Read) -> list[Write]:
        change(log := _log(rows, ids, merged_into))
        return list(_writes(log))

    decide_under_lock(database, decide)


def save(writer: Writer, log: VerdictLog) -> None:
    for write in _writes(log):
        writer.unfenced(*write)


def migrate(writer: Writer) -> None:
    """Put the verdicts of an older format into the log. There, the newest of those on a claim stood alone."""
    database = writer.database
    moved = [
        Verdict(source, target, Role.parse(relation), holds, by or "", at and datetime.fromisoformat(at), settles=True)
        for text in database.column(statement("verdicts.of_format_2"))
        for source, target, relation, holds, by, at in json.loads(text)
    ]
    log = VerdictLog(_logged(database.rows, None), _shown(database.rows, None), merges.merged_into(database))
    for verdict in moved:
        for since in log.history(log.moved(verdict).claim):
            if not since.settles:  # it is the edge's: a copy of one that was moved, or one given after the merge
                log.remove(since)
                if not any(astuple(since)[3:6] == astuple(original)[3:6] for original in moved):
                    log.add(replace(since, settles=True))
        log.add(verdict)
    with writer.together() as together:
        together.unfenced(*_log_write(log))
        together.unfenced(statement("verdicts.forget_format_2"), {})


def _log(rows: Read, ids: Collection[str] | None, merged_into: Mapping[str, str]) -> VerdictLog:
    former = None if ids is None else [*ids, *(id_ for id_, holder in merged_into.items() if holder in ids)]
    return VerdictLog(_logged(rows, former), _shown(rows, former), merged_into)


def _logged(rows: Read, ids: list[str] | None) -> Iterator[Verdict]:
    for (node,) in rows(statement("verdicts.logged" if ids is None else "verdicts.logged_touching"), ids=ids):
        at = native(node.get("at"))
        node |= {"relation": Role.parse(node["relation"]), "at": at and at.astimezone(UTC)}
        yield Verdict(*map(node.get, _KEYS))


def _shown(rows: Read, ids: list[str] | None) -> Iterator[Verdict]:
    for *key, values in rows(statement("verdicts.shown" if ids is None else "verdicts.shown_touching"), ids=ids):
        edge = KnownEdge(key[0], key[1], key[2], (REVIEW,), {name: native(value) for name, value in values.items()})
        yield from filter(None, [Verdict.of_edge(edge)])


def _writes(log: VerdictLog) -> Iterator[Write]:
    yield _log_write(log)
    groups: dict[tuple[Role, bool | None], list[Verdict]] = defaultdict(list)
    for verdict in log.changes().edges:
        if verdict.relation is Ownership.OWNERS:
            verdict = replace(verdict, source=verdict.target, target=verdict.source, relation=Ownership.SUBSIDIARIES)
        groups[verdict.relation, verdict.holds].append(verdict)
    for (relation, holds), group in groups.items():
        forward, inverse = ([r.known, r.negative, r.inferred] for r in (relation, relation.inverse))
        keys = [f"{relation.inferred}\n{v.source}\n{v.target}" for v in group]
        keys += [f"{relation.inverse.inferred}\n{v.target}\n{v.source}" for v in group]
        rows = [{"source": v.source, "target": v.target, "by": v.by, "at": v.at} for v in group]
        yield (
            statement("verdicts.show", relation.known if holds else relation.negative),
            {"rows": rows, "keys": keys, "given": holds is not None, "forward": forward, "inverse": inverse},
        )


def _log_write(log: VerdictLog) -> Write:
    saved, deleted, _ = log.changes()
    return statement("verdicts.log"), {"saved": list(map(_node, saved)), "deleted": list(map(_node, deleted))}


def _node(verdict: Verdict) -> dict[str, Any]:
    node = dict(zip(_KEYS, astuple(verdict), strict=True)) | {"relation": verdict.relation.value}
    return node | {"key": stable_hash(json.dumps(node, default=str))}
