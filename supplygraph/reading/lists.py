"""Reading a document that is one list of companies, such as a published list of suppliers or of subsidiaries."""

import re
from collections.abc import Iterator, Sequence

from supplygraph.domain.documents import HEADING, LIST_ITEM, Finding
from supplygraph.matching.spelling import spelling
from supplygraph.reading.claims import Author
from supplygraph.reading.names import LEGAL_FORM, NameFinder, says_nothing

_FORM = rf"(?:{LEGAL_FORM}|Group|Holdings?|Sdn\.? Bhd|Pte|B\.V|K\.K|KG|KGaA|S\.p\.A|AB|Oy)"
_UP_TO_ITS_FORM = re.compile(rf"[^\W_][^,\t]{{0,80}}?,? {_FORM}\b\.?(?:(?:,| &)? {_FORM}\b\.?)*")
_MARKS = re.compile(r"^(?:[•·*\u2013-]|\d{1,4}[.)])\s+|(?:\s*\(\d{1,2}\))+$")
_WORDS_OF_A_HEADING = re.compile(
    r"\b(?:name|suppliers?|vendors?|customers?|competitors?|subsidiar\w+|list|exhibit|confidential|updated)\b|"
    r"^(?:page|total)\b(?: of|\W|\d)*$",
    re.IGNORECASE,
)
_OF_OTHER_TIMES = re.compile(r"(?:former|past|previous|potential|prospective|terminated)\b", re.IGNORECASE)
_CONFIDENCE, _MOST_WORDS = 0.95, 9


def listed(pages: Sequence[str], author: Author, relation: str, finder: NameFinder) -> list[Finding]:
    """Each line begins with a name, which may be followed by an address or other cells."""
    every = list(_current_lines(pages))
    # Where most lines have no address or figure, a line is a name even without a legal form.
    plain = sum(bool(re.search(r"\b\d+\b", _MARKS.sub("", line))) for line, _ in every) * 4 <= len(every)
    found: dict[str, Finding] = {}
    for line, page in every:
        name = _name(line, finder, plain=plain)
        if name and not says_nothing(name) and (id_ := finder.listed(name)) != author.id:
            finding = Finding(
                id_, name, relation, _CONFIDENCE, " ".join(line.split())[:600], page if len(pages) > 1 else None
            )
            found.setdefault(id_ or spelling(name).key, finding)
    return list(found.values())


def _current_lines(pages: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield each line with its page, but for headings and what stands under one such as "Former suppliers"."""
    is_current = True
    for page, text in enumerate(pages, 1):
        for marked in text.splitlines():
            line = marked.strip(f" \t{LIST_ITEM}{HEADING}")
            is_heading = HEADING in marked or (_WORDS_OF_A_HEADING.search(line) and not _UP_TO_ITS_FORM.match(line))
            if is_heading and len(line.split()) <= 4:
                is_current = not _OF_OTHER_TIMES.match(line)
            if line and is_current and HEADING not in marked:
                yield line, page


def _name(line: str, finder: NameFinder, *, plain: bool) -> str | None:
    cells = re.split(r"[\t|]", line)
    is_row, first = len(cells) > 1, next((cell for cell in cells if any(map(str.isalpha, cell))), "")
    cell = _MARKS.sub("", " ".join(first.split()))
    parts, with_form = cell.split(), _UP_TO_ITS_FORM.match(cell)
    if finder.listed(cell):
        return cell
    if not cell or (_WORDS_OF_A_HEADING.search(cell) and not with_form):
        return None
    if not with_form and finder.listed(before_comma := cell.partition(",")[0]):
        return before_comma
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
