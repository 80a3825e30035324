import json

import numpy as np
import pytest

from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.embedding.choose import open_encoder

BOILERPLATE = "The information on this page is provided without warranty of any kind. " * 25


def test_matches_the_reference_vectors_within_256_tokens(data):
    texts = [company["description"] for company in json.loads((data / "iwsc/IWSC.json").read_text())]
    encoder = open_encoder(DEFAULT_ENCODER.name)
    short = np.bincount(encoder.windows(texts)[0]) == 1
    cosines = (encoder.encode(texts) * np.load(data / "iwsc/minilm.npy")).sum(axis=1)
    assert short.sum() > 500
    assert cosines[short].min() >= 0.99999


@pytest.mark.parametrize("model", [DEFAULT_ENCODER.name, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"])
def test_what_follows_long_boilerplate_counts(model):
    if model != DEFAULT_ENCODER.name:
        pytest.importorskip("sentence_transformers", reason="the `models` extra is not installed")
    endings = ["We bake bread and cakes. " * 5, "We build steel ships. " * 5]
    bakery, shipyard, bread = open_encoder(model).encode([*(BOILERPLATE + end for end in endings), "bread"])
    assert bakery @ shipyard < 0.99
    assert bakery @ bread > shipyard @ bread


def test_a_vector_does_not_depend_on_its_batch():
    encoder = open_encoder(DEFAULT_ENCODER.name)
    assert encoder.encode(["a", "We bake bread.", BOILERPLATE, "We sell boats."])[1] == pytest.approx(
        encoder.encode(["We bake bread."])[0], abs=1e-6
    )
