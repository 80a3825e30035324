"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable


def fold(text: str) -> str:
    """Text without case, accents or extra spaces."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.casefold().split())


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def nearest_names(typed: str, names: Iterable[str], count: int = 3) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(typed, list(names), scorer=fuzz.WRatio, processor=fold, limit=count, score_cutoff=50)
    return [name for name, _, _ in found]


def some(items: Iterable[object], most: int = 5, between: str = ", ") -> str:
    """The first few items for a message, and how many more there are."""
    texts = [str(item) for item in items]
    more = [f"and {len(texts) - most:,} more"] if len(texts) > most else []
    return between.join(texts[:most] + more)


def count(number: int, noun: str) -> str:
    """`1 company`, `1,200 companies`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"
