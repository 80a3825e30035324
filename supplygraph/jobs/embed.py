"""Keeping every company's vector in step with its description and the graph's encoder."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from supplygraph.domain.encoders import DEFAULT_ENCODER, EncoderId, full_name
from supplygraph.domain.errors import InputError
from supplygraph.domain.names import count
from supplygraph.domain.progress import progress
from supplygraph.domain.values import Company
from supplygraph.embedding.choose import embed_block, open_encoder
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, schema, vectors
from supplygraph.graph.lease import Writer
from supplygraph.jobs.blocks import BlockMap, map_here

log = logging.getLogger(__name__)
_TEXTS_PER_BLOCK = 500


def choose_encoder(stored: EncoderId | None, model: str | None, dimensions: int | None, *, re_embed: bool) -> EncoderId:
    """The encoder for a load. `dimensions` is that of ready-made vectors, whose model need not be runnable."""
    name = full_name(model) if model else (stored or DEFAULT_ENCODER).name
    if stored and name != stored.name and not re_embed:
        raise InputError(
            f"This graph's vectors are from {stored.name}, and cannot be compared with those of {name}. "
            f"To embed every company again, run: supplygraph load --re-embed --model {name}"
        )
    if name == DEFAULT_ENCODER.name:
        chosen = DEFAULT_ENCODER
    elif stored and not re_embed:
        chosen = stored
    else:
        chosen = EncoderId(name, "", dimensions) if dimensions else open_encoder(name, "").id
    if dimensions and dimensions != chosen.dimensions:
        raise InputError(
            f"--vectors holds vectors of length {dimensions}, and {name} makes {chosen.dimensions}. "
            "Name their model with --model" + (", and add --re-embed." if stored else ".")
        )
    return chosen


def switch_encoder(writer: Writer, companies: Sequence[Company], encoder: EncoderId) -> list[Company]:
    """Old vectors go first, so that however this ends, those of two encoders never stand side by side."""
    schema.drop_vector_index(writer.database)
    writer.run_rows("vectors.clear", [company.id for company in companies if company.embedding_of is not None])
    bookkeeping.save_encoder(writer, encoder)
    return [replace(company, embedding_of=None) for company in companies]


def stale(companies: Sequence[Company], encoder: EncoderId) -> list[Company]:
    return [c for c in companies if c.description and c.embedding_of != encoder.stamp(c.description)]


def embed(encoder: EncoderId, texts: list[str]) -> Vectors:
    return embed_block((encoder.name, encoder.revision), texts)


def refresh(writer: Writer, companies: Sequence[Company], encoder: EncoderId, map_blocks: BlockMap = map_here) -> int:
    """Embed the descriptions that are new or changed, saving as it goes. Returns how many."""
    writer.run_rows("vectors.clear", [c.id for c in companies if c.embedding_of is not None and not c.description])
    wanted = stale(companies, encoder)
    for block, found in embedded_blocks(wanted, encoder, map_blocks):
        vectors.write(writer, [c.id for c in block], [encoder.stamp(c.description) for c in block], found)
    schema.ensure_vector_index(writer.database, encoder.dimensions)
    return len(wanted)


def embedded_blocks(
    companies: Sequence[Company], encoder: EncoderId, map_blocks: BlockMap = map_here
) -> Iterator[tuple[Sequence[Company], Vectors]]:
    if not companies:
        return
    log.info("Embedding %s with %s", count(len(companies), "description"), encoder.name)
    blocks = [companies[start : start + _TEXTS_PER_BLOCK] for start in range(0, len(companies), _TEXTS_PER_BLOCK)]
    texts = ([company.description for company in block] for block in blocks)
    with progress("Embedding", len(companies), "descriptions") as bar:
        for block, found in zip(blocks, map_blocks(embed_block, (encoder.name, encoder.revision), texts), strict=True):
            yield block, found
            bar.update(len(block))
