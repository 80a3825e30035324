"""`evaluate`: a protocol, over whatever is in the graph, with the baselines beside the scorers asked for."""

import logging
from datetime import date
from typing import Any

from threadpoolctl import threadpool_limits

from supplygraph.domain.days import day_of, last_day
from supplygraph.domain.results import Rows
from supplygraph.domain.settings import Settings
from supplygraph.evaluation.holdout import back_test, hold_out
from supplygraph.evaluation.paper import paper
from supplygraph.operations import advice
from supplygraph.operations.requests.inference import EvaluateRequest
from supplygraph.scoring.base import Scorer, Task
from supplygraph.scoring.labels import Labels
from supplygraph.scoring.registry import BASELINES, scorer_named
from supplygraph.session.session import Session
from supplygraph.session.settings import chosen_settings
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count

log = logging.getLogger(__name__)

_SMALL = 2000


def evaluate(session: Session, request: EvaluateRequest, context: Context) -> Rows[dict[str, Any]]:
    advice.warn_if_cut(request)
    protocol, scorers, as_of = request.protocol, request.scorer, request.as_of
    settings = chosen_settings(session.populated(), request.settings(None, relations=()))
    compared = [scorer_named(name) for name in dict.fromkeys([*(scorers or [settings.scorer]), *BASELINES])]
    snapshot = Snapshot.of(session)
    rows, earlier = [], None
    if as_of is not None:
        snapshot, earlier = dated(snapshot, settings, last_day("as_of", as_of))
    for relation in settings.relations:
        task = snapshot.task(relation, settings, request.seed)
        for scorer in compared:
            if (measures := measure(scorer, task, protocol, earlier)) is None:
                log.warning("There are no known %s to evaluate on.", relation)
                break
            heading = {
                "scorer": scorer.name,
                "relation": relation.value,
                "source": ",".join(settings.sources) or "all",
            }
            rows.append(heading | {"protocol": protocol} | measures)
    if not rows:
        cause = "load some known edges first" if as_of is None else f"no known edge began after {as_of}"
        raise InputError(f"There is nothing to evaluate: {cause}.")
    return Rows(rows)


def dated(snapshot: Snapshot, settings: Settings, as_of: date) -> tuple[Snapshot, Labels]:
    """Return the graph with only its dated edges, and those of them that had begun by `as_of`."""
    begun = [(edge, day) for edge in snapshot.edges if settings.uses(edge) and (day := day_of(edge.get("since")))]
    if undated := sum(map(settings.uses, snapshot.edges)) - len(begun):
        log.warning("Left out %s with no date.", count(undated, "known edge"))
    earlier = [edge for edge, day in begun if day <= as_of]
    if not earlier:
        raise InputError(
            f"No known edge had begun by {as_of}. Load edges with dates, or give a later {spell('as_of')}."
        )
    return Snapshot(snapshot.catalogue, [edge for edge, _ in begun]), Labels.of(earlier, snapshot.catalogue.row_of)


def measure(scorer: Scorer, task: Task, protocol: str, earlier: Labels | None = None) -> dict[str, Any] | None:
    # On small tables, threads cost more to wake than they save.
    with threadpool_limits(1 if len(task.catalogue) < _SMALL else None):
        if protocol == "paper":
            return paper(scorer, task)
        outcome = back_test(scorer, task, earlier) if earlier else hold_out(scorer, task, warm=protocol == "warm")
        return outcome.summary(len(task.catalogue), task.seed) if outcome else None
