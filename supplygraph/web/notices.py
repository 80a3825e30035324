"""Warnings are worded for a terminal. On a page, those that only list names are folded to a line each."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_NEAR_NAMES = ("Similar names, kept as separate", "The same or nearly the same name, kept as separate")
_MATCHED = "Matched "
_MORE_MATCHED, _REST_MATCHED = "Also: ", "The other "
_OTHER_LISTS = ("Created ", "Several rows were joined ", "No description for ")


@dataclass
class Notice:
    """One with `items` is folded, and any other is shown whole."""

    line: str
    items: list[str] = field(default_factory=list)
    advice: str = ""
    leads_to_duplicates: bool = False


def as_notices(messages: Iterable[str]) -> list[Notice]:
    """Return a notice for each matter. Those that need attention come before the folded ones."""
    whole, folded = list[Notice](), list[Notice]()
    near = Notice("Some similar names are kept as separate companies", leads_to_duplicates=True)
    matched = None
    for message in messages:
        line, _, listed = message.partition(": ")
        items = listed.removesuffix(".").split("; ") if listed else []
        if items and message.startswith(_NEAR_NAMES):
            near.items += items
        elif items and message.startswith(_MATCHED) and " by spelling" in line:
            advice = "To keep them apart, tick “Link exact names only” under “More ways to read it” before loading."
            folded.append(matched := Notice(line.partition(" (")[0], items, advice))
        elif matched and message.startswith(_MORE_MATCHED):
            matched.items += items
        elif matched and message.startswith(_REST_MATCHED) and " differ less." in message:
            matched.items.append(message.partition(". ")[0])
        elif items and message.startswith(_OTHER_LISTS):
            folded.append(Notice(line.replace("Created ", "").replace(" unknown ", " new "), items))
        else:
            whole.append(Notice(message))
    return whole + folded + ([near] if near.items else [])


def merge_question(asked: str) -> str:
    """Reword what `merge` asks: leave out an id that only repeats the name, and name the button that undoes it."""
    asked = re.sub(r"(\S.*?) \(id \1\)", r"\1", asked)
    asked = re.sub(r"^(This moves \S+) edge", r"\1 link", asked)
    return asked.replace("`unmerge` takes that back", "“Part again”, under Data, takes that back")
