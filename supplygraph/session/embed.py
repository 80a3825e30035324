"""Keeping every company's vector in step with its description and the graph's encoder."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from supplygraph.domain.encoders import BUILT_IN, DEFAULT_ENCODER, EncoderId, full_name
from supplygraph.domain.paid_for import OPENING
from supplygraph.domain.values import Company
from supplygraph.embedding.choose import embed_block, open_encoder
from supplygraph.embedding.encoder import Vectors
from supplygraph.embedding.own import OwnEncoder
from supplygraph.graph import bookkeeping, companies, schema, vectors
from supplygraph.graph.lease import Writer
from supplygraph.session.blocks import BlockMap, map_here
from supplygraph.session.session import Session
from supplygraph.support.context import progress, spell
from supplygraph.support.errors import InputError, SetupError
from supplygraph.support.wording import count

log = logging.getLogger(__name__)
_TEXTS_PER_BLOCK = 500
_SAME_VECTOR = 0.99  # a cosine, which leaves room for another processor or a quantised copy


@dataclass(frozen=True)
class Embedder:
    """An encoder's identity, and the way to run it."""

    id: EncoderId
    custom: OwnEncoder | None = None

    def embed(self, texts: list[str]) -> Vectors:
        return self.custom.encode(texts) if self.custom else embed_block(self.id, texts)

    def blocks(
        self, wanted: Sequence[Company], map_blocks: BlockMap = map_here
    ) -> Iterator[tuple[Sequence[Company], Vectors]]:
        """Yield the companies with their vectors, a block at a time. A text that several share is embedded once."""
        if not wanted:
            return
        what = "text" if all(company.derived for company in wanted) else "description"
        sharing: dict[str, list[Company]] = defaultdict(list)
        for company in wanted:
            sharing[_embedded_text(company)].append(company)
        distinct = list(sharing)
        log.info("Embedding %s with %s", count(len(distinct), what), self.id.name)
        texts = [distinct[start : start + _TEXTS_PER_BLOCK] for start in range(0, len(distinct), _TEXTS_PER_BLOCK)]
        # The caller's own encoder may hold a device or a connection, so it stays in this process.
        results = map(self.custom.encode, texts) if self.custom else map_blocks(embed_block, self.id, texts)
        with progress("Embedding", len(wanted), "descriptions") as advance:
            for part, found in zip(texts, results, strict=True):
                block = [company for text in part for company in sharing[text]]
                yield block, np.repeat(found, [len(sharing[text]) for text in part], axis=0)
                advance(len(block))

    def refresh(
        self, writer: Writer, among: Sequence[Company], map_blocks: BlockMap = map_here, *, only_clear: bool = False
    ) -> int:
        """Embed the descriptions that are new or changed, saving as it goes. Return how many there were."""
        vectors.clear(writer, [c.id for c in among if c.embedding_of is not None and not c.description])
        wanted = stale(among, self.id)
        if only_clear:
            vectors.clear(writer, [company.id for company in wanted])
            return 0
        if wanted and all(company.derived for company in wanted) and (error := self._failure()):
            # Nobody asked for these texts, so a ledger can be loaded and scored where the model cannot run.
            log.warning("What companies are paid for could not be embedded, so `expand` cannot compare it. %s", error)
            vectors.clear(writer, [company.id for company in wanted if company.embedding_of is not None])
            wanted = []
        for block, found in self.blocks(wanted, map_blocks):
            vectors.write(writer, [c.id for c in block], [self.id.stamp(c.description) for c in block], found)
        schema.ensure_vector_index(writer.database, self.id.dimensions)
        return len(wanted)

    def _failure(self) -> SetupError | None:
        try:
            self.embed(["probe"])
        except SetupError as error:
            return error
        return None


def _embedded_text(company: Company) -> str:
    """The opening of a derived text is left out, as it would make all such companies seem alike."""
    return company.description.removeprefix(OPENING) if company.derived else company.description


def graph_embedder(session: Session, stored: EncoderId | None) -> Embedder:
    """Return the encoder that the graph has, or will get. The caller's own must make the vectors that are there."""
    custom = session.encoder
    if not custom:
        return Embedder(stored or DEFAULT_ENCODER)
    if stored and not session.kept("encoder agrees", lambda _: _agrees(session, custom, stored)):
        raise InputError(
            f"This graph's vectors are from {stored.name}, and the encoder given to connect() makes others. "
            "To embed every company again with it, call load(re_embed=True)."
        )
    return Embedder(stored or custom.id, custom)


def _agrees(session: Session, custom: OwnEncoder, stored: EncoderId) -> bool:
    """Try the caller's encoder on a short description that has a vector, since a name says little about an object."""
    database = session.connect()
    probes = [c for c in companies.briefest(database) if c.embedding_of == stored.stamp(c.description)]
    if custom.id.dimensions != stored.dimensions or not probes:
        return custom.id.dimensions == stored.dimensions
    (held,) = vectors.read(database, [probes[0].id], stored.dimensions)
    return bool(custom.encode([_embedded_text(probes[0])])[0] @ held >= _SAME_VECTOR)


def choose_embedder(
    session: Session,
    stored: EncoderId | None,
    model: str | None,
    prompt: str | None,
    dimensions: int | None,
    *,
    re_embed: bool,
) -> Embedder:
    """Return the encoder for a load. `dimensions` is that of ready-made vectors, whose model need not run."""
    if session.encoder and (model or prompt):
        raise InputError("This connection has its own encoder, so give no model or prompt.")
    if session.encoder:
        chosen = graph_embedder(session, None if re_embed else stored)
    else:
        chosen = Embedder(_named(stored, model, prompt, dimensions, re_embed=re_embed))
    if dimensions and dimensions != chosen.id.dimensions:
        raise InputError(
            f"{spell('vectors')} holds vectors of length {dimensions}, and {chosen.id.name} makes "
            f"{chosen.id.dimensions}. Name their model with {spell('model')}"
            + (f", and add {spell('re_embed', True)}." if stored else ".")
        )
    return chosen


def _named(
    stored: EncoderId | None, model: str | None, prompt: str | None, dimensions: int | None, *, re_embed: bool
) -> EncoderId:
    name = full_name(model) if model else (stored or DEFAULT_ENCODER).name
    if stored and not re_embed:
        if name != stored.name or prompt not in (None, stored.prompt):
            other = spell("model", name) + ("" if prompt is None else f" {spell('prompt', prompt)}")
            raise InputError(
                f"This graph's vectors are from {stored.name}, and cannot be compared with those of {other}. "
                f"To embed every company again, run: load {spell('re_embed', True)} {other}"
            )
        return stored
    if name in BUILT_IN:
        chosen = BUILT_IN[name]
    elif stored and not model and not dimensions:
        chosen = stored
    else:
        chosen = EncoderId(name, "", dimensions) if dimensions else open_encoder(name, "").id
    return chosen if prompt is None else replace(chosen, prompt=prompt)


def switch_encoder(writer: Writer, every: Sequence[Company], encoder: EncoderId) -> None:
    """Clear the old vectors and then save the encoder, so that those of two encoders never stand side by side."""
    if embedded := [company.id for company in every if company.embedding_of is not None]:
        schema.drop_vector_index(writer.database)
        vectors.clear(writer, embedded)
    bookkeeping.save_encoder(writer, encoder)


def stale(among: Sequence[Company], encoder: EncoderId) -> list[Company]:
    return [c for c in among if c.description and c.embedding_of != encoder.stamp(c.description)]
