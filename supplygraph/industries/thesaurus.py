"""The NAICS index serves as a thesaurus: it gives a trade's own terms for a phrase in everyday words."""

import re

import numpy as np
from scipy.special import softmax

from supplygraph.industries.placement import meaning_fit
from supplygraph.industries.tables import Array, tables

_CODES, _EACH, _MOST_WORDS, _TEMPERATURE = 5, 40, 6, 0.05
_SAYS_NOTHING = re.compile(r"\(.*?\)|,? made (from|in) .*|\b(manufacturing|services|production)\b", re.IGNORECASE)


def trade_overlap(vector: Array, others: Array) -> Array:
    """Rate from 0 to 1 how far each of the others points to the same NAICS codes (the Bhattacharyya coefficient)."""
    roots = np.sqrt(softmax(meaning_fit(np.vstack([vector, others])) / _TEMPERATURE, axis=1))
    return np.asarray(roots[1:] @ roots[0])


def trade_terms(vector: Array) -> list[str]:
    """Return the short index phrases of the NAICS codes nearest to a vector of the default encoder."""
    terms = []
    for code in np.argsort(-meaning_fit(vector[None])[0], kind="stable")[:_CODES]:
        phrases = dict.fromkeys(" ".join(_SAYS_NOTHING.sub("", p).lower().split()) for p in tables().phrases[code])
        terms += sorted((p.strip(" ,") for p in phrases if 0 < len(p.split()) <= _MOST_WORDS), key=len)[:_EACH]
    return list(dict.fromkeys(terms))
