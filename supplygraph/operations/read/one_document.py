"""Reading one file against the graph's companies."""

import hashlib
from dataclasses import replace
from functools import cached_property, partial
from os import fsencode
from pathlib import Path

from supplygraph.domain.documents import Document
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.graph import companies
from supplygraph.loaders.documents import document_bytes, pages_of
from supplygraph.operations.requests.data import ReadRequest
from supplygraph.reading import claims, lists
from supplygraph.reading.authors import author_of
from supplygraph.reading.cues import read_by_cues
from supplygraph.reading.names import CompanyIndex, NameFinder
from supplygraph.scoring.arrays import unit
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

_EDITION = 1
"""Raise this when the default reader changes, so that documents are read again."""
_SAME_COUNTRY, _MANY_COMPANIES = 0.15, 2000


class Relatedness:
    """How close two companies are in trade and place, which tells a company's name from a word or a namesake."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._mean_vector = catalogue.vectors.sum(axis=0) / (catalogue.described.sum() + 20)

    def __call__(self, author: str, other: str) -> float | None:
        """In a graph of a few companies, a name that fits is no coincidence, so nothing more is asked of it."""
        catalogue = self._catalogue
        rows = [catalogue.row_of[id_] for id_ in (author, other) if id_ in catalogue.row_of]
        if len(rows) < 2 or not catalogue.described[rows].all():
            return None
        first, second = unit(catalogue.vectors[rows] - self._mean_vector)
        countries = {str(catalogue.companies[row].get("country")).casefold() for row in rows}
        related = float(first @ second) + (_SAME_COUNTRY if len(countries) == 1 else 0)
        return related if len(catalogue) >= _MANY_COMPANIES else related + 1


class DocumentReader:
    """The companies are loaded only when a document has to be read."""

    def __init__(self, session: Session, request: ReadRequest, stored: dict[str, Document], date: str | None) -> None:
        self._session, self._request, self._stored, self._date = session, request, stored, date
        self._about = request.about and companies.find(session.graph(), request.about).id
        self.unchanged = 0

    def read(self, file: Path, folder: Path | None) -> Document:
        request, data = self._request, document_bytes(file)
        path, name, stem = (
            _text(part) for part in (file.resolve(), file.relative_to(folder or file.parent), file.stem)
        )
        source = request.source or (_text(folder.resolve().name) if folder else stem)
        fingerprint = hashlib.sha256(
            data + repr((_EDITION, self._about, request.as_, bool(request.reader))).encode()
        ).hexdigest()
        before = self._stored.get(path)
        # A caller's own reader may have changed without a trace.
        if before and before.fingerprint == fingerprint and not request.reader and self._exists(before.author):
            self.unchanged += 1
            return replace(before, source=request.source or before.source, date=self._date or before.date)
        pages = pages_of(file, data)
        text, names = "\n".join(pages), self._names
        if not (author := self._about or author_of(stem, text, self._index, names)):
            raise InputError(f"{file}: cannot tell which company of the graph it is by. Name it with {spell('about')}.")
        finder = NameFinder(self._index, text, partial(self._relatedness, author))
        by = claims.Author(author, names[author])
        if request.as_:
            found = lists.listed(pages, by, request.as_, finder)
        else:
            found = claims.findings(pages, by, finder, request.reader or read_by_cues)
        return Document(path, name, source, fingerprint, author, self._date, tuple(found))

    def _exists(self, id_: str) -> bool:
        return bool(companies.read(self._session.graph(), [id_]))

    @cached_property
    def _known_as(self) -> dict[str, list[str]]:
        return companies.names_and_aliases(self._session.graph())

    @cached_property
    def _names(self) -> dict[str, str]:
        return {id_: known_as[0] for id_, known_as in self._known_as.items()}

    @cached_property
    def _index(self) -> CompanyIndex:
        return CompanyIndex(entry for entry in self._known_as.items() if not is_placeholder(entry[1][0]))

    @cached_property
    def _relatedness(self) -> Relatedness:
        return Relatedness(Snapshot.of(self._session).catalogue)


def _text(name: Path | str) -> str:
    """A file's name may be any bytes."""
    return fsencode(name).decode(errors="replace")
