"""The page that figures are written to, and text that is safe on it."""

from __future__ import annotations

import html
from pathlib import Path
from typing import Any

from plotly.colors import qualitative

from supplygraph.domain.errors import InputError
from supplygraph.domain.outputs import Confirm, ask_before_replacing, beginning, replacing

COLOURS = [*qualitative.D3[:7], *qualitative.D3[8:], *qualitative.Dark24[5:8]]
GREY = "#c5ccd3"
_OPENING = '<!doctype html><html><head><meta charset="utf-8"><title>supplygraph: '


def label(text: object, longest: int = 80) -> str:
    """Plotly reads tags in its labels, and `%{…}` in its templates."""
    whole = " ".join(str(text).split())
    short = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return html.escape(short, quote=False).replace("%{", "&#37;{")


def check_page(path: Path, confirm: Confirm) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write {path}. --out needs a name that ends with .html.")
    ask_before_replacing(path, lambda old: beginning(old).startswith(_OPENING.encode()), confirm)


def write_page(path: Path, title: str, figures: list[Any]) -> None:
    parts = [
        figure.update_layout(template="plotly_white").to_html(
            full_html=False, include_plotlyjs=not number, default_height="95vh", config={"displaylogo": False}
        )
        for number, figure in enumerate(figures)
    ]
    head = f'{_OPENING}{html.escape(title)}</title><link rel="icon" href="data:,"></head>'
    with replacing(path) as draft:
        draft.write_text(f"{head}<body>{''.join(parts)}</body></html>", encoding="utf-8")
