"""The companies that a search may offer."""

from __future__ import annotations

import logging
from collections.abc import Sequence

import numpy as np

from supplygraph.domain.settings import Settings
from supplygraph.scoring.arrays import Array
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.wording import count

log = logging.getLogger(__name__)


def passing(session: Session, where: Sequence[str]) -> Array:
    """Which companies pass `--where`. It says how many could not, for want of the value."""
    settings, snapshot = Settings(where=tuple(where)), Snapshot.of(session)
    keys = list(dict.fromkeys(condition.key for condition in settings.target_conditions))
    check_company_properties(session.graph(), keys)
    for key in keys:
        if lacking := sum(company.get(key) in (None, "") for company in snapshot.catalogue.companies):
            log.warning("Left out %s with no %s.", count(lacking, "company"), key)
    allowed = snapshot.allowed(settings)
    return np.ones(len(snapshot.catalogue), dtype=bool) if allowed is None else allowed.copy()
