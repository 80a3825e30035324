"""Neo4j Browser with the product's style and guide."""

from __future__ import annotations

import html
import re
import zipfile
from importlib import resources
from pathlib import Path

from supplygraph.cypher import library
from supplygraph.server import jars


def style() -> str:
    return _asset("style.grass")


def guide() -> str:
    """The guide, with each `{{name}}` replaced by that library query."""
    return re.sub(r"\{\{([\w-]+)}}", lambda match: html.escape(library.named(match[1]).body), _asset("guide.html"))


def install(class_path: Path) -> None:
    """The server serves `browser/` from its class path."""
    unpacked = class_path / "unpacked"
    if not unpacked.exists():
        with zipfile.ZipFile(jars.browser_jar()) as jar:
            jar.extractall(class_path, [name for name in jar.namelist() if name.startswith("browser/")])
        unpacked.touch()
    own = class_path / "browser" / "supplygraph"
    own.mkdir(exist_ok=True)
    (own / "style.grass").write_text(style(), encoding="utf-8")
    (own / "guide.html").write_text(guide(), encoding="utf-8")


def write_files(folder: Path) -> list[Path]:
    """The style and the queries, as files to drop on any Browser."""
    files = {"style.grass": style()} | {f"{query.name}.cypher": query.text for query in library.queries()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("browser", name).read_text(encoding="utf-8")
