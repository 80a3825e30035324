"""`mcp`: the reading operations as tools for an assistant."""

from __future__ import annotations

from supplygraph.session.session import Session
from supplygraph.support.errors import SetupError


def serve_stdio(session: Session) -> None:
    try:
        from supplygraph.mcp.server import serve
    except ModuleNotFoundError as error:
        raise SetupError("This needs the `mcp` extra. In the checkout, run: pip install '.[mcp]'") from error
    serve(session)
