import json
import subprocess
import sys

import numpy as np
import pytest

from supplygraph.domain.encoders import BUILT_IN, DEFAULT_ENCODER
from supplygraph.domain.places import cache
from supplygraph.embedding.choose import embed_block, open_encoder

BOILERPLATE = "The information on this page is provided without warranty of any kind. " * 25


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_matches_the_reference_vectors_within_256_tokens(data, step):
    texts = [company["description"] for company in json.loads((data / "iwsc/IWSC.json").read_text())][::step]
    encoder = open_encoder(DEFAULT_ENCODER.name)
    short = np.bincount(encoder.windows(texts)[0]) == 1
    cosines = (encoder.encode(texts) * np.load(data / "iwsc/minilm.npy")[::step]).sum(axis=1)
    assert short.sum() > 500 / step
    assert cosines[short].min() >= 0.99999


@pytest.mark.parametrize("model", [DEFAULT_ENCODER.name, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"])
def test_what_follows_long_boilerplate_counts(model):
    if model != DEFAULT_ENCODER.name:
        pytest.importorskip("sentence_transformers", reason="the `models` extra is not installed")
    endings = ["We bake bread and cakes. " * 5, "We build steel ships. " * 5]
    bakery, shipyard, bread = open_encoder(model).encode([*(BOILERPLATE + end for end in endings), "bread"])
    assert bakery @ shipyard < 0.99
    assert bakery @ bread > shipyard @ bread


def test_the_int8_encoder_is_near_the_default_and_not_the_same():
    exact, quantised = (open_encoder(name).encode(["We bake bread for hotels."])[0] for name in BUILT_IN)
    assert 0.97 < exact @ quantised < 0.9999


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_vector_does_not_depend_on_its_batch(name):
    encoder = open_encoder(name)
    assert encoder.encode(["a", "We bake bread.", BOILERPLATE, "We sell boats."])[1] == pytest.approx(
        encoder.encode(["We bake bread."])[0], abs=1e-6
    )


def test_a_prompt_goes_before_the_text():
    encoder = open_encoder(DEFAULT_ENCODER.name)
    assert encoder.encode(["We bake."], "query: ") == pytest.approx(encoder.encode(["query: We bake."]), abs=1e-6)


def test_e5_gets_its_prompt_and_a_static_model_runs(tmp_path):
    library = pytest.importorskip("sentence_transformers", reason="the `models` extra is not installed")
    e5 = library.SentenceTransformer("intfloat/e5-small-v2")
    expected = e5.encode(["query: We bake."], normalize_embeddings=True)
    assert embed_block(open_encoder("intfloat/e5-small-v2").id, ["We bake."]) == pytest.approx(expected, abs=1e-5)
    from sentence_transformers.models import StaticEmbedding

    library.SentenceTransformer(modules=[StaticEmbedding(e5.tokenizer, embedding_dim=8)]).save(str(tmp_path))
    assert open_encoder(str(tmp_path)).encode(["We bake.", BOILERPLATE * 9]).shape == (2, 8)


def test_onnx_runtime_is_imported_with_its_telemetry_off(tmp_path):
    script = "from supplygraph.embedding.minilm import MiniLm; MiniLm().encode(['bread'])"
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "SUPPLYGRAPH_CACHE": str(cache())}
    open_encoder(DEFAULT_ENCODER.name)  # downloaded by now
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
