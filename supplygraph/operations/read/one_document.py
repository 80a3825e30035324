"""Reading one file against the graph's companies."""

import hashlib
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from supplygraph.domain.documents import Document
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.graph import companies, sources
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
from supplygraph.support.files import name_as_text

_EDITION = 1
"""Raise this when the default reader changes, so that documents are read again."""
_SAME_COUNTRY, _MANY_COMPANIES = 0.15, 2000


class Relatedness:
    """How close two companies are in trade and place, which tells a company's name from a word or a namesake."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._mean_vector = catalogue.mean_vector()

    def __call__(self, author: str, other: str) -> float | None:
        """In a graph of a few companies, a name that fits is no coincidence, so nothing more is asked of it."""
        catalogue = self._catalogue
        rows = [catalogue.row_of[id_] for id_ in (author, other) if id_ in catalogue.row_of]
        if len(rows) < 2 or not catalogue.described[rows].all():
            return None
        first, second = unit(catalogue.vectors[rows] - self._mean_vector)
        countries = {str(catalogue.companies[row].get("country")).casefold() for row in rows}
        related = float(first @ second) + (_SAME_COUNTRY if len(countries) == 1 else 0)
        return related if len(catalogue) >= _MANY_COMPANIES else related + 1  # which passes any bar, but still ranks


class DocumentReader:
    """The companies are loaded only when a document has to be read."""

    def __init__(self, session: Session, request: ReadRequest, stored: dict[str, Document], date: str | None) -> None:
        self._session, self._request, self._stored, self._date = session, request, stored, date
        self._about = request.about and companies.find(session.graph(), request.about).id
        self.unchanged = 0

    def read(self, file: Path, folder: Path | None) -> Document:
        request, data = self._request, document_bytes(file)
        path, name, stem = (
            name_as_text(part) for part in (file.resolve(), file.relative_to(folder or file.parent), file.stem)
        )
        fingerprint = hashlib.sha256(data + repr((_EDITION, bool(request.reader))).encode()).hexdigest()
        before = self._stored.get(path)
        if before and self._is_current(before, fingerprint):
            self.unchanged += 1
            return replace(before, source=request.source or before.source, date=self._date or before.date)
        pages = pages_of(file, data)
        text, names = "\n".join(pages), self._names
        author = self._about or author_of(stem, text, self._index, names) or (before.author if before else None)
        if author is None or author not in names:
            raise InputError(f"{file}: cannot tell which company of the graph it is by. Name it with {spell('about')}.")
        finder = NameFinder(self._index, text, partial(self._relatedness, author))
        by = claims.Author(author, names[author])
        # A list stays a list when its whole folder is read again.
        if listed_as := request.as_ or (before.listed_as if before else None):
            found = lists.listed(pages, by, listed_as, finder)
        else:
            found = claims.findings(pages, by, finder, request.reader or read_by_cues)
        source = request.source or self._default_source(name_as_text(folder.resolve().name) if folder else stem)
        return Document(path, name, source, fingerprint, author, self._date, tuple(found), listed_as)

    def _is_current(self, stored: Document, fingerprint: str) -> bool:
        """Say whether reading would only repeat what is stored. A caller's own reader may have changed unnoticed."""
        request = self._request
        is_asked_alike = self._about in (None, stored.author) and request.as_ in (None, stored.listed_as)
        if stored.fingerprint != fingerprint or request.reader or not is_asked_alike:
            return False
        return bool(companies.read(self._session.graph(), [stored.author]))

    def _default_source(self, name: str) -> str:
        """Keep clear of a loaded table's name, as `unload` would take back both."""
        return f"{name} (read)" if name in self._loaded_sources else name

    @cached_property
    def _loaded_sources(self) -> set[str]:
        return sources.read_all(self._session.graph()).keys() - {d.source for d in self._stored.values()}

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
