"""`expand`: score every company, and write the lists that have changed."""

from supplygraph.operations.expand.job import ExpandOptions, ExpandResult, expand

__all__ = ["ExpandOptions", "ExpandResult", "expand"]
