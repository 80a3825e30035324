"""The `SupplyGraph…` nodes: encoder, saved settings, fitted models, sources and runs."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from supplygraph.domain.encoders import EncoderId
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph.database import Database, native
from supplygraph.graph.lease import Writer


def encoder(database: Database) -> EncoderId | None:
    stored = database.value("bookkeeping.encoder")
    return EncoderId(**stored) if stored else None


def save_encoder(writer: Writer, encoder_id: EncoderId) -> None:
    """Also drops the fitted models, which belong to the old vectors."""
    writer.run("bookkeeping.set_encoder", encoder=asdict(encoder_id))


def settings(database: Database) -> Settings:
    return Settings().with_options(**json.loads(database.value("bookkeeping.settings") or "{}"))


def save_settings(writer: Writer, chosen: Settings) -> None:
    writer.run("bookkeeping.set_settings", json=json.dumps(asdict(chosen)))


def model(database: Database, relation: Relation, chosen: Settings) -> bytes | None:
    """The stored model, if it was fitted under these settings."""
    rows = list(database.rows("bookkeeping.model", relation=relation.value, scorer=chosen.scorer))
    return next((bytes(archive) for key, archive in rows if key == chosen.model_key), None)


def save_model(writer: Writer, relation: Relation, chosen: Settings, calibration: str, archive: bytes) -> None:
    key = {"relation": relation.value, "scorer": chosen.scorer}
    writer.run("bookkeeping.set_model", settings=chosen.model_key, calibration=calibration, archive=archive, **key)


def source_properties(database: Database) -> dict[str, tuple[set[str], set[str]]]:
    """For each source, the properties that it has set on companies and on edges."""
    return {name: (set(companies), set(edges)) for name, companies, edges in database.rows("bookkeeping.sources")}


def save_source(writer: Writer, name: str, on_companies: set[str], on_edges: set[str]) -> None:
    lists = {"company_properties": sorted(on_companies), "edge_properties": sorted(on_edges)}
    writer.run("bookkeeping.set_source", name=name, **lists)


def runs(database: Database, count: int) -> list[dict[str, Any]]:
    """The latest first."""
    return [{key: native(value) for key, value in run.items()} for run in database.column("runs.latest", count=count)]
