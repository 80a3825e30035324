"""Matching names as people type them."""

import re
import unicodedata

_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_LATIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    """Remove case, Latin accents and extra spaces. Marks in other scripts stay, as they can make another name."""
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text).casefold().translate(_LATIN_LETTERS)
        text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", apart))
    return " ".join(text.casefold().split())


def words(text: str) -> list[str]:
    folded = fold(text)
    if folded.isascii():
        return re.findall(r"[a-z0-9]+", folded)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()
