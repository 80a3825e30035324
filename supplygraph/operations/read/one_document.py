"""Reading files against the graph's companies, here or on a cluster."""

import hashlib
import logging
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from supplygraph.domain.documents import Document
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.graph import companies, sources
from supplygraph.loaders.documents import document_bytes, pages_of
from supplygraph.operations.requests.data import ReadRequest
from supplygraph.reading import claims, lists
from supplygraph.reading.authors import author_of
from supplygraph.reading.cues import read_by_cues
from supplygraph.reading.names import CompanyIndex, NameFinder
from supplygraph.reading.reader import Reader
from supplygraph.scoring.arrays import unit
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.session.blocks import BlockMap
from supplygraph.session.session import Session
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import OUTSIDE_ANY_CALL, current, spell, using
from supplygraph.support.errors import InputError
from supplygraph.support.files import name_as_text

log = logging.getLogger(__name__)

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


class _Context(NamedTuple):
    """What is needed of the graph to read any document. A worker on a cluster gets a copy."""

    companies: CompanyIndex
    names: dict[str, str]
    relatedness: Relatedness
    reader: Reader
    about: str | None
    ask_for_author: str


class _Unread(NamedTuple):
    file: Path
    data: bytes
    document: Document
    """This has no findings yet. Its author is that of the file's earlier version, if there was one."""


def _read(context: _Context, unread: _Unread) -> tuple[Document | str, list[str]]:
    """Return the document, or why it cannot be read, with any warnings."""
    (file, data, document), warnings = unread, list[str]()
    try:
        with using(replace(current(), on_warning=warnings.append)) if current() is OUTSIDE_ANY_CALL else nullcontext():
            pages = pages_of(file, data)
    except InputError as error:
        return str(error), warnings
    text, names = "\n".join(pages), context.names
    author = context.about or author_of(name_as_text(file.stem), text, context.companies, names) or document.author
    if author not in names:
        return f"{file}: cannot tell which company of the graph it is by. {context.ask_for_author}", warnings
    finder = NameFinder(context.companies, text, partial(context.relatedness, author))
    by = claims.Author(author, names[author])
    if document.listed_as:
        found = lists.listed(pages, by, document.listed_as, finder)
    else:
        found = claims.findings(pages, by, finder, context.reader)
    return replace(document, author=author, findings=tuple(found)), warnings


class DocumentReader:
    """The companies are loaded only when a document has to be read."""

    def __init__(self, session: Session, request: ReadRequest, stored: dict[str, Document], date: str | None) -> None:
        self._session, self._request, self._stored, self._date = session, request, stored, date
        self._about = request.about and companies.find(session.graph(), request.about).id
        self.unchanged = 0

    def read(self, files: Iterable[tuple[Path, Path | None]], map_blocks: BlockMap) -> Iterator[Document | str]:
        """Yield each file's document, or why it cannot be read. A file comes with the folder that was named for it."""
        settled: deque[Document | str] = deque()

        def unread() -> Iterator[_Unread]:
            for file, folder in files:
                try:
                    found = self._opened(file, folder)
                except InputError as error:
                    settled.append(str(error))
                    continue
                if isinstance(found, _Unread):
                    yield found
                else:
                    settled.append(found)

        waiting = unread()
        first = list(islice(waiting, 1))
        for document, warnings in map_blocks(_read, self._context, chain(first, waiting)) if first else ():
            for warning in warnings:
                log.warning("%s", warning)
            yield document
        yield from settled

    def _opened(self, file: Path, folder: Path | None) -> Document | _Unread:
        request, data = self._request, document_bytes(file)
        path, name = (name_as_text(part) for part in (file.resolve(), file.relative_to(folder or file.parent)))
        fingerprint = hashlib.sha256(data + repr((_EDITION, bool(request.reader))).encode()).hexdigest()
        before = self._stored.get(path)
        if before and self._is_current(before, fingerprint):
            self.unchanged += 1
            return replace(before, source=request.source or before.source, date=self._date or before.date)
        source = request.source or self._default_source(name_as_text(folder.resolve().name if folder else file.stem))
        # A list stays a list when its whole folder is read again.
        author, listed_as = (before.author, request.as_ or before.listed_as) if before else ("", request.as_)
        return _Unread(file, data, Document(path, name, source, fingerprint, author, self._date, (), listed_as))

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
    def _context(self) -> _Context:
        known_as = companies.names_and_aliases(self._session.graph())
        return _Context(
            CompanyIndex(entry for entry in known_as.items() if not is_placeholder(entry[1][0])),
            {id_: names[0] for id_, names in known_as.items()},
            Relatedness(Snapshot.of(self._session).catalogue),
            self._request.reader or read_by_cues,
            self._about,
            f"Name it with {spell('about')}.",
        )
