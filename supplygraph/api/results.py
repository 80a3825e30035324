"""Methods that get results out."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from supplygraph.api.calls import Connection, Consent, File, asker, call
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names, ScorerOptions, many, relations_named
from supplygraph.support.errors import InputError


class ResultMethods(Connection):
    """Results out

    A file is replaced unasked only if it is empty, or an earlier output that holds no verdicts. Any other needs
    `yes`: True, or a function that is told what would be lost and decides.
    """

    @call
    def query(
        self, name: str | None = None, params: Mapping[str, Any] | None = None, *, cypher: str | None = None
    ) -> Rows[dict[str, Any]]:
        """The rows of a library query or of read-only `cypher`. With neither, the list of library queries."""
        from supplygraph.operations import query

        if cypher is not None:
            if name:
                raise InputError("Give either a query's name or --cypher.")
            return Rows(query.run_cypher(self._session, cypher, params or {}))
        return Rows(query.run_named(self._session, name, params or {}) if name else query.listing())

    @call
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
        from supplygraph.operations.export import export_rows
        from supplygraph.views.exports import writer_for

        write = writer_for(Path(path), asker(yes))
        sheet = export_rows(self._session, what, many(company), relations_named(relation), min_confidence)
        write(sheet)
        return len(sheet.rows)

    @call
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
        from supplygraph.operations.plot import plotted
        from supplygraph.views.plots.kinds import write_plot
        from supplygraph.views.plots.page import check_page

        first, *others = many(relations) or [relation]
        if others:
            raise InputError("A plot shows one relation. Give it as `relation`.")
        check_page(Path(out), asker(yes))
        choices = ScorerOptions(
            None, None, top, min_confidence, l1, l2, inverses, sources, where, where_edge, signal_column, ignore_column
        )
        data = plotted(self._session, kind, company, Relation.parse(first), colour, many(scorer), choices)
        write_plot(Path(out), data)

    @call
    def browser_files(self, folder: File, *, yes: Consent = False) -> Rows[Path]:
        """Write the style and the library's queries, to drop on any Neo4j Browser. Returns the files."""
        from supplygraph.local_neo4j.browser_assets import write_files

        return Rows(write_files(Path(folder), asker(yes)))
