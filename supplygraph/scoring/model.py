"""A fitted scorer for one relation, and its stored form."""

from __future__ import annotations

import io
import zlib
from dataclasses import dataclass, field

import numpy as np

from supplygraph.scoring.arrays import Array
from supplygraph.scoring.base import Parameters, Scorer, Task
from supplygraph.scoring.calibration import Calibrator, calibrate

REFIT_SHARE = 0.1
"""A model is kept until this share of the known edges, or of the companies, has come or gone."""


@dataclass(frozen=True)
class Model:
    parameters: Parameters = field(default_factory=dict)
    calibrator: Calibrator = field(default_factory=Calibrator)
    fitted_on: Parameters = field(default_factory=dict)
    """Checksums of the companies and known edges that it saw."""

    @classmethod
    def fit(cls, scorer: Scorer, task: Task, *, warm: bool = True) -> Model:
        parameters = scorer.fit(task, warm=warm)
        return cls(parameters, calibrate(scorer, task, parameters, warm=warm), _checksums(task))

    def suits(self, task: Task) -> bool:
        return all(
            len(np.setxor1d(self.fitted_on[name], now, assume_unique=True)) <= REFIT_SHARE * len(now)
            for name, now in _checksums(task).items()
        )

    def to_bytes(self) -> bytes:
        """An `.npz` archive of plain arrays."""
        arrays = {f"parameters.{name}": value for name, value in self.parameters.items()}
        arrays |= {f"fitted_on.{name}": value for name, value in self.fitted_on.items()}
        curves = np.array([self.calibrator.cold, self.calibrator.warm])
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, kind=self.calibrator.kind, curves=curves, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Model:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:

            def group(prefix: str) -> Parameters:
                return {name.removeprefix(prefix): archive[name] for name in archive if name.startswith(prefix)}

            cold, warm = map(tuple, archive["curves"].tolist())
            return cls(group("parameters."), Calibrator(str(archive["kind"]), cold, warm), group("fitted_on."))


def _checksums(task: Task) -> Parameters:
    catalogue, labels, relation = task.catalogue, task.labels, task.relation
    ids: Array = np.array([zlib.crc32(id_.encode()) for id_ in catalogue.ids], dtype=np.uint32)

    def of_pairs(kind: str) -> Array:
        cells = getattr(labels, kind)(relation).tocoo()
        return np.unique(ids[cells.row] * np.uint32(2654435761) + ids[cells.col])

    return {
        "companies": np.unique(ids[catalogue.described]),
        "claims": of_pairs("claims"),
        "settled": of_pairs("settled"),
    }
