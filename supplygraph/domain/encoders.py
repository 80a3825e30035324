"""An `EncoderId` records which encoder made a vector."""

import hashlib
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class EncoderId:
    name: str
    revision: str
    """It is empty until the model has been run, as with vectors that came from a file."""
    dimensions: int
    long_texts: str = "mean of windows"
    prompt: str = ""
    """This text is put in front of every text that is embedded."""

    def stamp(self, text: str) -> str:
        """Return a company's `embedding_of`: a hash that changes with its text or the encoder."""
        parts = self.name, self.revision, self.long_texts, self.prompt + text
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


CALLER_SUPPLIED = "given to connect()"
"""This revision marks an encoder that only its caller can run."""

DEFAULT_ENCODER = EncoderId("sentence-transformers/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", 384)
INT8_ENCODER = replace(DEFAULT_ENCODER, name="all-MiniLM-L6-v2-int8")
"""This is the default model with quantised weights."""
BUILT_IN = {encoder.name: encoder for encoder in (DEFAULT_ENCODER, INT8_ENCODER)}


def full_name(model: str) -> str:
    """Return the full name of a built-in model, given any of its names. Other names are returned unchanged."""
    if model == "int8":
        return INT8_ENCODER.name
    short = DEFAULT_ENCODER.name.partition("/")[2]
    return DEFAULT_ENCODER.name if model in (short, f"Xenova/{short}") else model
