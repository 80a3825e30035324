"""`attach`: the user's own nodes become companies in place, as a source that every run refreshes."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from supplygraph.domain.attachments import Attachment
from supplygraph.domain.relations import INFERRED_TYPES, KNOWN_TYPES, MANUAL, REVIEW
from supplygraph.graph import own_graph, schema, sources
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.loaders.columns import edge_words
from supplygraph.operations.load.own_nodes import OwnGraphReader
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.load.update import Update
from supplygraph.provenance.apply import Manner
from supplygraph.provenance.graph_state import GraphState
from supplygraph.session.session import Session
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

Saved = Mapping[str, list[dict[str, Any]]]


def attach(
    session: Session, parts: Sequence[Attachment], source: str | None, *, dry_run: bool, adopt: bool
) -> LoadResult:
    """The edges of `parts` are still in the user's words."""
    if not parts:
        raise InputError("Name at least one --label.")
    database, source = session.connect(), source or parts[0].label
    parts = [_checked(database, part) for part in parts]
    every = sources.read_all(database)
    if source in (REVIEW, MANUAL) or (source in every and not every[source].attached):
        raise InputError(f"The source name {source!r} is taken. Give another with --source.")
    saved = {name: own.attached for name, own in every.items()}
    labels = [part.label for part in parts]
    saved[source] = [own for own in saved.get(source, []) if own["label"] not in labels] + list(map(asdict, parts))
    update = attached_update(session, saved, strict=source)
    if schema.format_version(database) is None:
        update.gather(GraphState.read(database))  # its advice on a clash is better than the general one
    update.notes += [
        f"{part.label} nodes: id from {part.id_property!r}, name from {part.name_property or 'name'!r}, "
        f"description from {part.text_property!r}; source {source!r}."
        for part in parts
    ]
    update.notes += [
        f"{own} edges " + ("are used as they are." if own == known else f"are mirrored as {known}.")
        for own, known in parts[0].edges.items()
    ]
    return update.run(lambda _: True, dry_run=dry_run, adopt=adopt or "Company" in labels)


def refresh_attached(session: Session, writer: Writer) -> int:
    """Returns how many descriptions that made it embed."""
    saved = {name: own.attached for name, own in sources.read_all(writer.database).items()}
    if not any(saved.values()):
        return 0
    result = attached_update(session, saved).under_lease(writer, lambda _: True)
    for warning in result.warnings:
        log.warning("%s", warning)
    return result.embedded


def attached_update(session: Session, saved: Saved, unloaded: str | None = None, strict: str | None = None) -> Update:
    """All attachments are read together, as an edge may join the nodes of two."""
    saved = {name: own for name, own in saved.items() if own}
    parts = {name: [Attachment(**own) for own in every] for name, every in saved.items()}
    return Update(
        session,
        lambda state: OwnGraphReader(session.connect(), state, strict).read(parts),
        Manner({*saved, *filter(None, [unloaded])}, refresh=True, unloaded=unloaded),
        attached=dict(saved),
    )


def _checked(database: Database, part: Attachment) -> Attachment:
    nodes = own_graph.nodes(database, part.label) if part.label in own_graph.labels(database) else []
    if not nodes:
        raise InputError(
            f"No node has the label {part.label!r}. There are: {some(own_graph.labels(database), 20) or 'none'}."
        )
    names = sorted({name for node in nodes for name in node.properties})
    for option, name in (("id", part.id_property), ("text", part.text_property), ("name", part.name_property)):
        if name is not None and name not in names:
            raise InputError(
                f"No {part.label} node has the property {name!r}. Give --{option}-property one of: {some(names, 30)}."
            )
    edges = {}
    for own, word in part.edges.items():
        meaning = edge_words.edge_type(word)
        if own not in own_graph.types(database):
            raise InputError(
                f"No edge has the type {own!r}. There are: {some(own_graph.types(database), 20) or 'none'}."
            )
        if meaning is None or meaning[0] in INFERRED_TYPES:
            raise InputError(f"--edge {own}={word}: {word!r} is not a type of relationship. Use {edge_words.EXAMPLES}.")
        if own in (*KNOWN_TYPES, *INFERRED_TYPES) and own != meaning[0]:
            raise InputError(
                f"{own} has its own meaning here, so it cannot mean {word!r}. Give those edges another type."
            )
        edges[own] = meaning[0]
    return replace(part, edges=edges)
