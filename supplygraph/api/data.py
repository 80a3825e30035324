"""Methods that put data in, and take it out again."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File, asker, call
from supplygraph.domain.attachments import Attachment
from supplygraph.domain.settings import Names, many
from supplygraph.support.errors import InputError

if TYPE_CHECKING:
    from supplygraph.loaders.formats.records import Records
    from supplygraph.operations.load import LoadResult

log = logging.getLogger(__name__)


class DataMethods(Connection):
    """Data in"""

    @call
    def load(
        self,
        *files: File | Records,
        source: str | None = None,
        replace: bool = False,
        dry_run: bool = False,
        sheet: str | None = None,
        id_column: str | None = None,
        name_column: str | None = None,
        text_column: Names = None,
        from_column: str | None = None,
        to_column: str | None = None,
        from_company: str | None = None,
        to_company: str | None = None,
        type: str | None = None,
        other_types: str = "refuse",
        amount_column: str | None = None,
        date_column: str | None = None,
        start_column: str | None = None,
        end_column: str | None = None,
        date_order: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        id_prefix: str | None = None,
        unknown: str = "refuse",
        exact_names: bool = False,
        keep_existing: bool = False,
        overwrite_edits: bool = False,
        model: str | None = None,
        prompt: str | None = None,
        re_embed: bool = False,
        vectors: File | None = None,
        adopt: bool = False,
        yes: Consent = False,
    ) -> LoadResult:
        """Load companies and relationships. Each of `files` is a path, a DataFrame, or a list of dicts.

        `source` says who states them. A file's name is the default, so a DataFrame or a list needs one. With
        `replace`, what that source stated before and no longer does is taken back. The other keywords are the
        options of `supplygraph load`.
        """
        from supplygraph.loaders.options import ReadOptions
        from supplygraph.operations.load import EmbedOptions, LoadOptions, load

        reading = ReadOptions(
            source=source,
            sheet=sheet,
            encoding=encoding,
            id_column=id_column,
            name_column=name_column,
            text_column=many(text_column),
            from_column=from_column,
            to_column=to_column,
            from_company=from_company,
            to_company=to_company,
            type=type,
            other_types=other_types,
            amount_column=amount_column,
            date_column=date_column,
            start_column=start_column,
            end_column=end_column,
            date_order=date_order,
            decimal=decimal,
            id_prefix=id_prefix or "",
            unknown=unknown,
            exact_names=exact_names,
        )
        embedding = EmbedOptions(model, prompt, re_embed, Path(vectors) if vectors else None)
        options = LoadOptions(replace, keep_existing, overwrite_edits, dry_run, adopt, embedding)
        return _said(load(self._session, files, reading, options, asker(yes)))

    @call
    def attach(
        self,
        label: Names,
        id_property: str,
        text_property: str,
        *,
        name_property: str | None = None,
        edge: Names | Mapping[str, str] = None,
        source: str | None = None,
        id_prefix: str | None = None,
        dry_run: bool = False,
        adopt: bool = False,
    ) -> LoadResult:
        """Make your own nodes with this label companies in place, as a source that each `expand` refreshes.

        `edge` says which of your edges to mirror as known ones: `"SUPPLIES_TO=supplies"`, several such, or a dict.
        """
        from supplygraph.operations.load import attach

        pairs = edge.items() if isinstance(edge, Mapping) else [own.rpartition("=")[::2] for own in many(edge)]
        if not all(own for pair in pairs for own in pair):
            raise InputError("Write each --edge as YOUR_TYPE=supplies.")
        parts = [
            Attachment(own, id_property, text_property, name_property, id_prefix or "", dict(pairs))
            for own in many(label)
        ]
        return _said(attach(self._session, parts, source, dry_run=dry_run, adopt=adopt))

    @call
    def add(self, name: str, text: str, *, id: str | None = None) -> LoadResult:
        """Add one company with the description `text`, ready for `recommend`. Its id is its name by default."""
        from supplygraph.operations.load import add

        return _said(add(self._session, name, text, id))

    @call
    def unload(self, source: str, *, dry_run: bool = False, yes: Consent = False) -> LoadResult:
        """Take back what this source stated, which needs `yes`."""
        from supplygraph.operations.load import unload

        return _said(unload(self._session, source, asker(yes), dry_run=dry_run))


def _said(result: LoadResult) -> LoadResult:
    for note in result.notes:
        log.info("%s", note)
    for warning in result.warnings:
        log.warning("%s", warning)
    return result
