"""This finds the routes behind claims, and writes a sentence on what weighed most for each."""

from itertools import chain

import numpy as np

from supplygraph.scoring.arrays import Array, distinct, dots, positions
from supplygraph.scoring.base import Explanations, Routes
from supplygraph.scoring.evidence.context import ALIKE, ClaimPairs
from supplygraph.scoring.evidence.signal_set import SignalSet, WeightedSum
from supplygraph.scoring.evidence.signals.base import RouteEdges
from supplygraph.scoring.evidence.signals.names import NamesSignal
from supplygraph.scoring.reasons import route_text

_ROUTES_TRIED = 3


def routes(signal_set: SignalSet, claims: ClaimPairs) -> Routes:
    size, vectors = len(signal_set.context.catalogue), signal_set.context.catalogue.vectors
    asked, target = claims.asked, claims.target
    found = chain.from_iterable(signal.routes(claims) for signal in signal_set.signals)
    hops = RouteEdges(*map(np.concatenate, zip(*found, strict=True)))
    # Two routes of a pair that end alike differ in their voter, so the pair and that end get a number first.
    ends = distinct(keys := hops.pair * size + hops.related)
    end, similar = np.divmod(distinct(np.searchsorted(ends, keys) * size + hops.similar), size)
    pairs, relateds = np.divmod(ends, size)
    last_hop = np.where(relateds == target.rows[pairs], 1, dots(vectors, relateds, vectors, target.rows[pairs]))
    pair, related = pairs[end], relateds[end]

    starts = distinct(keys := asked.at[pair] * size + similar)
    places, voters = np.divmod(starts, size)
    first_hop = np.where(voters == asked.batch.rows[places], 1, dots(asked.batch.raw_vectors, places, vectors, voters))
    every = Routes(pair, similar, related, first_hop[np.searchsorted(starts, keys)], last_hop[end])
    # An edge in which either end plays the other's part says nothing about the claim.
    return every.where((related != asked.rows[pair]) & (similar != target.rows[pair])).ordered()


def explanations(signal_set: SignalSet, claims: ClaimPairs, weighed: WeightedSum, found: Routes) -> Explanations:
    reasons = _reasons(signal_set, claims, weighed, found)
    grouped = next(signal for signal in signal_set.signals if isinstance(signal, NamesSignal)).same_group(claims)
    for pair in np.flatnonzero(grouped).tolist():
        if "same group" not in reasons[pair]:
            reasons[pair] += "; they seem to be of the same group"
    return Explanations(reasons, grouped)


def _reasons(signal_set: SignalSet, claims: ClaimPairs, weighed: WeightedSum, found: Routes) -> list[str]:
    """Take each reason from the heaviest theme that can word one, and append a close route if there is one."""
    paths = _close_routes(signal_set, claims, found)
    parts = weighed.contributions - weighed.unexplained
    themes = list(dict.fromkeys(signal.theme for signal in signal_set.signals))
    theme_of = np.array([themes.index(signal.theme) for signal in signal_set.signals])
    weight = np.stack([parts[theme_of == theme].sum(axis=0) for theme in range(len(themes))])
    texts = [""] * len(claims)
    for leading in np.argsort(-weight, axis=0, kind="stable"):
        adds = weight[leading, np.arange(len(claims))] > 0
        for place, signal in enumerate(signal_set.signals):
            missing = np.array([not text for text in texts], dtype=bool)
            pairs = np.flatnonzero(missing & adds & (leading == theme_of[place]) & (parts[place] > 0))
            if len(pairs) and signal.theme == "routes":
                for pair in pairs.tolist():
                    texts[pair] = paths[pair][:1].upper() + paths[pair][1:]
            elif len(pairs):
                for pair, text in zip(pairs.tolist(), signal.reasons(claims.where(pairs)), strict=True):
                    texts[pair] = f"{text}; also, {paths[pair]}" if text and paths[pair] else text
    names = signal_set.context.catalogue.names
    return [
        text or f"Little to go on: nothing in particular points to {names[row]}"
        for text, row in zip(texts, claims.target.rows.tolist(), strict=True)
    ]


def _close_routes(signal_set: SignalSet, claims: ClaimPairs, found: Routes) -> list[str]:
    """Word each claim's strongest route whose two similarities both reach `ALIKE`, or give "" if it has none."""
    asked, target, context = claims.asked, claims.target, signal_set.context
    found, centred = found.where(positions(found.pair) < _ROUTES_TRIED), context.everyone(asked.batch.relation).vectors
    from_asker, direct = found.similar == asked.rows[found.pair], found.related == target.rows[found.pair]
    first: Array = from_asker | (dots(asked.batch.vectors, asked.at[found.pair], centred, found.similar) >= ALIKE)
    last: Array = direct | (dots(centred, found.related, centred, target.rows[found.pair]) >= ALIKE)
    close = np.flatnonzero(first & last)
    close = close[positions(found.pair[close]) == 0]
    names, verb, paths = context.catalogue.names, asked.batch.relation.verb, [""] * len(claims)
    columns = (*found.where(close), from_asker[close], direct[close], target.rows[found.pair[close]])
    close_routes = zip(*(column.tolist() for column in columns), strict=True)
    for pair, similar, related, near, onward, is_asker, is_direct, row in close_routes:
        voter, beyond = None if is_asker else (names[similar], near), None if is_direct else (names[row], onward)
        paths[pair] = route_text(voter, verb, names[related], beyond)
    return paths
