"""One sentence on what mattered most for an inference."""

from __future__ import annotations

import numpy as np

from supplygraph.domain.names import count
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Route
from supplygraph.scoring.arrays import Array
from supplygraph.scoring.catalogue import Catalogue

_THEMES = {
    "routes": ("routes", "word routes", "routes nearby", "inverse routes", "own partners"),
    "shared partners": ("shared partners",),
    "likeness": ("likeness", "shared words", "rivalry"),
    "track record": ("named before", "track record", "connections", "in the network"),
    "chance": ("chance",),
}


class Reasons:
    def __init__(self, catalogue: Catalogue, relation: Relation, track_record: Array) -> None:
        self._catalogue, self._relation, self._track_record = catalogue, relation, track_record

    def leads(self, signals: tuple[str, ...], contributions: Array) -> list[str]:
        """For each pair, the theme whose signals added most."""
        themes = [theme for theme, members in _THEMES.items() if set(members) & set(signals)]
        membership = np.array([[signal in _THEMES[theme] for theme in themes] for signal in signals])
        return [themes[place] for place in (contributions @ membership).argmax(axis=1)]

    def sentence(self, lead: str, company: str | None, target: int, route: Route | None, likeness: float) -> str:
        path = self._route(company, target, route) if route else ""
        if lead == "routes" and path:
            return path[0].upper() + path[1:]
        return self._lead(lead, target, likeness, alone=not path) + (f"; also, {path}" if path else "")

    def _lead(self, lead: str, target: int, likeness: float, *, alone: bool) -> str:
        name, relation = self._catalogue.names[target], self._relation
        match lead:
            case "track record":
                partners = int(self._track_record[target])
                record = (
                    f"is a known {relation.noun} of {count(partners, 'company')}"
                    if partners
                    else "has known partners in other relations"
                )
                return f"{'Only' if alone else 'Mostly'} its track record: {name} {record}"
            case "likeness":
                return f"{name} has a similar description ({likeness:.2f})"
            case "shared partners":
                return f"{name} is a {relation.noun} of companies that share partners with this one"
            case "chance":
                return f"{name} was drawn at random"
        return f"{name} is described like this company's known {relation}"

    def _route(self, company: str | None, target: int, route: Route) -> str:
        names, row_of, verb = self._catalogue.names, self._catalogue.row_of, self._relation.verb
        related = names[row_of[route.related]]
        if route.similar == company:
            text = f"it already {verb} {related}"
        else:
            text = f"like {names[row_of[route.similar]]} ({route.company_similarity:.2f}), which {verb} {related}"
        if row_of[route.related] != target:
            text += f", and {names[target]} is like {related} ({route.target_similarity:.2f})"
        return text
