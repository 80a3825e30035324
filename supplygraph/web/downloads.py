"""Sending a file that an operation wrote."""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path

from starlette.responses import FileResponse, HTMLResponse, Response


def download(path: Path) -> Response:
    """A printable report is shown in the browser. It holds its own style and script, and may use only those."""
    if path.suffix != ".html":
        return FileResponse(path, filename=path.name)
    page = path.read_text("utf-8")
    style, script = (_allowed(page, tag) for tag in ("style", "script"))
    policy = f"default-src 'none'; img-src data:; style-src {style}; script-src {script}; frame-ancestors 'none'"
    return HTMLResponse(page, headers={"content-security-policy": policy})


def _allowed(page: str, tag: str) -> str:
    """Users' text in a page is escaped, so the only such element is the template's."""
    found = re.search(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)
    return f"'sha256-{base64.b64encode(hashlib.sha256(found[1].encode()).digest()).decode()}'" if found else "'none'"
