"""What the command line asks for by a flag is a control on a form. This names the controls, and lays them out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from supplygraph.dispatch import remote

_LABELS = {
    "about": "Whose document it is",
    "add": "Add to earlier amounts",
    "as_": "It is one list of",
    "as_of": "Until",
    "exact_names": "Link exact names only",
    "for_": "For the buyer",
    "from_column": "First company's column",
    "from_company": "Supplier of every row",
    "keep_existing": "Fill blanks only",
    "replace": "Replace the source",
    "since": "From",
    "source": "Name of the source",
    "text_column": "Description column",
    "to_column": "Second company's column",
    "to_company": "Buyer of every row",
    "type": "Type of relationship",
    "unknown": "Unknown companies",
    "where_edge": "Only dealings with",
    "yes": "Go ahead",
}
_FIRST = ("to_company", "source", "about", "as_")


class Control(NamedTuple):
    name: str
    label: str
    help: str
    choices: Sequence[str]
    is_switch: bool
    is_first: bool
    """The few controls that most files need are always in view."""


def label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").strip().capitalize()


def as_control(name: str, value: object = None) -> str:
    """Spell a field as a form shows it: “Date order”, or “Unknown companies: create”."""
    return f"“{label(name)}”" if value is None or value is True else f"“{label(name)}: {value}”"


def controls(operation: str, columns: Sequence[str] = (), sheets: Sequence[str] = ()) -> list[Control]:
    """Return a control for each option of an operation. One that names a column or a sheet offers the files' own."""
    found = []
    for option in remote.options(remote.operations()[operation], files=False):
        choices = sheets if option.name == "sheet" else columns if option.name.endswith("_column") else option.choices
        choices = [*choices, "none"] if option.name in ("amount_column", "category_column") else choices
        if option.name != "dry_run" and (option.name != "sheet" or sheets):
            is_first = option.name in _FIRST
            found.append(Control(option.name, label(option.name), option.help, choices, bool in option.types, is_first))
    return found
