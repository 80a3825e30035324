"""The companies that a search may offer."""

import logging
from collections.abc import Sequence
from itertools import compress

import numpy as np

from supplygraph.domain.settings import Settings
from supplygraph.graph.database import Database
from supplygraph.scoring.arrays import Array
from supplygraph.session.session import Session
from supplygraph.session.settings import check_company_properties
from supplygraph.session.snapshot import Snapshot
from supplygraph.support.wording import count

log = logging.getLogger(__name__)


def passing(database: Database, snapshot: Snapshot, where: Sequence[str]) -> Array:
    """Say which companies pass the conditions, and warn of those that lack the property."""
    settings = Settings(where=tuple(where))
    keys = list(dict.fromkeys(condition.key for condition in settings.target_conditions))
    check_company_properties(database, keys)
    for key in keys:
        if lacking := sum(company.get(key) in (None, "") for company in snapshot.catalogue.companies):
            log.warning("Left out %s with no %s.", count(lacking, "company"), key)
    allowed = snapshot.allowed(settings)
    return np.ones(len(snapshot.catalogue), dtype=bool) if allowed is None else allowed.copy()


def passing_ids(session: Session, where: Sequence[str]) -> set[str]:
    snapshot = Snapshot.of(session)
    return set(compress(snapshot.catalogue.ids, passing(session.graph(), snapshot, where)))
