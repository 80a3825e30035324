"""Any other model, through sentence-transformers."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from supplygraph.domain.encoders import EncoderId
from supplygraph.domain.errors import SetupError
from supplygraph.embedding.encoder import Encoder, Vectors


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
            raise SetupError(f"Cannot load the model {name}: {cause} Check the name given to --model.") from error
        self.id = EncoderId(name, revision, len(self._model.encode("probe", show_progress_bar=False)))

    def windows(self, texts: Sequence[str]) -> tuple[list[int], list[int], Vectors]:
        tokenizer = self._model.tokenizer
        size = self._model.max_seq_length - tokenizer.num_special_tokens_to_add()
        tokens = tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        owners, lengths, windows = [], [], []
        for place, (text, offsets) in enumerate(zip(texts, tokens["offset_mapping"], strict=True)):
            cuts = [0, *(start for start, _ in offsets[size::size]), len(text)]
            for number in range(len(cuts) - 1):
                owners.append(place)
                lengths.append(min(size, len(offsets) - number * size))
                windows.append(text[cuts[number] : cuts[number + 1]])
        return (
            owners,
            lengths,
            self._model.encode(windows, normalize_embeddings=True, show_progress_bar=False),
        )


def _revision(name: str) -> str:
    """The commit that was just downloaded, so that later vectors come from the same weights."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).exists():
        return ""
    cached = try_to_load_from_cache(name if "/" in name else f"sentence-transformers/{name}", "config.json")
    return Path(cached).parent.name if isinstance(cached, str) else ""
