"""Which encoder made a vector."""

import hashlib
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class EncoderId:
    name: str
    revision: str
    """Empty until the model has been run, as for vectors that came from a file."""
    dimensions: int
    long_texts: str = "mean of windows"
    prompt: str = ""
    """What the model wants in front of every text."""

    def stamp(self, text: str) -> str:
        """A company's `embedding_of`, which changes with its text or the encoder."""
        parts = self.name, self.revision, self.long_texts, self.prompt + text
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


CALLER_SUPPLIED = "given to connect()"
"""The revision of an encoder that only its caller can run."""

DEFAULT_ENCODER = EncoderId("sentence-transformers/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", 384)
INT8_ENCODER = replace(DEFAULT_ENCODER, name="all-MiniLM-L6-v2-int8")
"""The same model with quantised weights."""
BUILT_IN = {encoder.name: encoder for encoder in (DEFAULT_ENCODER, INT8_ENCODER)}


def full_name(model: str) -> str:
    """A built-in model, by any of its names; any other as given."""
    if model == "int8":
        return INT8_ENCODER.name
    short = DEFAULT_ENCODER.name.partition("/")[2]
    return DEFAULT_ENCODER.name if model in (short, f"Xenova/{short}") else model
