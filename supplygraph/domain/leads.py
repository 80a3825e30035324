"""People are shown a word for a confidence, as the number is an estimate and looks more exact than it is."""

LEADS = {"strong": 0.3, "fair": 0.1, "weak": 0.0}
"""Each word applies from this confidence."""


def lead(confidence: float | None, calibration: str | None) -> str | None:
    """Return `strong`, `fair` or `weak`, or None if there is no confidence or it is only an order."""
    if confidence is None or calibration in (None, "none"):
        return None
    return word_for(confidence)


def word_for(confidence: float) -> str:
    return next((word for word, least in LEADS.items() if confidence >= least), "weak")
