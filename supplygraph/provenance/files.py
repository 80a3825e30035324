"""Telling a file that is loaded again, which replaces its own dealings, from a new one, which adds to them."""

from collections import defaultdict
from collections.abc import Iterator

from supplygraph.domain.dealings import Dealing
from supplygraph.loaders.batch import EdgeTable, Origin
from supplygraph.loaders.resolve.resolver import Statements
from supplygraph.provenance.graph_state import GraphState

_PART = "\n"


class FileNames:
    """A file goes by its name. But `2024/spend.csv` and `2025/spend.csv`, which share no day's payment, are two."""

    def __init__(self, state: GraphState, stated: Statements) -> None:
        self._state, self._stated = state, stated
        self._names: dict[tuple[str, Origin], str] = {}
        self.paths: dict[str, dict[str, str]] = defaultdict(dict)
        """For each source, where the files of this load are, by name."""
        self.warnings: list[str] = []

    def name(self, source: str, table: EdgeTable) -> str:
        origin = table.origin
        if (source, origin) not in self._names:
            self._names[source, origin] = name = self._choose(source, origin)
            self.paths[source][name] = origin.path
        return self._names[source, origin] + _PART + table.part + _PART

    def loaded_before(self) -> dict[str, tuple[str, ...]]:
        """For each source, how the names begin of the files or sheets that are loaded again."""
        again: dict[str, dict[str, None]] = defaultdict(dict)
        for table in (table for table in self._stated.tables if not table.exported):
            for source in {source for row in table.rows for source in row.sources} & self._state.sources.keys():
                if self._state.sources[source].files:
                    name = self.name(source, table)
                    again[source][name if table.origin.one_sheet else name.partition(_PART)[0] + _PART] = None
        return {source: tuple(names) for source, names in again.items()}

    def _choose(self, source: str, origin: Origin) -> str:
        before = self._state.sources[source].files if source in self._state.sources else {}
        for name, path in (before | self.paths[source]).items():
            if path == origin.path:
                return name
        new = list(self._dated(source, origin))
        held = {name: self._held(source, name, {pair for pair, _ in new}) for name in before} if new else {}
        for name in (
            name for name in before if name.partition("/")[0] == origin.name and name not in self.paths[source]
        ):
            if not new or {(pair, d.day) for pair, d in new} & {(pair, d.day) for pair, d in held[name]}:
                return name
        for name in (name for name in held if set(new) <= held[name]):
            self.warnings.append(
                f"Every dealing in {origin.path} was in {before[name]} too, and now counts twice. If it is a copy, "
                "load the source's files again with --replace."
            )
        taken = origin.name in before or origin.name in self.paths[source]
        return f"{origin.name}/{origin.path}" if taken else origin.name

    def _dated(self, source: str, origin: Origin) -> Iterator[tuple[tuple[str, str, str], Dealing]]:
        into = self._state.merged_into
        for (file, _, stating, (a, b, kind)), said in self._stated.edges.items():
            if file is origin and stating == source:
                yield from (((into.get(a, a), into.get(b, b), kind), d) for d in said.dealings if d.day)

    def _held(
        self, source: str, name: str, pairs: set[tuple[str, str, str]]
    ) -> set[tuple[tuple[str, str, str], Dealing]]:
        statements = ((key, s) for key in pairs for s in self._state.edge(key).record.statements)
        return {
            (key, d)
            for key, s in statements
            if s.source == source and s.file.startswith(name + _PART)
            for d in s.dealings
        }
