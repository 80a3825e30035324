"""`evaluate`: a protocol, over whatever is in the graph, with the baselines beside the scorers asked for."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import Any

from threadpoolctl import threadpool_limits

from supplygraph.domain.errors import InputError
from supplygraph.domain.relations import Relation
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.paper import paper
from supplygraph.jobs.snapshot import Snapshot, chosen_settings
from supplygraph.jobs.workspace import Workspace
from supplygraph.scoring.base import Scorer, Task
from supplygraph.scoring.lir import Lir
from supplygraph.scoring.registry import BASELINES, SCORERS, scorer_named

log = logging.getLogger(__name__)

PROTOCOLS = ("cold", "warm", "paper")
_SMALL = 2000


def evaluate(
    workspace: Workspace, protocol: str, scorers: Sequence[str], seed: int, options: dict[str, Any]
) -> list[dict[str, Any]]:
    if protocol not in PROTOCOLS or seed < 0:
        raise InputError(f"--protocol must be one of {', '.join(PROTOCOLS)}, and --seed 0 or more.")
    settings = chosen_settings(workspace.graph(), options)
    compared = [scorer_named(name) for name in dict.fromkeys([*(scorers or [settings.scorer]), *BASELINES])]
    snapshot = Snapshot.of(workspace)
    rows = []
    for relation in settings.relations:
        task = snapshot.task(relation, settings, seed)
        for scorer in compared:
            if (measures := measure(scorer, task, protocol)) is None:
                log.warning("There are no known %s to evaluate on.", relation)
                break
            heading = {
                "scorer": scorer.name,
                "relation": relation.value,
                "source": ",".join(settings.sources) or "all",
            }
            rows.append(heading | {"protocol": protocol} | measures)
    if not rows:
        raise InputError("There is nothing to evaluate: load some known edges first.")
    return rows


def compare_all(
    workspace: Workspace, relation: Relation, scorers: Sequence[str], options: dict[str, Any]
) -> list[dict[str, Any]]:
    """`cold` results of the scorers named, or else of all that can score a company with no known edges."""
    cold_scorers = [name for name, scorer in SCORERS.items() if not isinstance(scorer, Lir)]
    return evaluate(workspace, "cold", scorers or cold_scorers, 0, options | {"relations": [relation]})


def measure(scorer: Scorer, task: Task, protocol: str) -> dict[str, Any] | None:
    # On small tables, threads cost more to wake than they save.
    with threadpool_limits(1 if len(task.catalogue) < _SMALL else None):
        if protocol == "paper":
            return paper(scorer, task)
        outcome = hold_out(scorer, task, warm=protocol == "warm")
        return outcome.summary(len(task.catalogue), task.seed) if outcome else None
