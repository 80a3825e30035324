"""`merge` and `unmerge`: making one company of two, and taking that back."""

from supplygraph.operations.merge.job import MergeResult, merge, unmerge

__all__ = ["MergeResult", "merge", "unmerge"]
