"""The default encoder, all-MiniLM-L6-v2, on ONNX Runtime: no torch, and a quick start."""

import hashlib
import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from supplygraph.domain.encoders import DEFAULT_ENCODER, INT8_ENCODER, EncoderId
from supplygraph.domain.places import cache
from supplygraph.embedding.encoder import Encoder, Vectors, unit_length
from supplygraph.support.context import check_cancelled
from supplygraph.support.errors import SetupError

log = logging.getLogger(__name__)

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_SHA256 = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_WINDOW = 254  # the model's 256 tokens, less the two that mark start and end
_BATCH_TOKENS = 256


class MiniLm(Encoder):
    def __init__(self, id_: EncoderId = DEFAULT_ENCODER) -> None:
        self.id, quantised = id_, id_ == INT8_ENCODER
        self._batch_tokens = 1 if quantised else _BATCH_TOKENS  # a batch is quantised as a whole
        self._tokenizer = Tokenizer.from_file(str(_fetch("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokenizer.encode("").ids
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the import itself queues an event
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # somebody else may have imported it first
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a batch for each core beats every core on each batch
        self._session = onnxruntime.InferenceSession(
            str(_fetch("onnx/model_quantized.onnx" if quantised else "onnx/model.onnx")),
            options,
            providers=["CPUExecutionProvider"],
        )

    def windows(self, texts: Sequence[str], prompt: str = "") -> tuple[list[int], list[int], Vectors]:
        opening = [self._start, *self._tokenizer.encode(prompt, add_special_tokens=False).ids[: _WINDOW // 2]]
        size = _WINDOW + 1 - len(opening)
        owners: list[int] = []
        windows: list[list[int]] = []
        for place, encoding in enumerate(self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)):
            tokens = encoding.ids
            for start in range(0, max(len(tokens), 1), size):
                owners.append(place)
                windows.append([*opening, *tokens[start : start + size], self._end])
        vectors = np.empty((len(windows), self.id.dimensions), dtype=np.float32)
        batches = list(_batches(windows, self._batch_tokens))
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            results = pool.map(lambda batch: self._run([windows[place] for place in batch]), batches)
            for batch, result in zip(batches, results, strict=True):
                check_cancelled()
                vectors[batch] = result
        finally:
            pool.shutdown(cancel_futures=True)
        return owners, [len(window) - len(opening) - 1 for window in windows], vectors

    def _run(self, windows: list[list[int]]) -> Vectors:
        tokens = np.array(windows, dtype=np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": tokens * 0}
        return unit_length(self._session.run(None, inputs)[0].mean(axis=1))


def _batches(windows: list[list[int]], tokens: int) -> Iterator[list[int]]:
    """Group windows of exactly one length, so that nothing is padded and no vector depends on its batch."""
    by_length: dict[int, list[int]] = {}
    for place, window in enumerate(windows):
        by_length.setdefault(len(window), []).append(place)
    for length, places in by_length.items():
        size = max(1, tokens // length)
        yield from (places[start : start + size] for start in range(0, len(places), size))


def _fetch(name: str) -> Path:
    folder = cache() / "minilm"
    path = folder / name
    if not _matches_checksum(path, name):
        from huggingface_hub import hf_hub_download

        log.info("Downloading the encoder's %s from huggingface.co", name)
        try:
            revision = DEFAULT_ENCODER.revision
            hf_hub_download(_REPOSITORY, name, revision=revision, local_dir=folder, force_download=path.exists())
        except Exception as error:  # the hub client lets its HTTP library's errors through
            raise SetupError(
                f"Cannot download {_REPOSITORY} from huggingface.co ({type(error).__name__}). "
                f"Check the connection and try again, or copy {name} to {path}."
            ) from error
        if not _matches_checksum(path, name):
            raise SetupError(f"The download of {path} does not match its checksum. Try again.")
    return path


def _matches_checksum(path: Path, name: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256[name]
