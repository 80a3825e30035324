"""The page that figures are written to, and text that is safe on it."""

import html
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plotly.colors import qualitative
from plotly.offline import get_plotlyjs

from supplygraph.support.context import Confirm, spell
from supplygraph.support.errors import InputError
from supplygraph.support.files import ask_before_replacing, beginning, replacing
from supplygraph.views.handover.report import Table, worded
from supplygraph.views.html import is_expendable, template

COLOURS = [*qualitative.D3[:7], *qualitative.D3[8:], *qualitative.Dark24[5:8]]
GREY = "#c5ccd3"
_OF_RELEASE_1 = b'<!doctype html><html><head><meta charset="utf-8"><title>supplygraph: '


@dataclass(frozen=True)
class PlotPage:
    template: str
    title: str
    answer: str
    data: Any
    """The page's script draws this."""
    left_out: Sequence[str]
    tables: Sequence[Table] = ()
    legend: Sequence[tuple[str, str]] = ()
    """Each entry is a name and its colour."""


def label(text: object, longest: int = 80) -> str:
    """Shorten and escape a label, as Plotly interprets HTML tags and `%{…}`."""
    whole = " ".join(str(text).split())
    short = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return html.escape(short, quote=False).replace("%{", "&#37;{")


def check_page(path: Path, confirm: Confirm) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write {path}. {spell('out')} needs a name that ends with .html.")
    ask_before_replacing(path, lambda old: is_expendable(old) or beginning(old).startswith(_OF_RELEASE_1), confirm)


def write_page(path: Path, page: PlotPage) -> None:
    text = template(page.template).render(page=page, plotly=get_plotlyjs, cell=worded)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def plain(figure: Any) -> Any:
    """Convert a figure to plain JSON values."""
    return json.loads(figure.update_layout(template="plotly_white", font_size=13).to_json())
