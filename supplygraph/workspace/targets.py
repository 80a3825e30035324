"""The companies that a search may offer."""

from __future__ import annotations

import logging
from collections.abc import Sequence

import numpy as np

from supplygraph.domain.names import count
from supplygraph.domain.settings import Settings
from supplygraph.scoring.arrays import Array
from supplygraph.workspace.connection import Workspace
from supplygraph.workspace.settings import check_company_properties
from supplygraph.workspace.snapshot import Snapshot

log = logging.getLogger(__name__)


def passing(workspace: Workspace, where: Sequence[str]) -> Array:
    """Which companies pass `--where`. It says how many could not, for want of the value."""
    settings, snapshot = Settings(where=tuple(where)), Snapshot.of(workspace)
    keys = list(dict.fromkeys(condition.key for condition in settings.target_conditions))
    check_company_properties(workspace.graph(), keys)
    for key in keys:
        if lacking := sum(company.get(key) in (None, "") for company in snapshot.catalogue.companies):
            log.warning("Left out %s with no %s.", count(lacking, "company"), key)
    allowed = snapshot.allowed(settings)
    return np.ones(len(snapshot.catalogue), dtype=bool) if allowed is None else allowed.copy()
