"""`recommend` and `explain`: scoring now, for one company or text, and writing nothing."""

from supplygraph.operations.recommend.explanation import Explanation, explain
from supplygraph.operations.recommend.lists import recommend
from supplygraph.operations.recommend.subject import Subject

__all__ = ["Explanation", "Subject", "explain", "recommend"]
