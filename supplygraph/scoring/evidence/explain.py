"""The routes behind some claims, and a sentence on what weighed most for each."""

from __future__ import annotations

from itertools import chain

import numpy as np

from supplygraph.scoring.arrays import Array, distinct, dots, positions
from supplygraph.scoring.base import Remarks, Routes
from supplygraph.scoring.evidence.panel import Panel, Weighed
from supplygraph.scoring.evidence.scene import ALIKE, Claims
from supplygraph.scoring.evidence.signals.base import Hops
from supplygraph.scoring.evidence.signals.names import Names
from supplygraph.scoring.reasons import route_text

_ROUTES_TRIED = 3


def routes(panel: Panel, claims: Claims) -> Routes:
    size, vectors = len(panel.scene.catalogue), panel.scene.catalogue.vectors
    asked, target = claims.asked, claims.target
    found = chain.from_iterable(signal.routes(claims) for signal in panel.signals)
    hops = Hops(*map(np.concatenate, zip(*found, strict=True)))
    # Two routes of a pair that end alike differ in their voter, so the pair and that end get a number first.
    ends = distinct(keys := hops.pair * size + hops.related)
    end, similar = np.divmod(distinct(np.searchsorted(ends, keys) * size + hops.similar), size)
    pairs, relateds = np.divmod(ends, size)
    last_hop = np.where(relateds == target.rows[pairs], 1, dots(vectors, relateds, vectors, target.rows[pairs]))
    pair, related = pairs[end], relateds[end]

    starts = distinct(keys := asked.at[pair] * size + similar)
    places, voters = np.divmod(starts, size)
    first_hop = np.where(voters == asked.group.rows[places], 1, dots(asked.group.raw_vectors, places, vectors, voters))
    every = Routes(pair, similar, related, first_hop[np.searchsorted(starts, keys)], last_hop[end])
    # An edge in which either end plays the other's part says nothing about the claim.
    return every.where((related != asked.rows[pair]) & (similar != target.rows[pair])).ordered()


def remarks(panel: Panel, claims: Claims, weighed: Weighed, found: Routes) -> Remarks:
    reasons = _reasons(panel, claims, weighed, found)
    grouped = next(signal for signal in panel.signals if isinstance(signal, Names)).same_group(claims)
    for pair in np.flatnonzero(grouped).tolist():
        if "same group" not in reasons[pair]:
            reasons[pair] += "; they seem to be of the same group"
    return Remarks(reasons, grouped)


def _reasons(panel: Panel, claims: Claims, weighed: Weighed, found: Routes) -> list[str]:
    """The weightiest theme that has something to say speaks, and a close route is added to it."""
    paths = _close_routes(panel, claims, found)
    parts = weighed.contributions - weighed.mute
    themes = list(dict.fromkeys(signal.theme for signal in panel.signals))
    theme_of = np.array([themes.index(signal.theme) for signal in panel.signals])
    weight = np.stack([parts[theme_of == theme].sum(axis=0) for theme in range(len(themes))])
    said = [""] * len(claims)
    for leading in np.argsort(-weight, axis=0, kind="stable"):
        adds = weight[leading, np.arange(len(claims))] > 0
        for place, signal in enumerate(panel.signals):
            silent = np.array([not text for text in said], dtype=bool)
            pairs = np.flatnonzero(silent & adds & (leading == theme_of[place]) & (parts[place] > 0))
            if len(pairs) and signal.theme == "routes":
                for pair in pairs.tolist():
                    said[pair] = paths[pair][:1].upper() + paths[pair][1:]
            elif len(pairs):
                for pair, text in zip(pairs.tolist(), signal.reasons(claims.where(pairs)), strict=True):
                    said[pair] = f"{text}; also, {paths[pair]}" if text and paths[pair] else text
    names = panel.scene.catalogue.names
    return [
        text or f"Little to go on: nothing in particular points to {names[row]}"
        for text, row in zip(said, claims.target.rows.tolist(), strict=True)
    ]


def _close_routes(panel: Panel, claims: Claims, found: Routes) -> list[str]:
    """For each claim, the strongest route whose hops both join companies of one kind, in words; if it has one."""
    asked, target, scene = claims.asked, claims.target, panel.scene
    found, centred = found.where(positions(found.pair) < _ROUTES_TRIED), scene.everyone(asked.group.relation).vectors
    own, direct = found.similar == asked.rows[found.pair], found.related == target.rows[found.pair]
    first: Array = own | (dots(asked.group.vectors, asked.at[found.pair], centred, found.similar) >= ALIKE)
    last: Array = direct | (dots(centred, found.related, centred, target.rows[found.pair]) >= ALIKE)
    close = np.flatnonzero(first & last)
    close = close[positions(found.pair[close]) == 0]
    names, verb, paths = scene.catalogue.names, asked.group.relation.verb, [""] * len(claims)
    columns = (*found.where(close), own[close], direct[close], target.rows[found.pair[close]])
    for pair, similar, related, near, onward, is_own, is_direct, row in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        voter, beyond = None if is_own else (names[similar], near), None if is_direct else (names[row], onward)
        paths[pair] = route_text(voter, verb, names[related], beyond)
    return paths
