"""This opens an encoder by its model's name."""

from functools import lru_cache

from supplygraph.domain.encoders import BUILT_IN, CALLER_SUPPLIED, EncoderId
from supplygraph.embedding.encoder import Encoder, Vectors
from supplygraph.support.context import spell
from supplygraph.support.errors import SetupError


@lru_cache(maxsize=2)
def open_encoder(name: str, revision: str = "") -> Encoder:
    if revision == CALLER_SUPPLIED:
        raise SetupError(
            f"This graph's vectors are from {name}, which was given to connect(encoder=…). Give it again, "
            f"or change to a model that has a name: load {spell('re_embed', True)} {spell('model', 'NAME')}"
        )
    if name in BUILT_IN:
        from supplygraph.embedding.minilm import MiniLm

        return MiniLm(BUILT_IN[name])
    from supplygraph.embedding.other_models import SentenceTransformerEncoder

    return SentenceTransformerEncoder(name, revision)


def embed_block(encoder: EncoderId, texts: list[str]) -> Vectors:
    """Embed one block of texts. A Dask worker opens the model once and keeps it."""
    return open_encoder(encoder.name, encoder.revision).encode(texts, encoder.prompt)
