"""A confidence in words, with what it rests on. People never see more digits than an estimate can bear."""

from collections.abc import Sequence
from math import log

from supplygraph.domain.documents import READ
from supplygraph.domain.leads import lead, word_for
from supplygraph.domain.values import Inference

_ODDS = ((9, 10), (3, 4), (1, 2), (1, 3), (1, 4), (1, 5), (1, 10), (1, 15), (1, 20), (1, 50), (1, 100))
_LEAST = 0.007


def meaning(calibration: str, base_rate: float | None) -> str:
    if calibration == READ:
        return "confidence is the share of such readings of a document that proved right"
    if calibration == "judged":
        rate = "" if base_rate is None else f" (of all judged pairs, {base_rate:.2f})"
        return f"confidence is the share of such pairs that people judged true{rate}"
    if calibration == "known":
        return "confidence is the estimated chance that a lead is true"
    return "too few labels to tell the chance that a lead is true, so confidence is only an order"


def meaning_in_a_test(calibration: str, base_rate: float | None) -> str:
    """A test can check only against known edges, so it makes no allowance for unknown ones."""
    if calibration == "known":
        return "this checks the chance of being a known edge, from which confidence is scaled up"
    return meaning(calibration, base_rate)


def odds(chance: float) -> str:
    """Return the nearest of a few round fractions, such as "about 1 in 20". Each belongs to one word of `LEADS`."""
    if chance < _LEAST:
        return "under 1 in 100"
    of_its_word = [(a, b) for a, b in _ODDS if word_for(a / b) == word_for(chance)]
    return "about {} in {}".format(*min(of_its_word, key=lambda fraction: abs(log(fraction[0] / fraction[1] / chance))))


def in_words(confidence: float, calibration: str) -> str:
    word = lead(confidence, calibration)
    return f"{word} lead, {odds(confidence)}" if word else "chance not known"


def lead_cells(confidence: float | None, calibration: str) -> dict[str, str]:
    """Return a table row's cells. Where confidence is only an order, the rank already shows that."""
    if calibration == "none":
        return {"confidence": "" if confidence is None else "not known"}
    return {"lead": lead(confidence, calibration) or "", "confidence": "" if confidence is None else odds(confidence)}


def rounded(confidence: float | None, calibration: str | None) -> float | None:
    """Keep one digit of an estimate, for a cell that must stay a number. It never becomes a certainty."""
    return confidence if confidence is None or calibration != "known" else min(float(f"{confidence:.1g}"), 0.9)


def how_sure(ranked: Sequence[Inference]) -> str:
    """Say what the words of one list have meant in this graph, or that nobody has checked them yet."""
    tallies = {i.lead: f"{i.leads_confirmed} of {i.leads_judged} {i.lead}" for i in ranked if i.leads_judged}
    if tallies:
        return f"In this graph, people have confirmed {', '.join(tallies.values())} leads."
    if not (share := ranked[0].known_share):
        return ""
    known = "most true links are" if share > 0.6 else f"{odds(share)} of the true links is"
    return (
        f"The chances assume that {known} known, and may be out by a factor of two or more. "
        "Ten or more answers in `review` correct them."
    )
