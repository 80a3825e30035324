"""Printing results as the Markdown that the docs hold."""

from __future__ import annotations

import os
import shutil
import time
from pathlib import Path


def table(title, header, rows):
    def line(cells):
        return "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |"

    print(f"\n{title}\n\n" + "\n".join(map(line, [header, ["---"] * len(header), *rows])), flush=True)


def seconds(function, *arguments, **options):
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def ratio(timing, reference):
    return f"{timing:.3g} s, {timing / reference:.2f}x"


def chromium() -> str | None:
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("SUPPLYGRAPH_CHROMIUM") or next(filter(None, found), None)


CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def line_chart(path: Path, title, sizes, curves):
    from playwright.sync_api import sync_playwright
    from plotly import graph_objects as go

    figure = go.Figure([go.Scatter(x=sizes, y=values, name=name) for name, values in curves.items()])
    figure.update_layout(title=title, template="plotly_white", yaxis_title="sampled HR@10", width=480, height=340)
    figure.update_layout(margin={"l": 60, "r": 10, "t": 50, "b": 50}, yaxis_rangemode="tozero")
    figure.update_xaxes(type="log", title="known edges", tickvals=sizes)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS).new_page()
        page.set_content(figure.to_html(config={"staticPlot": True}))
        page.locator(".main-svg").first.screenshot(path=path)
