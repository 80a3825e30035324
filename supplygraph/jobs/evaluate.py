"""`evaluate`: a protocol, over whatever is in the graph, with the baselines beside the scorers asked for."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import Any

from threadpoolctl import threadpool_limits

from supplygraph.domain.errors import InputError
from supplygraph.domain.settings import Choices
from supplygraph.evaluation.holdout import hold_out
from supplygraph.evaluation.paper import paper
from supplygraph.scoring.base import Scorer, Task
from supplygraph.scoring.registry import BASELINES, scorer_named
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.settings import chosen_settings
from supplygraph.workspace.snapshot import Snapshot

log = logging.getLogger(__name__)

PROTOCOLS = ("cold", "warm", "paper")
_SMALL = 2000


def evaluate(
    workspace: Workspace, protocol: str, scorers: Sequence[str], seed: int, choices: Choices
) -> list[dict[str, Any]]:
    if protocol not in PROTOCOLS or seed < 0:
        raise InputError(f"--protocol must be one of {', '.join(PROTOCOLS)}, and --seed 0 or more.")
    settings = chosen_settings(workspace.populated(), choices)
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


def measure(scorer: Scorer, task: Task, protocol: str) -> dict[str, Any] | None:
    # On small tables, threads cost more to wake than they save.
    with threadpool_limits(1 if len(task.catalogue) < _SMALL else None):
        if protocol == "paper":
            return paper(scorer, task)
        outcome = hold_out(scorer, task, warm=protocol == "warm")
        return outcome.summary(len(task.catalogue), task.seed) if outcome else None
