"""This finds the routes behind claims, and writes a sentence on what weighed most for each."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import chain

import numpy as np

from supplygraph.scoring.arrays import Array, distinct, dots, positions
from supplygraph.scoring.base import Explanations, Routes
from supplygraph.scoring.evidence.context import ALIKE, ClaimPairs
from supplygraph.scoring.evidence.signal_set import SignalSet, WeightedSum, weight_name
from supplygraph.scoring.evidence.signals.base import RouteEdges, Signal, Term
from supplygraph.scoring.evidence.signals.names import NamesSignal
from supplygraph.support.wording import when

_ROUTES_TRIED = 3
_TRACK_RECORD = "Mostly its track record: "
_NEARLY = 0.6
"""A second theme is worded if it adds this share of what the first adds."""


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


def explanations(
    signal_set: SignalSet, claims: ClaimPairs, weights: Mapping[str, float], weighed: WeightedSum, found: Routes
) -> Explanations:
    reasons = _reasons(signal_set, claims, weights, weighed, found)
    grouped = next(signal for signal in signal_set.signals if isinstance(signal, NamesSignal)).same_group(claims)
    for pair in np.flatnonzero(grouped).tolist():
        if "same group" not in reasons[pair]:
            reasons[pair] += ". They seem to be of the same group"
    return Explanations(reasons, grouped)


def _reasons(
    signal_set: SignalSet, claims: ClaimPairs, weights: Mapping[str, float], weighed: WeightedSum, found: Routes
) -> list[str]:
    """Word the heaviest theme that has a sentence, and the next one too if it weighs nearly as much."""
    parts, every = weighed.contributions - weighed.unexplained, np.arange(len(claims))
    themes = list(dict.fromkeys(signal.theme for signal in signal_set.signals))
    theme_of = np.array([themes.index(signal.theme) for signal in signal_set.signals])
    totals = np.stack([parts[theme_of == theme].sum(axis=0) for theme in range(len(themes))])
    paths = _route_sentences(signal_set, claims, found)
    said: list[list[str]] = [[] for _ in every]
    least = np.zeros(len(claims))
    for leading in np.argsort(-totals, axis=0, kind="stable"):
        total = totals[leading, every]
        wanted = total > least
        for place, signal in enumerate(signal_set.signals):
            pairs = np.flatnonzero(wanted & (leading == theme_of[place]) & (parts[place] > 0))
            if not len(pairs):
                continue
            if signal.theme == "routes":
                texts = [paths[pair] for pair in pairs.tolist()]
            else:
                texts = signal.reasons(claims.where(pairs), partial(_weight, weights, signal))
            for pair, text in zip(pairs.tolist(), texts, strict=True):
                if text:
                    opening = when(signal.theme == "track record" and not said[pair], _TRACK_RECORD)
                    wanted[pair], least[pair] = False, np.inf if said[pair] else _NEARLY * total[pair]
                    said[pair].append(opening + re.sub("^this company", "This company", text))
    names = signal_set.context.catalogue.names
    return [_joined(texts, names[row]) for texts, row in zip(said, claims.target.rows.tolist(), strict=True)]


def _joined(sentences: list[str], name: str) -> str:
    if len(sentences) < 2:
        return sentences[0] if sentences else f"Little to go on: nothing in particular points to {name}"
    first, second = sentences
    if second.startswith(f"{name} ") and first.removeprefix(_TRACK_RECORD).startswith(f"{name} "):
        second = f"It{second.removeprefix(name)}"
    return f"{first.removesuffix('.')}. {second}"


def _weight(weights: Mapping[str, float], signal: Signal, term: Term) -> float:
    return weights[weight_name(signal, term)]


def _route_sentences(signal_set: SignalSet, claims: ClaimPairs, found: Routes) -> list[str]:
    """Word each claim's strongest route, preferring one whose two similarities both reach `ALIKE`."""
    asked, target, context = claims.asked, claims.target, signal_set.context
    found, centred = found.where(positions(found.pair) < _ROUTES_TRIED), context.everyone(asked.batch.relation).vectors
    from_asker, direct = found.similar == asked.rows[found.pair], found.related == target.rows[found.pair]
    first: Array = from_asker | (dots(asked.batch.vectors, asked.at[found.pair], centred, found.similar) >= ALIKE)
    last: Array = direct | (dots(centred, found.related, centred, target.rows[found.pair]) >= ALIKE)
    order = np.lexsort((~(first & last), found.pair))
    chosen = order[positions(found.pair[order]) == 0]
    names, verb, paths = context.catalogue.names, asked.batch.relation.inverse.verb, [""] * len(claims)
    columns = found.pair, found.similar, found.related, target.rows[found.pair], from_asker, first, last
    for pair, similar, related, row, is_asker, is_near, ends_near in zip(
        *(column[chosen].tolist() for column in columns), strict=True
    ):
        subject = names[row] + when(
            related != row, f" is {when(not ends_near, 'a little ')}like {names[related]}, which"
        )
        voter = f"{names[similar]}, a company {when(not is_near, 'a little ')}like this one"
        paths[pair] = f"{subject} already {verb} this company" if is_asker else f"{subject} {verb} {voter}"
    return paths
