"""An encoder that the caller brings."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from supplygraph.domain import limits
from supplygraph.domain.encoders import CALLER_SUPPLIED, EncoderId
from supplygraph.embedding.encoder import Vectors, unit_length
from supplygraph.support.errors import InputError


class TextEncoder(Protocol):
    """What `connect(encoder=…)` takes: a `SentenceTransformer`, say. A plain function will do too."""

    def encode(self, texts: list[str], /) -> Any:
        """Return one vector for each text, as anything that numpy can make a table of."""


class OwnEncoder:
    def __init__(self, given: TextEncoder | Callable[[list[str]], Any]) -> None:
        encode = getattr(given, "encode", given)
        if isinstance(given, str) or not callable(encode):
            raise InputError(
                "`encoder` must be a function from a list of texts to their vectors, or have one named `encode`. "
                "To use a model by its name, call load(model=…)."
            )
        self._encode, self._lock = encode, threading.Lock()  # the caller's function need not be thread-safe
        self._name = str(getattr(given, "name", None) or getattr(given, "__name__", type(given).__name__))

    @cached_property
    def id(self) -> EncoderId:
        return EncoderId(
            self._name, CALLER_SUPPLIED, self.encode(["A company that makes things."]).shape[1], "as it likes"
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            vectors = np.asarray(self._encode(list(texts)), dtype=np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not 2 <= vectors.shape[1] <= limits.DIMENSIONS:
            raise InputError(
                f"For {len(texts):,} texts, the encoder {self._name} gave the shape {vectors.shape}. "
                f"It must give each a vector of 2 to {limits.DIMENSIONS:,} numbers."
            )
        for text, vector in zip(texts, vectors, strict=True):
            if not np.isfinite(vector).all() or not vector.any():
                raise InputError(f"The encoder {self._name} gave zero, or not a number, for {text[:100]!r}.")
        return unit_length(vectors)
