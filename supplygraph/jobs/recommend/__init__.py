"""`recommend` and `explain`: scoring now, for one company or text, and writing nothing."""

from supplygraph.jobs.recommend.explanation import Explanation, explain
from supplygraph.jobs.recommend.lists import recommend
from supplygraph.jobs.recommend.subject import Subject

__all__ = ["Explanation", "Subject", "explain", "recommend"]
