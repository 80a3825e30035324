"""This module notices when a file's ids come from another system, which gives the same ids to other companies."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from supplygraph.matching.likeness import look_alike
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some


@dataclass
class IdClashes:
    """This counts one file's ids whose names differ from the graph's. Few companies are renamed at once."""

    shared: set[str] = field(default_factory=set)
    unlike: dict[str, str] = field(default_factory=dict)
    numbered_by_another: bool = False

    def note(self, id_: str, name: str, names: Mapping[str, str], *, same_source: bool, same_text: bool) -> None:
        if not name or names[id_] == id_:
            return
        self.shared.add(id_)
        if not same_text and not look_alike(name, names[id_]):
            self.unlike[id_] = f"{id_} is {names[id_]!r} in the graph and {name!r} here"
            self.numbered_by_another |= id_[-1].isdigit() and not same_source

    def question(self, file: str) -> str | None:
        enough = 1 if self.numbered_by_another else 3
        if len(self.unlike) < enough or len(self.unlike) * 2 < len(self.shared):
            return None
        return (
            f"{file} gives {count(len(self.unlike), 'id')} to what look like other companies: "
            f"{some(self.unlike.values(), 3, '; ')}. If it comes from another system, keep them apart "
            f"with {spell('id_prefix')}."
        )
