"""A released import path."""

from supplygraph.jobs.review.questions import Question

__all__ = ["Question"]
