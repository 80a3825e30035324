"""Methods that get results out."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.limits import QUERY_SECONDS
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.results import BrowserFilesRequest, ExportRequest, PlotRequest, QueryRequest


class ResultMethods(Connection):
    """Results out

    A file is replaced unasked only if it is empty, or an earlier output that holds no verdicts. Any other needs
    `yes`: True, or a function that is told what would be lost and decides.
    """

    def query(
        self,
        name: str | None = None,
        params: Mapping[str, Any] | None = None,
        *,
        cypher: str | None = None,
        timeout: float = QUERY_SECONDS,
    ) -> Rows[dict[str, Any]]:
        """The rows of a library query or of read-only `cypher`. With neither, the list of library queries."""
        return self._run(QueryRequest, locals())

    def export(
        self,
        path: File,
        what: str = "both",
        *,
        company: Names = None,
        relation: Names = None,
        min_confidence: float = 0.0,
        yes: Consent = False,
    ) -> int:
        """Write `inferred` edges, `known` edges, `both`, or the `companies`. Returns the number of rows.

        The name's ending picks the format: `.csv`, `.xlsx`, `.jsonl` or `.graphml`.
        """
        return len(self._run(ExportRequest, locals()).rows)

    def plot(
        self,
        kind: str,
        out: File,
        company: str | None = None,
        *,
        relation: str = "customers",
        colour: str | None = None,
        scorer: Names = None,
        top: int | None = None,
        min_confidence: float | None = None,
        l1: int | None = None,
        l2: int | None = None,
        inverses: bool | None = None,
        sources: Names = None,
        where: Names = None,
        where_edge: Names = None,
        relations: Names = None,
        yes: Consent = False,
        signal_column: Names = None,
        ignore_column: Names = None,
    ) -> None:
        """Write a `map`, `routes`, `scores`, `scorers` or `descriptions` plot as one HTML file that works offline.

        `routes` needs a `company`, and `colour` is a property to colour the map by.
        """
        self._run(PlotRequest, locals() | {"relation": relations or relation, "relations": None})

    def browser_files(self, folder: File, *, yes: Consent = False) -> Rows[Path]:
        """Write the style and the library's queries, to drop on any Neo4j Browser. Returns the files."""
        return self._run(BrowserFilesRequest, locals())
