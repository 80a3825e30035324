"""Small helpers for the sentences that users read."""

from collections.abc import Iterable


def some(items: Iterable[object], most: int = 5, between: str = ", ") -> str:
    """List the first few items, and say how many more there are."""
    texts = [str(item) for item in items]
    more = [f"and {len(texts) - most:,} more"] if len(texts) > most else []
    return between.join(texts[:most] + more)


def count(number: int, noun: str) -> str:
    """Put a number before a noun: `1 company`, `1,200 companies`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def when(condition: object, text: str) -> str:
    """Return the text if the condition holds, and otherwise nothing."""
    return text if condition else ""
