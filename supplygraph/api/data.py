"""Methods that put data in, and take it out again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.days import Day
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.data import AddRequest, AttachRequest, LoadRequest, ReadRequest, UnloadRequest

if TYPE_CHECKING:
    from supplygraph.loaders.formats.records import Records
    from supplygraph.operations.load.result import LoadResult
    from supplygraph.operations.read.result import ReadResult
    from supplygraph.reading.reader import Reader


class DataMethods(Connection):
    """Data in"""

    def load(
        self,
        *files: File | Records,
        source: str | None = None,
        replace: bool = False,
        add: bool = False,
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
        category_column: str | None = None,
        currency: str | None = None,
        report_currency: str | None = None,
        rates: File | None = None,
        purchases: str | None = None,
        date_column: str | None = None,
        start_column: str | None = None,
        end_column: str | None = None,
        date_order: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        id_prefix: str | None = None,
        unknown: str | None = None,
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
        return self._run(LoadRequest, locals())

    def read(
        self,
        *files: File,
        about: str | None = None,
        as_: str | None = None,
        unknown: str = "list",
        source: str | None = None,
        date: Day = None,
        dry_run: bool = False,
        scheduler: str | None = None,
        reader: Reader | None = None,
    ) -> ReadResult:
        """Read PDF, HTML, Word and text files, or folders of them, for claims with their quotes.

        `about` is the company that they mean by "we". `as_` says that each is one list of `suppliers`, `customers`,
        `competitors` or `subsidiaries`. `reader` is a function of your own in place of the default: see `Reader`.
        `scheduler` is the address of a Dask cluster to read on.
        """
        return self._run(ReadRequest, locals())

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
        edges = [f"{theirs}={word}" for theirs, word in edge.items()] if isinstance(edge, Mapping) else edge
        return self._run(AttachRequest, locals(), edge=edges)

    def add(self, name: str, text: str, *, id: str | None = None) -> LoadResult:
        """Add one company with the description `text`, ready for `recommend`. Its id is its name by default."""
        return self._run(AddRequest, locals())

    def unload(self, source: str, *, dry_run: bool = False, yes: Consent = False) -> LoadResult:
        """Take back what this source stated, which needs `yes`."""
        return self._run(UnloadRequest, locals())
