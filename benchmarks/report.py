"""Printing results as the Markdown that the docs hold."""

from __future__ import annotations

import os
import shutil
import time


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
