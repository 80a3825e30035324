"""A released import path."""

from supplygraph.jobs.review.verdicts import Receipt

__all__ = ["Receipt"]
