"""Commands that look things up, and that serve the graph to colleagues and programs."""

from __future__ import annotations

import logging
from typing import Any

from supplygraph.cli.common import Invocation, command, format_option
from supplygraph.operations.requests import browsing as requests
from supplygraph.operations.requests.server import McpOptions, ServeOptions


@command(requests.SearchRequest)
@format_option
def search(call: Invocation[Any]) -> None:
    call.show(call.run())


@command(requests.CompanyRequest)
@format_option
def company(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.profiles import of_profile
    from supplygraph.views.handover.terminal import print_report

    call.show(call.run(), lambda profile: print_report(of_profile(profile), None))


@command(requests.OverviewRequest)
@format_option
def overview(call: Invocation[Any]) -> None:
    call.show(call.run())


@command(requests.PreviewRequest)
@format_option
def preview(call: Invocation[Any]) -> None:
    from supplygraph.views.terminal import print_table

    def print_tables(tables: Any) -> None:
        for table in tables:
            rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
            print_table(rows, table.columns, f"{table.file} {table.sheet}".strip() + f": {table.size:,} rows")

    call.show(call.run(), print_tables)


@command(ServeOptions)
def serve(call: Invocation[None]) -> None:
    from supplygraph.cli.messages import show_messages
    from supplygraph.web import server

    show_messages(level=logging.ERROR)  # a warning goes to the page that it is about
    server.serve(call.session, ServeOptions.of(call.given()))


@command(McpOptions)
def mcp(call: Invocation[None]) -> None:
    from supplygraph.mcp import serve_stdio

    serve_stdio(call.session)
