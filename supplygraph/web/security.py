"""Who may ask: a token on every request, checks of Host and Origin, and a strict content policy on every answer."""

from __future__ import annotations

import ipaddress
import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from supplygraph.domain import limits

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
A_YEAR = 365 * 86_400
_OTHER_BODY_BYTES = 2 * 1024**2
_NO_TOKEN = "This needs the token. Open the address that `supplygraph serve` printed, or ask whoever runs it for that."


class Guard:
    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str], port: int) -> None:
        """A browser sends a cookie to every port of a host, so each server's has a name of its own."""
        self._app, self._token, self._cookie = app, token.encode(), f"supplygraph_{port}"
        self._hosts = {"localhost", *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._intercepted(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, with_headers)

    def _intercepted(self, request: Request) -> Response | None:
        host, is_read = request.headers.get("host", ""), request.method in ("GET", "HEAD")
        if not self._is_ours(host):
            return _refusal(request, 400, "This server does not answer to that name. Start it with the name allowed.")
        origin = request.headers.get("origin")
        is_foreign = origin is not None and origin.partition("://")[2].lower() != host.lower()
        if is_foreign or (not is_read and request.headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return _refusal(request, 403, "That request came from another site.")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if is_read and self._is_token(request.query_params.get("token")):
            return self._signed_in(request)
        if not self._is_token(request.cookies.get(self._cookie)) and not (
            scheme.lower() == "bearer" and self._is_token(bearer)
        ):
            return _refusal(request, 401, _NO_TOKEN)
        if "transfer-encoding" in request.headers:
            return _refusal(request, 411, "Give the request's length.")
        is_upload = request.headers.get("content-type", "").startswith("multipart/")
        most = limits.UPLOAD_BYTES if is_upload else _OTHER_BODY_BYTES
        if int(request.headers.get("content-length") or 0) > most:
            return _refusal(request, 413, f"That is over the limit of {most // 1024**2} MB. Send it in parts.")
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or ipaddress.ip_address(name) is not None
        except ValueError:
            return False

    def _is_token(self, given: str | None) -> bool:
        return given is not None and secrets.compare_digest(given.encode(), self._token)

    def _signed_in(self, request: Request) -> Response:
        """Move the token from the address to a cookie, so that an address can be sent on without it."""
        rest = request.url.remove_query_params("token")
        response = RedirectResponse(local_address(f"{rest.path}?{rest.query}".rstrip("?")), 303)
        secure = request.headers.get("x-forwarded-proto") == "https"
        response.set_cookie(self._cookie, self._token.decode(), A_YEAR, httponly=True, samesite="lax", secure=secure)
        return response


def local_address(given: str) -> str:
    """Return an address to redirect to, which is the start page if the given one could lead to another site."""
    return given if given.startswith("/") and given[1:2] not in ("/", "\\") and given.isprintable() else "/"


def _refusal(request: Request, status: int, message: str) -> Response:
    headers = {"www-authenticate": "Bearer"} if status == 401 else None
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message, "fields": []}, status, headers)
    return PlainTextResponse(message, status, headers)
