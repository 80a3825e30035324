"""From a model's name to something that runs."""

from functools import lru_cache

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.embedding.encoder import Encoder, Vectors


@lru_cache(maxsize=2)
def open_encoder(name: str, revision: str = "") -> Encoder:
    if name == DEFAULT_ENCODER.name:
        from supplygraph.embedding.minilm import MiniLm

        return MiniLm()
    from supplygraph.embedding.other_models import SentenceTransformerEncoder

    return SentenceTransformerEncoder(name, revision)


def embed_block(model: tuple[str, str], texts: list[str]) -> Vectors:
    """The block function. A worker opens the model once and keeps it."""
    return open_encoder(*model).encode(texts)
