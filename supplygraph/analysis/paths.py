"""The best path to each company that one depends on, tier by tier, where some steps are only inferred."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Path(NamedTuple):
    """Ordered so that the least is the best: known, then with fewest uncalibrated steps, most confident, shortest."""

    inferred: bool
    uncalibrated: int
    doubt: float
    length: int
    nodes: tuple[str, ...]
    steps: tuple[float | None, ...]
    """The confidence of each: 1 if it is known, and None where it is only an order and must not be multiplied."""

    @property
    def confidence(self) -> float | None:
        return None if self.uncalibrated or not self.inferred else float(f"{-self.doubt:.3g}")


class Paths:
    def __init__(self, starts: Iterable[str], most_inferred: int) -> None:
        """In each tier, only `most_inferred` paths with an inference are kept, and followed further."""
        self.best = {start: Path(False, 0, -1.0, 0, (start,), ()) for start in starts}
        self._fresh, self._most = dict(self.best), most_inferred
        self._steps: dict[str, dict[str, tuple[bool, float | None, float]]] = defaultdict(dict)
        self._cut: set[str] = set()

    def add_known(self, start: str, end: str) -> None:
        self._steps[start][end] = False, 1.0, 1.0

    def add_inferred(self, start: str, end: str, confidence: float, *, calibrated: bool) -> None:
        self._steps[start].setdefault(end, (True, confidence if calibrated else None, confidence))

    def frontier(self) -> list[str]:
        """The companies whose best path has just improved, best first."""
        return sorted(self._fresh, key=self._fresh.__getitem__)

    def advance(self) -> None:
        """Lengthen the fresh paths by one tier. Dijkstra's method would not bound their length."""
        fresh: dict[str, Path] = {}
        for start, path in self._fresh.items():
            for end, (inferred, confidence, order) in self._steps[start].items():
                longer = Path(
                    path.inferred or inferred,
                    path.uncalibrated + (confidence is None),
                    path.doubt * order,
                    path.length + 1,
                    (*path.nodes, end),
                    (*path.steps, confidence),
                )
                if longer < fresh.get(end, self.best.get(end, _WORST)):
                    fresh[end] = longer
        weaker = sorted((end for end in fresh if fresh[end].inferred), key=fresh.__getitem__)[self._most :]
        self._cut.update(weaker)
        self._fresh = {end: fresh[end] for end in fresh.keys() - weaker}
        self.best |= self._fresh

    @property
    def left_out(self) -> int:
        return len(self._cut - self.best.keys())

    def inferred(self) -> list[Path]:
        return sorted((path for path in self.best.values() if path.inferred), key=lambda path: (path.length, path))


_WORST = Path(True, 1000, 0, 0, (), ())
