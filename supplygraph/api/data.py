"""Methods that put data in, and take it out again."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File, asker, call
from supplygraph.domain.settings import Names, many

if TYPE_CHECKING:
    from supplygraph.jobs.load import LoadResult
    from supplygraph.loaders.frames import Records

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
        type: str | None = None,
        unknown: str = "refuse",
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
        from supplygraph.jobs.load import LoadOptions, load
        from supplygraph.loaders.batch import ReadOptions

        reading = ReadOptions(source, sheet, id_column, name_column, many(text_column), from_column, to_column, type)
        ready_made = Path(vectors) if vectors else None
        options = LoadOptions(replace, dry_run, unknown, model, prompt, re_embed, ready_made, adopt)
        return _said(load(self._workspace, files, reading, options, asker(yes)))

    @call
    def add(self, name: str, text: str, *, id: str | None = None) -> LoadResult:
        """Add one company with the description `text`, ready for `recommend`. Its id is its name by default."""
        from supplygraph.jobs.load import add

        return _said(add(self._workspace, name, text, id))

    @call
    def unload(self, source: str, *, dry_run: bool = False, yes: Consent = False) -> LoadResult:
        """Take back what this source stated, which needs `yes`."""
        from supplygraph.jobs.load import unload

        return _said(unload(self._workspace, source, asker(yes), dry_run=dry_run))


def _said(result: LoadResult) -> LoadResult:
    for note in result.notes:
        log.info("%s", note)
    for warning in result.warnings:
        log.warning("%s", warning)
    return result
