"""The company or text that is asked about."""

from __future__ import annotations

import logging
from dataclasses import dataclass

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.domain.values import Company
from supplygraph.embedding.encoder import Vectors
from supplygraph.graph import bookkeeping, companies, vectors
from supplygraph.scoring.catalogue import Catalogue, Queries
from supplygraph.session import embed
from supplygraph.session.session import Session
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Subject:
    company: Company | None
    text: str
    vector: Vectors
    cold: bool

    @classmethod
    def find(cls, session: Session, company: str | None, text: str | None, *, cold: bool) -> Subject:
        database = session.populated()
        stored = bookkeeping.encoder(database)
        if company is None:
            text = (text or "").strip()
            if not 0 < len(text) <= limits.DESCRIPTION_LENGTH:
                raise InputError(
                    f"{spell('text')} needs a description of 1 to {limits.DESCRIPTION_LENGTH:,} characters."
                )
            return cls(None, text, embed.graph_embedder(session, stored).embed([text])[0], cold=False)
        found, encoder = companies.find(database, company), stored or DEFAULT_ENCODER
        if not found.derived and embed.stale([found], encoder):
            log.warning("%s's description has changed in Cypher, and counts from the next `expand`.", found.name)
        return cls(found, found.description, vectors.read(database, [found.id], encoder.dimensions)[0], cold)

    def query(self, catalogue: Catalogue) -> Queries:
        if self.company is None:
            return Queries.of_text(self.text, self.vector)
        return catalogue.queries(np.array([catalogue.row_of[self.company.id]]))

    @property
    def hidden(self) -> str | None:
        return self.company.id if self.company and self.cold else None


def stands_for_many(placeholder: Company) -> str:
    return f"{placeholder.name!r} stands for payees whose names were withheld, so it has no lists of its own."
