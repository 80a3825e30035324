"""Reading a document that is one list of companies, such as a published list of suppliers or of subsidiaries."""

import re
from collections.abc import Sequence

from supplygraph.domain.documents import Finding
from supplygraph.matching.spelling import spelling
from supplygraph.reading.claims import Author
from supplygraph.reading.names import LEGAL_FORM, NameFinder, says_nothing

_FORM = rf"(?:{LEGAL_FORM}|Group|Holdings?|Sdn\.? Bhd|Pte|B\.V|K\.K|KG|KGaA|S\.p\.A|AB|Oy)"
_UP_TO_ITS_FORM = re.compile(rf"[^\W_][^,\t]{{0,80}}?,? {_FORM}\b\.?(?:(?:,| &)? {_FORM}\b\.?)*")
_MARKS = re.compile(r"^(?:[•·*\u2013-]|\d{1,4}[.)])\s+|(?:\s*\(\d{1,2}\))+$")
_HEADING = re.compile(
    r"\b(?:name|suppliers?|vendors?|customers?|competitors?|subsidiar\w+|list|exhibit|page|total)\b", re.IGNORECASE
)
_CONFIDENCE, _MOST_WORDS = 0.95, 9


def listed(pages: Sequence[str], author: Author, relation: str, finder: NameFinder) -> list[Finding]:
    """Each line begins with a name, which may be followed by an address or other cells."""
    every = [(line.strip(), page) for page, text in enumerate(pages, 1) for line in text.splitlines() if line.strip()]
    # Where most lines have no address or figure, a line is a name even without a legal form.
    plain = sum(bool(re.search(r"\d", _MARKS.sub("", line))) for line, _ in every) * 4 < len(every)
    found: dict[str, Finding] = {}
    for line, page in every:
        if (
            (name := _name(line, finder, plain=plain))
            and not says_nothing(name)
            and (id_ := finder.listed(name)) != author.id
        ):
            quote = " ".join(line.split())[:600]
            found.setdefault(
                id_ or spelling(name).key,
                Finding(id_, name, relation, _CONFIDENCE, quote, page if len(pages) > 1 else None),
            )
    return list(found.values())


def _name(line: str, finder: NameFinder, *, plain: bool) -> str | None:
    cell, is_row, _ = line.partition("\t")
    cell = _MARKS.sub("", " ".join(cell.split()))
    parts = cell.split()
    with_form = _UP_TO_ITS_FORM.match(cell)
    if not any(map(str.isalpha, cell)) or (
        _HEADING.search(cell[: with_form.end() if with_form else None]) and not with_form
    ):
        return None
    is_prose = sum(word.islower() for word in parts) * 2 > len(parts)
    if (is_row or plain) and len(parts) <= _MOST_WORDS and not is_prose and not cell.endswith(":"):
        return with_form[0] if with_form and not is_row and "," in cell[with_form.end() :] else cell
    if with_form and not is_prose:
        return with_form[0]
    # A name with no legal form is recognised if the graph has it and an address follows.
    starts = (
        " ".join(parts[:size]) for size in range(min(len(parts) - 1, 5), 0, -1) if re.match(r"\d|No\.", parts[size])
    )
    return next((start for start in starts if finder.listed(start)), None)
