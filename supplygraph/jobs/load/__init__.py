"""`load`, `add` and `unload`. All is checked before the first write, and every write is safe to repeat."""

from supplygraph.jobs.load.job import LoadOptions, LoadResult, add, load, unload

__all__ = ["LoadOptions", "LoadResult", "add", "load", "unload"]
