"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_LATIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    """Text without case, Latin accents or extra spaces. In other scripts a mark can make another name."""
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text).casefold().translate(_LATIN_LETTERS)
        text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", apart))
    return " ".join(text.casefold().split())


def words(text: str) -> list[str]:
    folded = fold(text)
    if folded.isascii():
        return re.findall(r"[a-z0-9]+", folded)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


def some(items: Iterable[object], most: int = 5, between: str = ", ") -> str:
    """The first few items for a message, and how many more there are."""
    texts = [str(item) for item in items]
    more = [f"and {len(texts) - most:,} more"] if len(texts) > most else []
    return between.join(texts[:most] + more)


def count(number: int, noun: str) -> str:
    """`1 company`, `1,200 companies`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def number_for(text: str | bytes) -> int:
    """A hash of 56 bits, the same in every process, and in practice another for each text."""
    return int.from_bytes(blake2b(text.encode() if isinstance(text, str) else text, digest_size=7).digest())
