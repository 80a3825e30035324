"""The templates of all pages. Whatever is put into one is escaped."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from supplygraph.support.files import beginning


@cache
def template(name: str) -> Template:
    loader = PackageLoader("supplygraph.views")
    return Environment(loader=loader, undefined=StrictUndefined, autoescape=True, trim_blocks=True).get_template(name)


def is_expendable(path: Path) -> bool:
    """Whether it is one of these pages, which can be made again."""
    return b'<meta name="generator" content="supplygraph">' in beginning(path, 300)
