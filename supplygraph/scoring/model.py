"""A fitted scorer for one relation, and its stored form."""

from __future__ import annotations

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from supplygraph.domain.values import Company
from supplygraph.scoring.arrays import Array, distinct
from supplygraph.scoring.base import Calibrator, Parameters, Scorer, Task
from supplygraph.scoring.calibration import calibrate, calibration_kind
from supplygraph.scoring.unknown_links import verdict_step, with_unknown_links

REFIT_SHARE = 0.1
"""A model is kept until this share of the known edges, or of the companies, has come, gone or changed."""


@dataclass(frozen=True)
class Model:
    parameters: Parameters = field(default_factory=dict)
    calibrator: Calibrator = field(default_factory=Calibrator)
    fitted_on: Parameters = field(default_factory=dict)
    """These are checksums of the companies and known edges that it was fitted on."""
    design: str = ""
    """This names its signals, the kind of calibration that there were enough labels for, and the verdicts' step."""

    @classmethod
    def fit(cls, scorer: Scorer, task: Task, *, warm: bool = True, unknown_links: bool = True) -> Model:
        """Without `unknown_links`, confidence is the chance of being a known link, which known links can check."""
        parameters, calibrator = scorer.fit_with_confidence(task, warm=warm)
        calibrator = calibrator or calibrate(scorer, task, parameters, warm=warm)
        if unknown_links:
            calibrator = with_unknown_links(scorer, task, parameters, calibrator)
        return cls(parameters, calibrator, _checksums(task), _design(scorer, task))

    def suits(self, scorer: Scorer, task: Task, *, despite_verdicts: bool = False) -> bool:
        """Say whether the model still fits the graph. With `despite_verdicts`, what they change is overlooked."""
        fitted, wanted, overlooked = self.design.split(" "), _design(scorer, task).split(" "), 0
        if despite_verdicts:
            # The last word is the verdicts' step, and a verdict on rivals is a claim in both directions.
            fitted, wanted, overlooked = fitted[:-1], wanted[:-1], 2 * int(np.count_nonzero(task.labels.verdict))
        return fitted == wanted and all(
            np.array_equal(self.fitted_on[name], now)
            or len(np.setxor1d(self.fitted_on[name], now, assume_unique=True))
            <= REFIT_SHARE * len(now) + overlooked * (name != "companies")
            for name, now in _checksums(task).items()
        )

    @cached_property
    def scoring_checksum(self) -> int:
        """Return a number that changes with anything that can change a score or a confidence."""
        return _checksum(self.parameters, repr(self.calibrator))

    @cached_property
    def checksum(self) -> int:
        """Return a number that also changes with what the model was fitted on."""
        return _checksum(self.fitted_on, f"{self.scoring_checksum} {self.design}")

    def to_bytes(self) -> bytes:
        """Serialise the model as an `.npz` archive of plain arrays."""
        arrays = {f"parameters.{name}": value for name, value in self.parameters.items()}
        arrays |= {f"fitted_on.{name}": value for name, value in self.fitted_on.items()}
        calibrator = self.calibrator
        arrays |= {
            "curves": np.array([calibrator.cold, calibrator.warm]),
            "least_judged": np.array(calibrator.least_judged),
            "true_curve": np.array(calibrator.true or ()),
            "known_share": np.array(calibrator.known_share or 0.0),
            "shift": np.array(calibrator.shift),
            "verdicts": np.array(calibrator.verdicts, dtype=np.int64),
        }
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, kind=calibrator.kind, design=self.design, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Model:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:

            def group(prefix: str) -> Parameters:
                return {name.removeprefix(prefix): archive[name] for name in archive if name.startswith(prefix)}

            cold, warm = map(tuple, archive["curves"].tolist())
            true, verdicts = (archive.get(name, np.zeros(0)).tolist() for name in ("true_curve", "verdicts"))
            calibrator = Calibrator(
                str(archive["kind"]),
                cold,
                warm,
                float(archive.get("least_judged", -np.inf)),
                tuple(true) or None,
                float(archive.get("known_share", 0)) or None,
                float(archive.get("shift", 0)),
                tuple(map(tuple, verdicts)),
            )
            return cls(group("parameters."), calibrator, group("fitted_on."), str(archive.get("design", "")))


def _checksum(arrays: Parameters, text: str) -> int:
    return zlib.crc32(b"".join(array.tobytes() for _, array in sorted(arrays.items())) + text.encode())


def _design(scorer: Scorer, task: Task) -> str:
    kinds = (calibration_kind(task.labels, relation) for relation in (task.relation, task.relation.inverse))
    return " ".join([scorer.design(task), *kinds, str(verdict_step(task.labels, task.relation))])


def _checksums(task: Task) -> Parameters:
    catalogue, labels, relation = task.catalogue, task.labels, task.relation
    ids, texts = catalogue.by_company("text checksums", _of_texts).T

    def of_pairs(kind: str) -> Array:
        cells = getattr(labels, kind)(relation).tocoo()
        return distinct(ids[cells.row] * 2654435761 % 2**32 ^ ids[cells.col]).astype(np.uint32)

    companies = catalogue.derived("distinct texts", lambda: distinct(texts[catalogue.described]).astype(np.uint32))
    return {"companies": companies, "claims": of_pairs("claims"), "settled": of_pairs("settled")}


def _of_texts(companies: Sequence[Company], _: Array) -> Array:
    texts = (text for company in companies for text in (company.id, f"{company.id} {company.description}"))
    return np.array([zlib.crc32(text.encode()) for text in texts], dtype=np.int64).reshape(-1, 2)
