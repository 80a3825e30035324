"""Whether a company's list is worth writing again, and what that changes."""

from collections import Counter
from collections.abc import Sequence

from supplygraph.domain.values import Inference
from supplygraph.graph.inferred import StoredInference


def differs(before: Sequence[StoredInference], after: Sequence[Inference], *, exactly: bool) -> bool:
    """Unless asked `exactly`, a score that has drifted too little to show in the confidence is no difference."""
    pairs = zip(before, after, strict=False)
    return len(before) != len(after) or any(_edge_differs(old, new, exactly) for old, new in pairs)


def _edge_differs(old: StoredInference, new: Inference, exactly: bool) -> bool:
    routes = [route.similar for route in new.routes], [route.related for route in new.routes]
    was = old.rank, old.id, old.scorer, old.calibration, old.reason, old.route_similar, old.route_related
    if was != (new.rank, new.id, new.scorer, new.calibration, new.reason, *routes):
        return True
    return old.confidence != new.confidence or (exactly and abs((old.score or 0) - new.score) > 1e-6)


def tally(before: Sequence[StoredInference], after: Sequence[Inference]) -> Counter[str]:
    """Count the edges that replacing one list creates, updates and removes."""
    kept = len({edge.id for edge in before} & {inference.id for inference in after})
    return Counter(created=len(after) - kept, updated=kept, removed=len(before) - kept)
