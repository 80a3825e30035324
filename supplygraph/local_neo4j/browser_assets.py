"""Neo4j Browser with the product's style and guide."""

import zipfile
from importlib import resources
from pathlib import Path

from supplygraph.cypher import library
from supplygraph.domain.relations import UNRELATED, Ownership, Relation
from supplygraph.local_neo4j import jars
from supplygraph.local_neo4j.browser_guide import guide
from supplygraph.support.context import Confirm
from supplygraph.support.files import ask_before_replacing, replacing

_FALSE = "#f03e3e"
_COLON = "\N{RATIO}"
"""This looks like a colon. The Browser drops a caption that has a real one."""


def style() -> str:
    """Return the Browser's stylesheet. Its colours are mid tones, which show in both the light and dark themes."""
    looks = [(UNRELATED, _FALSE, 1, "unrelated"), ("DESCRIBED_LIKE", "#8d99a6", 1, "like {similarity}")]
    for relation in (*Relation, Ownership.SUBSIDIARIES):
        colour, verb, short = relation.declared.colour, relation.verb.removesuffix(" with"), relation.verb.split()[0]
        looks += [(relation.known, colour, 5, verb), (relation.negative, _FALSE, 1, f"not{_COLON} {short}")]
        looks += [(relation.inferred, colour, 1, f"{short}? {{confidence}}")]
    return _asset("style.grass") + "".join(
        f'relationship.{name} {{\n  color: {colour};\n  shaft-width: {width}px;\n  caption: "{caption}";\n}}\n'
        for name, colour, width, caption in looks
    )


def install(class_path: Path) -> None:
    """Put the Browser, style and guide on the class path, from which the server serves `browser/`."""
    unpacked = class_path / "unpacked"
    if not unpacked.exists():
        with zipfile.ZipFile(jars.browser_jar()) as jar:
            jar.extractall(class_path, [name for name in jar.namelist() if name.startswith("browser/")])
        unpacked.touch()
    folder = class_path / "browser" / "supplygraph"
    folder.mkdir(exist_ok=True)
    (folder / "style.grass").write_text(style(), encoding="utf-8")
    (folder / "guide.html").write_text(guide(_asset("guide.html")), encoding="utf-8")


def write_files(folder: Path, confirm: Confirm) -> list[Path]:
    """Write the style and the queries as files that can be dropped on any Browser."""
    files = {"style.grass": style()} | {f"{query.name}.cypher": query.text for query in library.queries()}
    files["parameters.txt"] = _parameters()
    folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        ask_before_replacing(folder / name, lambda path: path.read_bytes() == files[path.name].encode(), confirm)
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_text(text, encoding="utf-8")
    return [folder / name for name in files]


def _parameters() -> str:
    """Return a command that sets every parameter to null, which the queries take to mean its default."""
    names = sorted({name for query in library.queries() for name in query.parameters})
    return ":param {" + ", ".join(f"{name}: null" for name in names) + "}\n"


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("browser", name).read_text(encoding="utf-8")
