"""Any other model, through sentence-transformers."""

import re
import threading
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from supplygraph.domain.encoders import EncoderId
from supplygraph.embedding.encoder import Encoder, Vectors
from supplygraph.support.context import check_cancelled, spell
from supplygraph.support.errors import SetupError

_E5 = re.compile(r"\be5-(small|base|large)(?!.*instruct)")


class SentenceTransformerEncoder(Encoder):
    def __init__(self, name: str, revision: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise SetupError(
                f"The model {name} needs sentence-transformers. In the checkout, run: pip install '.[models]'"
            ) from error
        try:
            self._model = SentenceTransformer(name, revision=revision or None)
            revision = revision or _revision(name)
        except Exception as error:  # anything from the hub client, torch or a model's own files
            cause = str(error).partition("\n")[0]
            raise SetupError(f"Cannot load the model {name}: {cause} Check {spell('model')}.") from error
        self._lock = threading.Lock()  # each call reconfigures the tokenizer
        dimensions = len(self._model.encode("probe", show_progress_bar=False))
        self.id = EncoderId(name, revision, dimensions, prompt=_wanted_prompt(name, self._model))

    def encode(self, texts: Sequence[str], prompt: str = "") -> Vectors:
        with self._lock:
            check_cancelled()
            return super().encode(texts, prompt)

    def windows(self, texts: Sequence[str], prompt: str = "") -> tuple[list[int], list[int], Vectors]:
        owners, lengths, windows = [], [], []
        for place, text in enumerate(texts):
            for length, window in self._cut(text, prompt):
                owners.append(place)
                lengths.append(length)
                windows.append(window)
        vectors = self._model.encode(windows, prompt=prompt or None, normalize_embeddings=True, show_progress_bar=False)
        return owners, lengths, vectors

    def _cut(self, text: str, prompt: str) -> list[tuple[int, str]]:
        tokenizer = getattr(self._model, "tokenizer", None)
        if tokenizer is None or not getattr(tokenizer, "is_fast", False):
            return [(1, text)]  # a static model reads any length, and a slow tokenizer cannot say where to cut
        size = max(1, self._model.max_seq_length - len(tokenizer(prompt)["input_ids"]))
        tokens = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        offsets = tokens["offset_mapping"]
        cuts = pairwise([0, *(start for start, _ in offsets[size::size]), len(text)])
        return [(min(size, len(offsets) - n * size), text[start:end]) for n, (start, end) in enumerate(cuts)]


def _wanted_prompt(name: str, model: Any) -> str:
    """Return the model's prompt for symmetric tasks, as descriptions are compared with each other."""
    if _E5.search(name.lower()):
        return "query: "  # what e5's model card, though none of its files, asks for in a symmetric task
    names = model.default_prompt_name, "STS", "document", "passage"
    return next((str(model.prompts[key]) for key in names if model.prompts.get(key)), "")


def _revision(name: str) -> str:
    """Return the commit that was just downloaded, so that later vectors come from the same weights."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).exists():
        return ""
    cached = try_to_load_from_cache(name if "/" in name else f"sentence-transformers/{name}", "config.json")
    return Path(cached).parent.name if isinstance(cached, str) else ""
