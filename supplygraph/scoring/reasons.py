"""These are the one-sentence reasons of the scorers that have a single signal."""

from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Route
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.catalogue import Catalogue
from supplygraph.support.wording import count

Hop = tuple[str, float]
"""A hop is a company's name and its cosine with the next company on the route."""


def route_text(similar: Hop | None, verb: str, related: str, target: Hop | None) -> str:
    """Word a route. `similar` is None if the known edge starts at the asker, and `target` if it ends at the target."""
    subject = f"like {similar[0]} ({similar[1]:.2f}), which" if similar else "it already"
    text = f"{subject} {verb} {related}"
    return f"{text}, and {target[0]} is like {related} ({target[1]:.2f})" if target else text


class Reasons:
    def __init__(self, catalogue: Catalogue, relation: Relation, track_record: Array) -> None:
        self._catalogue, self._relation, self._track_record = catalogue, relation, track_record

    def sentence(self, signal: str, company: str | None, target: int, route: Route | None, likeness: float) -> str:
        name, relation = self._catalogue.names[target], self._relation
        if route:
            path = self._route(company, target, route)
            return path[0].upper() + path[1:]
        match signal:
            case "track record":
                partners = count(int(self._track_record[target]), "company")
                return f"Only its track record: {name} is a known {relation.noun} of {partners}"
            case "likeness":
                return f"{name} has a similar description ({likeness:.2f})"
            case "chance":
                return f"{name} was drawn at random"
        return f"{name} is described like this company's known {relation}"

    def _route(self, company: str | None, target: int, route: Route) -> str:
        names, row_of = self._catalogue.names, self._catalogue.row_of
        similar = None if route.similar == company else (names[row_of[route.similar]], route.company_similarity)
        onward = None if row_of[route.related] == target else (names[target], route.target_similarity)
        return route_text(similar, self._relation.verb, names[row_of[route.related]], onward)
