"""What all requests share, and the options that several of them take."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, dataclass_transform

from supplygraph.domain import limits
from supplygraph.domain.relations import ROLES, Relation, Role
from supplygraph.support.context import Context
from supplygraph.support.options import Options, option

if TYPE_CHECKING:
    from supplygraph.session.session import Session

R = TypeVar("R")
T = TypeVar("T", bound="type[Request[Any]]")
Texts = tuple[str, ...]
RELATION: dict[str, Any] = {"choices": tuple(relation.value for relation in Relation), "parse": Relation.parse}
ROLE: dict[str, Any] = {"choices": tuple(role.value for role in ROLES), "parse": Role.parse}
CONDITION: dict[str, Any] = {"metavar": "CONDITION"}
TOP, SHARE = (1, limits.TOP), (0, 1)


class OperationKind(StrEnum):
    READ = "read"
    """It changes nothing in the graph."""
    WRITE = "write"
    LONG = "long"
    """It may take minutes, and reports its progress."""


class Request(Options, Generic[R]):
    """The options of one call of an operation whose result is an `R`. The docstring is the command's help."""

    operation: ClassVar[str]
    operation_kind: ClassVar[OperationKind]
    module: ClassVar[str]
    asks: ClassVar[bool]
    """This says whether the operation may ask for consent."""

    def run(self, session: "Session", context: Context) -> R:
        result: R = getattr(import_module(self.module), self.operation)(session, self, context)
        return result


REQUESTS: dict[str, type[Request[Any]]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
def request_for(function: str, kind: OperationKind = OperationKind.READ, *, asks: bool = False) -> Callable[[T], T]:
    """Declare a request. `function` is the operation's dotted name within `operations`."""

    def declare(cls: T) -> T:
        cls.module, _, cls.operation = f"supplygraph.operations.{function}".rpartition(".")
        cls.operation_kind, cls.asks, REQUESTS[cls.operation] = kind, asks, cls
        dataclass(frozen=True, kw_only=True)(cls)
        return cls

    return declare


def argument(help: str, default: Any = MISSING, **details: Any) -> Any:
    """Declare a field that the command line takes by position."""
    return option(help, default, argument=True, **details)


@dataclass(frozen=True, kw_only=True)
class ReportOptions(Options):
    out: Path | None = option("Also write a report to hand over: .xlsx or .html.", metavar="FILE", path=True)


@dataclass(frozen=True, kw_only=True)
class ShortlistOptions(ReportOptions):
    show: Texts = option("Add this property of each company.", (), metavar="PROPERTY")


@dataclass(frozen=True, kw_only=True)
class ScoringOptions(Options):
    """These apply wherever a scorer runs. None keeps the value that the graph has saved, and () clears it."""

    relation: tuple[Relation, ...] | None = option("The relation to score. By default, all.", **RELATION)
    top: int | None = option("Targets for each company and relation. By default, 10.", limits=TOP)
    min_confidence: float | None = option("Cut the lists here.", limits=SHARE)
    l1: int | None = option("Similar companies that vote; 0 for all.", limits=(0, limits.VOTERS))
    l2: int | None = option("Targets like each of their partners; 0 for all.", limits=(0, limits.VOTERS))
    inverses: bool | None = option("Follow known edges in the other spelling too.", flag="--inverses/--no-inverses")
    sources: Texts | None = option("Use only this source's known edges.", flag="--source")
    where: Texts | None = option("Allowed targets: country=GB,IE  town~troup  employees>=50", **CONDITION)
    where_edge: Texts | None = option("Learn only from the known edges that have such a dealing.", **CONDITION)
    signal_column: Texts | None = option("Let `evidence` read this column too.", metavar="PROPERTY")
    ignore_column: Texts | None = option("Keep `evidence` from reading this column.", metavar="PROPERTY")

    def settings(self, scorer: str | None, **defaults: Any) -> dict[str, Any]:
        """Return the options that were given, under the names that saved settings have."""
        plural = {"relation": "relations", "signal_column": "signal_columns", "ignore_column": "ignore_columns"}
        given = {plural.get(o.name, o.name): getattr(self, o.name) for o in ScoringOptions.options()}
        return defaults | {name: value for name, value in (given | {"scorer": scorer}).items() if value is not None}
