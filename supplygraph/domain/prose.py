"""Descriptions as sentences, and as the stems of their words."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from supplygraph.domain.names import words

# A stop after an initial or a short form ends no sentence, unless a word that opens one follows.
_STOP = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"“(])|\s*\n\s*")
_SHORT_FORM = re.compile(r"(\b[A-Z]|\b(Co|Corp|Inc|Ltd|Bhd|Pte|Pty|Pvt|Sdn|Tbk|Bros|St|Dr|Mr|Mrs|No|Mfg)|\.[a-z])\.$")
_OPENER = re.compile(r"(It|Its|The|We|Our|They|This|In addition|Further|Additionally|As of)\b")
FILLERS = frozenset(
    words(
        "a also an and are as at be by for from has have in including into is it its of offers on or other our "
        "provides such that the their through to under used various was we well which who with company inc ltd "
        "corporation limited together subsidiaries engages primarily except"
    )
)


def sentences(text: str) -> list[str]:
    """Split a text into sentences, each an exact substring of it."""
    found, start = [], 0
    for stop in _STOP.finditer(text):
        before = text[max(start, stop.start() - 8) : stop.start()]
        if "\n" in stop[0] or not _SHORT_FORM.search(before) or _OPENER.match(text, stop.end()):
            found.append(text[start : stop.start()])
            start = stop.end()
    return [sentence for sentence in (*found, text[start:]) if sentence.strip()]


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in FILLERS]


@lru_cache(maxsize=2**17)
def stem(word: str) -> str:
    """Return the Snowball stem. A `Stemmer` cannot be shared by threads, and is cheap to make."""
    return str(Stemmer("english", 0).stemWord(word))
