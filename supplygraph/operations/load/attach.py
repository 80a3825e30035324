"""`attach`: the user's own nodes become companies in place, as a source that every run refreshes."""

import logging
from collections.abc import Mapping, Sequence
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
from supplygraph.operations.requests.data import AttachRequest
from supplygraph.provenance.apply import ApplyOptions
from supplygraph.provenance.graph_state import GraphState
from supplygraph.provenance.money import MoneyOptions
from supplygraph.provenance.undated import UndatedAmounts
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

Saved = Mapping[str, list[dict[str, Any]]]


def attach(session: Session, request: AttachRequest, context: Context) -> LoadResult:
    if not request.label:
        raise InputError(f"Give at least one {spell('label')}.")
    database, source = session.connect(), request.source or request.label[0]
    edges = _edge_types(database, request.edge)
    properties = request.id_property, request.text_property, request.name_property
    parts = [_checked(database, Attachment(label, *properties, request.id_prefix, edges)) for label in request.label]
    every = sources.read_all(database)
    if source in (REVIEW, MANUAL) or (source in every and not every[source].attached):
        raise InputError(f"The source name {source!r} is taken. Give another with {spell('source')}.")
    saved = {name: stored.attached for name, stored in every.items()}
    labels = [part.label for part in parts]
    saved[source] = [old for old in saved.get(source, []) if old["label"] not in labels] + [p.stored() for p in parts]
    update = attached_update(session, saved, strict=source)
    if schema.format_version(database) is None:
        update.gather(GraphState.read(database))  # its advice on a clash is better than the general one
    update.notes += [
        f"{part.label} nodes: id from {part.id_property!r}, name from {part.name_property or 'name'!r}, "
        f"description from {part.text_property!r}; source {source!r}."
        for part in parts
    ]
    update.notes += [
        f"{theirs} edges " + ("are used as they are." if theirs == known else f"are mirrored as {known}.")
        for theirs, known in edges.items()
    ]
    update.agreed = True
    return update.run(dry_run=request.dry_run, adopt=request.adopt or "Company" in labels)


def refresh_attached(session: Session, writer: Writer) -> int:
    """Bring the attached sources up to date. Return how many descriptions had to be embedded."""
    saved = {name: stored.attached for name, stored in sources.read_all(writer.database).items()}
    if not any(saved.values()):
        return 0
    result = attached_update(session, saved).under_lease(writer, lambda *_: None)
    for warning in result.warnings:
        log.warning("%s", warning)
    return result.embedded


def attached_update(session: Session, saved: Saved, unloaded: str | None = None, strict: str | None = None) -> Update:
    """All attachments are read together, as an edge may join the nodes of two."""
    saved = {name: stored for name, stored in saved.items() if stored}
    parts = {name: list(map(Attachment.from_stored, every)) for name, every in saved.items()}
    return Update(
        session,
        lambda state: OwnGraphReader(session.connect(), state, strict).read(parts),
        ApplyOptions(
            {*saved, *filter(None, [unloaded])},
            refresh=True,
            unloaded=unloaded,
            money=MoneyOptions(UndatedAmounts.REFRESH),
        ),
        attached=dict(saved),
    )


def _checked(database: Database, part: Attachment) -> Attachment:
    nodes = own_graph.read(database, [part.label]).nodes[part.label] if part.label in own_graph.labels(database) else []
    if not nodes:
        raise InputError(
            f"No node has the label {part.label!r}. There are: {some(own_graph.labels(database), 20) or 'none'}."
        )
    names = sorted({name for node in nodes for name in node.properties})
    for option, name in (("id", part.id_property), ("text", part.text_property), ("name", part.name_property)):
        if name is not None and name not in names:
            raise InputError(
                f"No {part.label} node has the property {name!r}. "
                f"Give {spell(f'{option}_property')} one of: {some(names, 30)}."
            )
    return part


def _edge_types(database: Database, given: Sequence[str]) -> dict[str, str]:
    """Read `THEIR_TYPE=supplies` and the like as a map from the user's edge types to known ones."""
    edges = {}
    for theirs, _, word in (text.rpartition("=") for text in given):
        if not theirs or not word:
            raise InputError(f"Write each {spell('edge')} as YOUR_TYPE=supplies.")
        meaning = edge_words.edge_type(word)
        if theirs not in own_graph.types(database):
            raise InputError(
                f"No edge has the type {theirs!r}. There are: {some(own_graph.types(database), 20) or 'none'}."
            )
        if meaning is None or meaning[0].startswith("INFERRED_"):
            raise InputError(f"In {theirs}={word}, {word!r} is not a type of relationship. Use {edge_words.EXAMPLES}.")
        if theirs in (*KNOWN_TYPES, *INFERRED_TYPES) and theirs != meaning[0]:
            raise InputError(
                f"{theirs} has its own meaning here, so it cannot mean {word!r}. Give those edges another type."
            )
        edges[theirs] = meaning[0]
    return edges
