"""Putting the workbench together, and running it."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import resources
from importlib.metadata import version
from urllib.parse import quote

import anyio
import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from supplygraph.operations.requests.server import ServeOptions
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import (
    EmptyGraphError,
    InputError,
    SetupError,
    SupplyGraphError,
    UnknownCompanyError,
    UsageError,
)
from supplygraph.web import json_api
from supplygraph.web.pages import company, data, reports, review, start
from supplygraph.web.security import Guard
from supplygraph.web.visit import Visit
from supplygraph.web.workbench import Workbench

log = logging.getLogger(__name__)

_SHORTEST_TOKEN = 8
_STATUSES = ((UsageError, 422), (UnknownCompanyError, 404), (InputError, 400), (SupplyGraphError, 503))
_STATIC = {
    "page.css": ("views", "templates", "text/css"),
    "workbench.css": ("web", "static", "text/css"),
    "workbench.js": ("web", "static", "text/javascript"),
    "sort.js": ("views", "templates", "text/javascript"),
}


def serve(session: Session, options: ServeOptions) -> None:
    if session.driver or session.encoder:
        raise InputError(
            "The workbench runs its jobs in a process of their own, which cannot use your driver or encoder."
        )
    token = os.environ.get("SUPPLYGRAPH_TOKEN") or secrets.token_urlsafe(24)
    if len(token) < _SHORTEST_TOKEN and not _is_loopback(options.host):
        raise InputError(f"Other machines can reach {options.host}, so SUPPLYGRAPH_TOKEN needs 8 characters or more.")
    try:
        family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
        listener = socket.create_server((options.host, options.port), family=family)
    except OSError as error:
        raise SetupError(
            f"Cannot listen on {options.host}:{options.port}: {error.strerror}. Give another {spell('port')}."
        ) from error
    with listener:
        if session.exists:
            session.connect()
        port, bench = listener.getsockname()[1], Workbench(session, options.user_header)
        app = Guard(application(bench), token, [options.host, *options.allow_host], port)
        host = "localhost" if options.host in ("0.0.0.0", "::") else options.host
        print(
            f"The workbench is at http://{f'[{host}]' if ':' in host else host}:{port}/?token={quote(token)}",
            flush=True,
        )
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, server_header=False, ws="none", timeout_graceful_shutdown=5
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def application(bench: Workbench) -> ASGIApp:
    @asynccontextmanager
    async def lifetime(_: FastAPI) -> AsyncIterator[None]:
        threading.Thread(target=_warm_up, args=(bench,), daemon=True).start()
        yield
        await anyio.to_thread.run_sync(bench.close)

    app = FastAPI(title="supplygraph", version=version("supplygraph"), docs_url=None, redoc_url=None, lifespan=lifetime)
    app.state.bench = bench
    app.include_router(json_api.router(bench), dependencies=[Depends(HTTPBearer(auto_error=False))])
    for pages in (start, company, data, review, reports):
        app.include_router(pages.router, include_in_schema=False)
    app.add_api_route("/static/{name}", _static, include_in_schema=False)
    for kind in (SupplyGraphError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _failure)
    return app


def _static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    package, folder, kind = _STATIC[name]
    content = resources.files(f"supplygraph.{package}").joinpath(folder, name).read_bytes()
    return Response(content, media_type=kind, headers={"cache-control": "private, max-age=600"})


def _failure(request: Request, error: Exception) -> Response:
    visit, fields = Visit(request), getattr(error, "fields", ())
    status, message = 500, "Something went wrong that should not have. The server's log says what."
    if isinstance(error, EmptyGraphError):
        status, message = 400, "The graph has no companies yet."
    elif isinstance(error, SupplyGraphError):
        status, message = next(code for kind, code in _STATUSES if isinstance(error, kind)), str(error)
    elif isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, message = 422, "Send the file as the part named `file` of a multipart form."
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": visit.bench.uploads.without_paths(message), "fields": fields}, status)
    template = "empty.html" if isinstance(error, EmptyGraphError) else "failure.html"
    return visit.page(template, status, message=message, status=status, is_part="x-part" in request.headers)


def _warm_up(bench: Workbench) -> None:
    """Read what the first pages will need, so that nobody waits for it."""
    try:
        for named in bench.run("search", {"text": "a", "top": 1}, Context()) if bench.session.exists else ():
            bench.run("spend", {"top": 1}, Context())
            bench.run("group", {"company": named.id}, Context())
    except Exception:  # a page that meets the same trouble reports it
        log.debug("The workbench could not read ahead.", exc_info=True)
