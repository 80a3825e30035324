"""What jobs say when a list is empty, or a threshold means less than it seems to."""

import logging
from collections.abc import Iterable

from supplygraph.domain.relations import Relation
from supplygraph.graph import inferred
from supplygraph.graph.database import Database
from supplygraph.operations.requests.base import ScoringOptions
from supplygraph.scoring.base import Task
from supplygraph.support.context import spell

log = logging.getLogger(__name__)


def for_no_inferences(relation: Relation, has_edges: bool, task: Task) -> str:
    if task.allowed is not None and not task.allowed.any():
        return f"No company passes {spell('where')}: check its values, and that numbers and dates were loaded as such."
    if has_edges or relation.symmetric:
        return "Known edges for a company of the same kind would help, or looser filters."
    return (
        f"There are no known {relation} to learn from: load a table with Supplier and Customer columns, "
        "or answer a few questions in `review`."
    )


def other_ways(relation: Relation) -> str:
    """Suggest the commands that need no known edge."""
    if relation.symmetric:
        return ""
    if relation is Relation.CUSTOMERS:
        return f" `needs` with {spell('sells', True)} says what kinds of company buy from one like this."
    return " `needs` says what a company like this buys, and `find PHRASE` who makes a given thing."


def warn_of_threshold(min_confidence: float, calibrations: Iterable[tuple[Relation, str | None]]) -> None:
    if min_confidence and (blind := [relation for relation, kind in calibrations if kind == "none"]):
        log.warning(
            "With so few labels, confidence for %s is only an order, so a threshold cuts blindly.", ", ".join(blind)
        )


def warn_of_stored_threshold(database: Database, min_confidence: float) -> None:
    warn_of_threshold(min_confidence, ((relation, inferred.calibration(database, relation)) for relation in Relation))


def warn_if_cut(options: ScoringOptions) -> None:
    if options.top is not None or options.min_confidence is not None:
        log.warning("This cuts no list, so %s and %s have no effect.", spell("top"), spell("min_confidence"))
