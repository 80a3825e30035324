"""`load`, `add`, `attach` and `unload`: changing what sources state."""

from supplygraph.jobs.load.attach import attach, refresh_attached
from supplygraph.jobs.load.embedding import EmbedOptions
from supplygraph.jobs.load.job import LoadOptions, add, load, unload
from supplygraph.jobs.load.result import LoadResult

__all__ = ["EmbedOptions", "LoadOptions", "LoadResult", "add", "attach", "load", "refresh_attached", "unload"]
