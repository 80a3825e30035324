"""What all encoders share: long texts are cut into windows, and their vectors averaged."""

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
        """Cut texts into windows that fit the model. Return each window's text index, token count and unit vector."""

    def encode(self, texts: Sequence[str], prompt: str = "") -> Vectors:
        """Average each text's windows by length. Truncating would give one vector to texts that open alike."""
        vectors = np.zeros((len(texts), self.id.dimensions), dtype=np.float32)
        if texts:
            owners, lengths, windows = self.windows(texts, prompt)
            np.add.at(vectors, owners, windows * np.maximum(lengths, 1, dtype=np.float32)[:, None])
        return unit_length(vectors)


def unit_length(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)
