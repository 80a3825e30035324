"""The `SupplyGraph…` nodes: encoder, saved settings, fitted models, verdict sheets and currency."""

import json
from dataclasses import astuple
from typing import Any

from supplygraph.cypher.statements import statement
from supplygraph.domain.encoders import EncoderId
from supplygraph.domain.money import Denomination
from supplygraph.domain.relations import Relation
from supplygraph.domain.settings import Settings
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer

_ENCODER_KEYS = ("name", "revision", "dimensions", "long_texts", "prompt")


def encoder(database: Database) -> EncoderId | None:
    stored = database.value(statement("bookkeeping.encoder"))
    return EncoderId(*(stored[key] for key in _ENCODER_KEYS)) if stored else None


def save_encoder(writer: Writer, encoder_id: EncoderId) -> None:
    """Save the encoder, and drop the fitted models, which belong to the old vectors."""
    writer.run(statement("bookkeeping.set_encoder"), encoder=dict(zip(_ENCODER_KEYS, astuple(encoder_id), strict=True)))


def saved_settings(database: Database) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads(database.value(statement("bookkeeping.settings")) or "{}")
    return saved


def save_settings(writer: Writer, chosen: Settings) -> None:
    writer.run(statement("bookkeeping.set_settings"), json=json.dumps(chosen.stored()))


def model(database: Database, relation: Relation, chosen: Settings) -> bytes | None:
    """Return the stored model, if it was fitted under these settings."""
    rows = database.rows(statement("bookkeeping.model"), relation=relation.value, scorer=chosen.scorer)
    return next((bytes(archive) for key, archive in rows if key == chosen.model_key), None)


def save_model(writer: Writer, relation: Relation, chosen: Settings, calibration: str, archive: bytes) -> None:
    key = {"relation": relation.value, "scorer": chosen.scorer}
    writer.run(
        statement("bookkeeping.set_model"), settings=chosen.model_key, calibration=calibration, archive=archive, **key
    )


def forget_results(writer: Writer) -> None:
    """Make the next run fit and score afresh."""
    writer.run(statement("bookkeeping.forget_results"))


def sheets(database: Database) -> dict[str, set[str]]:
    """Return the answers that each verdict sheet held when it was last loaded."""
    return {name: set(answers) for name, answers in database.rows(statement("bookkeeping.sheets"))}


def save_sheet(writer: Writer, name: str, answers: set[str]) -> None:
    writer.run(statement("bookkeeping.set_sheet"), name=name, answers=sorted(answers))


def denomination(database: Database) -> Denomination | None:
    """Return the graph's currency and unit, or None if no load has settled them."""
    return next((Denomination(*row) for row in database.rows(statement("bookkeeping.denomination"))), None)


def save_denomination(writer: Writer, chosen: Denomination | None) -> None:
    values = [dict(zip(("currency", "scale", "chosen", "converting"), chosen, strict=True))] if chosen else []
    writer.run(statement("bookkeeping.set_denomination"), values=values)
