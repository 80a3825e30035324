"""`load`, `add`, `attach` and `unload`: changing what sources state."""

from supplygraph.operations.load.attach import attach, refresh_attached
from supplygraph.operations.load.embedding import EmbedOptions
from supplygraph.operations.load.job import LoadOptions, add, load, unload
from supplygraph.operations.load.result import LoadResult

__all__ = ["EmbedOptions", "LoadOptions", "LoadResult", "add", "attach", "load", "refresh_attached", "unload"]
