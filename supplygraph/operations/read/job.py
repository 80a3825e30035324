"""Reading files one by one, and storing what they claim."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from supplygraph.domain import limits
from supplygraph.domain.days import last_day
from supplygraph.domain.documents import Document, claim_of, edge_keys
from supplygraph.domain.relations import MANUAL, REVIEW
from supplygraph.domain.values import not_overruled
from supplygraph.graph import companies, documents, known, sources
from supplygraph.graph.database import Database
from supplygraph.graph.merges import merged_into
from supplygraph.loaders.batch import Origin
from supplygraph.loaders.documents import documents_in
from supplygraph.loaders.resolve.statements import SaidOfCompany, Statements
from supplygraph.matching.directory import Directory
from supplygraph.operations.load.update import Update
from supplygraph.operations.read.one_document import DocumentReader
from supplygraph.operations.read.result import DocumentClaim, ReadResult, UnknownName
from supplygraph.operations.requests.data import ReadRequest
from supplygraph.session.blocks import block_map
from supplygraph.session.documents import refresh_claims
from supplygraph.session.session import Session
from supplygraph.support.context import Context, progress, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)

_SAVED_AT_ONCE = 500


def read(session: Session, request: ReadRequest, context: Context) -> ReadResult:
    """Documents are read without the lease, and saved in batches, so that a kill loses little."""
    database = session.populated()
    if request.date is not None:
        last_day("date", request.date)
    if not (files := list({file.resolve(): (file, folder) for file, folder in documents_in(request.files)}.values())):
        raise InputError(f"{some(request.files)} holds no .pdf, .html, .docx or .txt file.")
    stored = {document.path: document for document in documents.read_all(database)}
    reader = DocumentReader(session, request, stored, None if request.date is None else str(request.date))
    done: list[Document] = []
    failed: list[str] = []
    with block_map(request.scheduler) as map_blocks, progress("Reading", len(files), "documents") as advance:
        for start in range(0, len(files), _SAVED_AT_ONCE):
            batch = []
            for outcome in reader.read(files[start : start + _SAVED_AT_ONCE], map_blocks):
                if isinstance(found := _checked(database, outcome, stored), Document):
                    batch.append(found)
                else:
                    failed.append(found)
                    log.log(logging.WARNING if len(files) > 1 else logging.DEBUG, "%s", found)
                advance(1)
            batch = _with_unknown_names(database, batch, stored, create=request.unknown == "create")
            if not request.dry_run:
                _save(session, [document for document in batch if document != stored.get(document.path)], stored)
            done += batch
    if not done:
        raise InputError(failed[0] if len(failed) == 1 else f"None of the {len(failed):,} files could be read.")
    unknown = [UnknownName(f.name, f.relation, f.quote, d.name) for d in done for f in d.findings if f.id is None]
    return ReadResult(len(done), _claims(database, done), unknown, reader.unchanged, failed, request.dry_run)


def _checked(database: Database, found: Document | str, stored: dict[str, Document]) -> Document | str:
    """Return the document, or why it may not be stored."""
    if isinstance(found, str):
        return found
    if found.source in (REVIEW, MANUAL):
        return f"{found.path}: the source name {found.source!r} is reserved. Give {spell('source')}."
    earlier = stored.get(found.path)
    # The same file with another author is a correction. Other contents and another author make another document.
    if earlier and earlier.findings and earlier.fingerprint != found.fingerprint and earlier.author != found.author:
        earlier_author = merged_into(database).get(earlier.author, earlier.author)
        if len(authors := companies.read(database, [earlier_author, found.author])) == 2:
            return (
                f"{found.path}: the earlier file of this name was by {authors[earlier_author].name}, and its claims "
                f"would be lost, as this one is by {authors[found.author].name}. Give this one another name, or first "
                f"unload {earlier.source!r}."
            )
    return found


def _with_unknown_names(
    database: Database, batch: list[Document], stored: dict[str, Document], *, create: bool
) -> list[Document]:
    """Link the names that have come into the graph since a document was read. With `create`, give the rest ids."""
    earlier = (d for d in batch if create or (d.path in stored and d.fingerprint == stored[d.path].fingerprint))
    names = sorted(
        {f.name for document in earlier for f in document.findings if f.id is None}, key=lambda n: (-len(n), n)
    )
    directory, id_of = companies.directory(database) if names else Directory(), {}
    for name in names:
        if len(found := directory.find(name)) == 1:
            id_of[name] = min(found)
        elif create and not found and len(name) <= limits.NAME_LENGTH:
            directory.add(name, name, [])
            id_of[name] = name
    return [replace(d, findings=tuple(f._replace(id=f.id or id_of.get(f.name)) for f in d.findings)) for d in batch]


def _save(session: Session, changed: list[Document], stored: dict[str, Document]) -> None:
    if not changed:
        return
    with session.writing("read") as writer:
        database, into = writer.database, merged_into(writer.database)
        every = sources.read_all(database)
        if attached := [d.source for d in changed if d.source in every and every[d.source].attached]:
            raise InputError(f"The source {attached[0]!r} is an attached graph. Give another {spell('source')}.")
        # A source is on record before its first claim, so that a killed job can be unloaded.
        for name in {document.source for document in changed} - every.keys():
            sources.save(writer, name, sources.Source())
        present = companies.read(database, (f.id for d in changed for f in d.findings if f.id)).keys() | into.keys()
        new, origin = Statements(), Origin(0, "read", "read", datetime.now(UTC))
        for document in changed:
            # A company that is to be created has its name for its id.
            for found in (f for f in document.findings if f.id == f.name and f.id not in present):
                new.companies[origin, document.source, found.name] = SaidOfCompany(called=found.name)
        if new.companies:
            Update(session, lambda _: new, has_edges=False, agreed=True).under_lease(writer, lambda *_: None)
        # The edges go first. If the job is killed now, the documents are read again.
        authors_before = [into.get(old.author, old.author) for d in changed if (old := stored.get(d.path))]
        now = {document.path: document for document in (*documents.read_all(database), *changed)}
        refresh_claims(writer, list(now.values()), authors_before)
        documents.save(writer, changed)


def _claims(database: Database, done: Sequence[Document]) -> list[DocumentClaim]:
    into = merged_into(database)
    said = [(into.get(d.author, d.author), into.get(f.id, f.id), d, f) for d in done for f in d.findings if f.id]
    present = companies.read(database, (id_ for author, other, *_ in said for id_ in (author, other)))
    edges = not_overruled(known.touching(database, {author for author, *_ in said}))
    holds = {claim: edge.positive for edge in edges for claim in edge.claims()}
    claims = []
    for author, other, document, found in said:
        settled = holds.get(claim_of(edge_keys(author, other, found.relation)[0]))
        if settled is not False and author != other and author in present:
            name = present[other].name if other in present else found.name
            evidence = found.confidence, found.quote, document.name, found.page
            claims.append(
                DocumentClaim(author, other, name, found.relation, *evidence, present[author].name, bool(settled))
            )
    return sorted(claims, key=lambda claim: (claim.company_name, claim.relation, -claim.confidence, claim.name))
