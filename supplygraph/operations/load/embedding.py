"""The vectors that a load brings, or makes necessary."""

from dataclasses import dataclass

import numpy as np

from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, vectors
from supplygraph.graph.database import Database
from supplygraph.graph.lease import Writer
from supplygraph.loaders.resolve.resolver import Statements
from supplygraph.provenance.changes import PendingWrites
from supplygraph.session import embed
from supplygraph.session.paid_for import refresh_paid_for
from supplygraph.session.session import Session
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError, SetupError


@dataclass(frozen=True)
class EmbedOptions:
    model: str | None = None
    prompt: str | None = None
    re_embed: bool = False


class Embedding:
    def __init__(
        self,
        session: Session,
        database: Database | None,
        options: EmbedOptions,
        given: Vectors | None,
        stated: Statements,
        changes: PendingWrites,
    ) -> None:
        stored, stored_companies = bookkeeping.encoder(database) if database else None, changes.state.companies
        if given is not None and len(set(stated.row_ids)) < len(stated.row_ids):
            raise InputError(
                f"{spell('vectors')} needs one row for each company, and some are repeated or spelled alike. "
                f"Merge those rows first, or give {spell('exact_names', True)}."
            )
        dimensions = None if given is None else given.shape[1]
        self._embedder = embed.choose_embedder(
            session, stored, options.model, options.prompt, dimensions, re_embed=options.re_embed
        )
        encoder = self._embedder.id
        self._switch, self._given = options.re_embed or encoder != stored, given
        texts = {id_: str(item.properties.get("description", "")).strip() for id_, item in stored_companies.items()}
        texts |= changes.descriptions
        # A ready-made vector is of its row's text, which an edit or `keep_existing` may keep from showing.
        described = {
            id_: said.values.get("description")
            for (_, _, id_), said in stated.companies.items()
            if "description" in said.values
        }
        self._rows = {
            id_: (row, encoder.stamp(texts[id_]))
            for row, id_ in enumerate(stated.row_ids if given is not None else ())
            if texts.get(id_) and texts[id_] == described.get(id_)
        }
        self._stamps = (
            {} if self._switch else {id_: item.bookkeeping["embedding_of"] for id_, item in stored_companies.items()}
        )
        unsettled = {id_ for id_, text in texts.items() if not text or self._stamps.get(id_) != encoder.stamp(text)}
        self.count = sum(bool(texts[id_]) and id_ not in self._rows for id_ in unsettled)
        self._unsettled = unsettled | (changes.state.opened_companies.keys() - stored_companies.keys())
        """These companies may need a new vector, or a text that says what they are paid for."""
        self._session, self._can_run = session, True

    def try_encoder(self, *, needed: bool) -> list[str]:
        """Fail now, if the model cannot run. Where it is not `needed`, that is only a warning."""
        try:
            if self.count:
                self._embedder.embed(["probe"])
        except SetupError as error:
            if needed:
                raise
            self._can_run, self.count = False, 0
            return [f"Some descriptions have changed, and their vectors could not be made again. {error}"]
        return []

    def before(self, writer: Writer) -> None:
        if self._switch:
            embedded = companies.read_all(writer.database) if bookkeeping.encoder(writer.database) else []
            embed.switch_encoder(writer, embedded, self._embedder.id)

    def after(self, writer: Writer) -> None:
        if self._given is not None:
            self._write_given(writer, self._given)
        found = companies.read(writer.database, self._unsettled | companies.paid_for(writer.database).keys())
        unsettled = refresh_paid_for(self._session, writer, [found[id_] for id_ in sorted(found)])
        if self._embedder.refresh(writer, unsettled, only_clear=not self._can_run):
            self.count += sum(company.derived for company in embed.stale(unsettled, self._embedder.id))

    def _write_given(self, writer: Writer, given: Vectors) -> None:
        ids, new = list(self._rows), given[[row for row, _ in self._rows.values()]]
        stamped = np.array([self._stamps.get(id_) == stamp for id_, (_, stamp) in self._rows.items()], dtype=bool)
        same = np.isclose(vectors.read(writer.database, ids, given.shape[1]), new, atol=1e-6).all(axis=1)
        if (stamped & ~same).any():
            bookkeeping.forget_results(writer)
        rows = np.flatnonzero(~(stamped & same))
        vectors.write(writer, [ids[row] for row in rows], [self._rows[ids[row]][1] for row in rows], new[rows])
