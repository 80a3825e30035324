"""Methods that look things up, and that serve the graph to colleagues and programs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Names
from supplygraph.operations.requests.browsing import CompanyRequest, OverviewRequest, PreviewRequest, SearchRequest
from supplygraph.operations.requests.server import ServeOptions

if TYPE_CHECKING:
    from supplygraph.operations.company import Profile
    from supplygraph.operations.overview import Overview
    from supplygraph.operations.preview import TablePreview
    from supplygraph.operations.search import Named


class BrowsingMethods(Connection):
    """Looking things up, and serving"""

    def search(self, text: str, *, top: int = 10) -> Rows[Named]:
        """The companies whose name, alias or id begins like this."""
        return self._run(SearchRequest, locals())

    def company(
        self, company: str, *, other: str | None = None, top: int = 10, out: File | None = None, yes: Consent = False
    ) -> Profile:
        """A company with the first `top` partners of each kind and their evidence, or with only the partner `other`."""
        return self._run(CompanyRequest, locals())

    def overview(self) -> Overview:
        """What is in the graph, whether its inferences are up to date, and what waits for a person."""
        return self._run(OverviewRequest, locals())

    def preview(self, *files: File, encoding: str | None = None) -> Rows[TablePreview]:
        """The columns and first rows of each file or sheet."""
        return self._run(PreviewRequest, locals())

    def serve(
        self, *, port: int = 8750, host: str = "127.0.0.1", allow_host: Names = None, user_header: str | None = None
    ) -> None:
        """Run the workbench until it is interrupted, and print its address."""
        options = ServeOptions.of(locals())
        from supplygraph.web.server import serve

        serve(self._session, options)

    def mcp(self) -> None:
        """Offer the reading operations to an assistant, over standard input and output."""
        from supplygraph.mcp import serve_stdio

        serve_stdio(self._session)
