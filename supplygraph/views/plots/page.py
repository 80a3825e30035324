"""The page that figures are written to, and text that is safe on it."""

from __future__ import annotations

import html
from pathlib import Path
from typing import Any

from plotly.colors import qualitative

from supplygraph.domain.places import replacing

COLOURS = [*qualitative.D3[:7], *qualitative.D3[8:], *qualitative.Dark24[5:8]]
GREY = "#c5ccd3"


def label(text: object, longest: int = 80) -> str:
    """Plotly reads tags in its labels, and `%{…}` in its templates."""
    whole = " ".join(str(text).split())
    short = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return html.escape(short, quote=False).replace("%{", "&#37;{")


def write_page(path: Path, title: str, figures: list[Any]) -> None:
    parts = [
        figure.update_layout(template="plotly_white").to_html(
            full_html=False, include_plotlyjs=not number, default_height="95vh", config={"displaylogo": False}
        )
        for number, figure in enumerate(figures)
    ]
    head = f'<meta charset="utf-8"><title>{html.escape(title)}</title><link rel="icon" href="data:,">'
    with replacing(path) as draft:
        draft.write_text(
            f"<!doctype html><html><head>{head}</head><body>{''.join(parts)}</body></html>", encoding="utf-8"
        )
