"""What all encoders share: long texts are cut into windows, and their vectors averaged."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from supplygraph.domain.encoders import EncoderId

Vectors = NDArray[np.float32]


class Encoder(ABC):
    id: EncoderId

    @abstractmethod
    def windows(self, texts: Sequence[str], prompt: str = "") -> tuple[list[int], list[int], Vectors]:
        """For every window: the place of its text, its length in tokens, and its unit vector. Each gets the prompt."""

    def encode(self, texts: Sequence[str], prompt: str = "") -> Vectors:
        """A model reads only its first few hundred tokens, which would give texts that open alike one vector."""
        vectors = np.zeros((len(texts), self.id.dimensions), dtype=np.float32)
        if texts:
            owners, lengths, windows = self.windows(texts, prompt)
            np.add.at(vectors, owners, windows * np.maximum(lengths, 1, dtype=np.float32)[:, None])
        return unit_length(vectors)


def unit_length(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)
