"""`connect()` and the object that it returns: everything that the command line can do.

Wherever a scorer runs, `**settings` takes the fields of `Settings`: `scorer`, `top`, `min_confidence`, `l1`, `l2`,
`inverses`, `sources`, `where` and `where_edge`. Jobs are imported when first used, as some load heavy libraries.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Inference
from supplygraph.jobs.workspace import Workspace

if TYPE_CHECKING:
    from supplygraph.jobs.demo import DemoResult
    from supplygraph.jobs.expand import ExpandResult
    from supplygraph.jobs.exposure import Exposure
    from supplygraph.jobs.health import Check, Status
    from supplygraph.jobs.load import LoadResult
    from supplygraph.jobs.questions import Question
    from supplygraph.jobs.recommend import Explanation
    from supplygraph.jobs.verdicts import Receipt

File = str | PathLike[str]
Names = str | Sequence[str] | None
"""One name or several."""
Consent = bool | Callable[[str], bool]
"""Whether to go ahead with something destructive, or a function that is told what it is and decides."""


def connect(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    *,
    home: File | None = None,
) -> SupplyGraph:
    """The Neo4j at `uri`, or else the local server under `home`. With neither, the environment decides."""
    return SupplyGraph(Workspace.choose(Path(home) if home else None, uri, username, password, database))


class SupplyGraph:
    """Connects, and starts the local server, when first needed. Closing it leaves the server running."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._workspace.close()

    @property
    def where(self) -> str:
        """The database's address, or the local server's home."""
        return self._workspace.where

    # The server

    def up(self) -> Status:
        self._workspace.connect(create=True)
        return self.status()

    def down(self) -> bool:
        """Stop the local server. Returns whether it was running."""
        self.close()
        return self._workspace.local("down").stop()

    def status(self) -> Status:
        from supplygraph.jobs.health import status

        return status(self._workspace)

    def doctor(self) -> list[Check]:
        from supplygraph.jobs.health import doctor

        return doctor(self._workspace)

    def env(self) -> dict[str, str]:
        """Connection settings for other clients."""
        address = self._workspace.connect().address
        settings = {
            "NEO4J_URI": address.uri,
            "NEO4J_USERNAME": address.username,
            "NEO4J_PASSWORD": address.password,
        }
        return settings | ({"NEO4J_DATABASE": address.database} if address.database not in (None, "neo4j") else {})

    def demo(self, iwsc: File | None = None, *, sample: bool = False) -> DemoResult:
        from supplygraph.jobs.demo import demo

        return demo(self._workspace, Path(iwsc) if iwsc else None, sample=sample)

    def backup(self, path: File) -> None:
        from supplygraph.jobs.backup import backup

        backup(self._workspace, Path(path))

    def restore(self, path: File, *, yes: Consent = False) -> None:
        from supplygraph.jobs.backup import restore

        restore(self._workspace, Path(path), _asker(yes))

    # Data in

    def load(
        self,
        *files: File,
        source: str | None = None,
        replace: bool = False,
        dry_run: bool = False,
        sheet: str | None = None,
        id_column: str | None = None,
        name_column: str | None = None,
        text_column: Names = None,
        from_column: str | None = None,
        to_column: str | None = None,
        type: str | None = None,
        unknown: str = "refuse",
        model: str | None = None,
        re_embed: bool = False,
        vectors: File | None = None,
        adopt: bool = False,
        yes: Consent = False,
    ) -> LoadResult:
        from supplygraph.jobs.load import LoadOptions, load
        from supplygraph.loaders.batch import ReadOptions

        reading = ReadOptions(source, sheet, id_column, name_column, _many(text_column), from_column, to_column, type)
        options = LoadOptions(replace, dry_run, unknown, model, re_embed, Path(vectors) if vectors else None, adopt)
        return load(self._workspace, list(map(Path, files)), reading, options, _asker(yes))

    def add(self, name: str, text: str, *, id: str | None = None) -> LoadResult:
        from supplygraph.jobs.load import add

        return add(self._workspace, name, text, id)

    def unload(self, source: str, *, dry_run: bool = False, yes: Consent = False) -> LoadResult:
        from supplygraph.jobs.load import unload

        return unload(self._workspace, source, _asker(yes), dry_run=dry_run)

    # Inference

    def expand(
        self,
        relation: Names = None,
        *,
        full: bool = False,
        dry_run: bool = False,
        save: bool = False,
        adopt: bool = False,
        scheduler: str | None = None,
        **settings: Any,
    ) -> ExpandResult:
        from supplygraph.jobs.expand import ExpandOptions, expand

        options = ExpandOptions(full, dry_run, save, adopt, scheduler)
        return expand(self._workspace, options, settings | {"relations": relation})

    def expand_every(self, interval: str, relation: Names = None, **options: Any) -> Iterator[ExpandResult]:
        """`expand` for ever, at an interval such as `1h`. A failed run is logged and tried again."""
        from supplygraph.jobs.schedule import parse_interval, repeat

        return repeat(self._workspace, lambda: self.expand(relation, **options), parse_interval(interval))

    def runs(self, count: int = 20) -> list[dict[str, Any]]:
        from supplygraph.jobs.runs import history

        return history(self._workspace.graph(), count)

    def recommend(
        self,
        company: str | None = None,
        relation: Names = None,
        *,
        text: str | None = None,
        cold: bool = False,
        show: Names = None,
        **settings: Any,
    ) -> list[Inference]:
        from supplygraph.jobs.recommend import Subject, recommend

        subject = Subject.find(self._workspace, company, text, cold=cold)
        return recommend(self._workspace, subject, _many(show), settings | {"relations": relation or Relation})

    def explain(
        self,
        company: str | None,
        other: str,
        relation: Names = None,
        *,
        text: str | None = None,
        cold: bool = False,
        **settings: Any,
    ) -> Explanation:
        from supplygraph.jobs.recommend import Subject, explain

        subject = Subject.find(self._workspace, company, text, cold=cold)
        return explain(self._workspace, subject, other, settings | {"relations": relation or Relation})

    def evaluate(
        self,
        protocol: str = "cold",
        relation: Names = None,
        *,
        scorer: Names = None,
        seed: int = 0,
        **settings: Any,
    ) -> list[dict[str, Any]]:
        from supplygraph.jobs.evaluate import evaluate

        return evaluate(self._workspace, protocol, _many(scorer), seed, settings | {"relations": relation or Relation})

    # Review

    def questions(
        self,
        relation: Names = None,
        *,
        company: str | None = None,
        min_confidence: float = 0.0,
        count: int = 50,
    ) -> list[Question]:
        """What `review` would ask."""
        from supplygraph.jobs.questions import questions

        return questions(self._workspace, _relations(relation), company, min_confidence, count)

    def accept(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        """Record that `other` is among `company`'s customers, suppliers or competitors."""
        from supplygraph.jobs.verdicts import give

        return give(self._workspace, company, other, Relation.parse(relation), True, by)

    def reject(self, company: str, other: str, relation: str, *, by: str | None = None) -> Receipt:
        from supplygraph.jobs.verdicts import give

        return give(self._workspace, company, other, Relation.parse(relation), False, by)

    def undo(self, receipt: Receipt) -> None:
        """Take back a verdict, and restore what it displaced."""
        from supplygraph.jobs.verdicts import undo

        undo(self._workspace, receipt)

    # Results out

    def query(
        self, name: str | None = None, params: Mapping[str, Any] | None = None, *, cypher: str | None = None
    ) -> list[dict[str, Any]]:
        """The rows of a library query or of read-only `cypher`. With neither, the list of library queries."""
        from supplygraph.jobs import query

        if cypher is not None:
            if name:
                raise InputError("Give either a query's name or --cypher.")
            return query.run_cypher(self._workspace, cypher, params or {})
        return query.run_named(self._workspace, name, params or {}) if name else query.listing()

    def export(
        self,
        path: File,
        what: str = "both",
        *,
        company: Names = None,
        relation: Names = None,
        min_confidence: float = 0.0,
    ) -> int:
        """Write `inferred` edges, `known` edges, `both`, or the `companies`. Returns the number of rows."""
        from supplygraph.jobs.export import export_rows
        from supplygraph.views.exports import writer_for

        write = writer_for(Path(path))
        sheet = export_rows(self._workspace, what, _many(company), _relations(relation), min_confidence)
        write(sheet)
        return len(sheet.rows)

    def exposure(
        self, company: str, direction: str = "upstream", *, tiers: int = 3, min_confidence: float = 0.0
    ) -> Exposure:
        from supplygraph.jobs.exposure import exposure

        return exposure(self._workspace, company, direction, tiers, min_confidence)

    def plot(
        self,
        kind: str,
        out: File,
        company: str | None = None,
        *,
        relation: str = "customers",
        colour: str | None = None,
        scorer: Names = None,
        **settings: Any,
    ) -> None:
        from supplygraph.views.plots.kinds import plot

        plot(
            self._workspace,
            kind,
            Path(out),
            company,
            Relation.parse(relation),
            colour,
            _many(scorer),
            settings,
        )

    def browser_files(self, folder: File) -> list[Path]:
        from supplygraph.server.browser_assets import write_files

        return write_files(Path(folder))


def _many(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def _relations(names: Names) -> list[Relation]:
    return list(dict.fromkeys(map(Relation.parse, _many(names)))) or list(Relation)


def _asker(yes: Consent) -> Callable[[str], bool]:
    return yes if callable(yes) else lambda _: yes
