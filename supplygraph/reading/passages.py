"""Cutting a document's pages into passages: sentences, items of lists and rows of tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from supplygraph.domain.documents import HEADING, LIST_ITEM
from supplygraph.domain.prose import sentences

_BULLET = re.compile(rf"[{LIST_ITEM}•·▪◦●■*\uf0b7\u2013\u2014-]\s*")
_PAGE_NUMBER = re.compile(r"(page )?[-\u2013 ]*([A-Z]-)?\d{1,4}( of \d+)?[-\u2013 ]*", re.IGNORECASE)
_ENDS_A_SENTENCE = re.compile(r"[.:;!?][\"\u201d\u2019)]?$")
_ENDS_IN_A_FIGURE = re.compile(r"\d\s*[%)]?\s+[$(]?\s*[\d,.]+\s*[%)]?$")
_INTRODUCES = re.compile(r":$|following table|table below|(?:shown|listed|set out) below|as follows")
_NAMES_A_LIST = re.compile(r"(?:\w+ ){0,3}(?:customers|clients|suppliers|vendors|competitors|tenants)", re.IGNORECASE)
_ENDS_TOO_SOON = (",", " and", " of", " the", " approximately", " for", " from", " to", " with", " include", " are")
_LONGEST_ROW, _LONGEST_HEADING, _MOST_ROWS, _SHORTEST_LINE = 200, 400, 150, 12


class Passage(NamedTuple):
    text: str
    """This is the document's own wording, with each run of white space as one space."""
    page: int
    lead: str = ""
    """For an item or a row, this is the sentence that introduces its list or table, and then any headings."""
    in_context: str = ""
    """For an item or a row, this is all the text from that sentence to its own end, if that is on one page."""


def passages(pages: Sequence[str]) -> Iterator[Passage]:
    lead, rows, context, lead_page = "", 0, "", 0
    for marked, starts in _paragraphs(pages):
        is_item, text, page = bool(_BULLET.match(marked)), marked.lstrip(f"{LIST_ITEM}{HEADING} "), starts[0][1]
        names_a_list = _NAMES_A_LIST.fullmatch(text)
        # A heading ends a list, and may begin one. At the top of a table, a plain line is rather a column's header.
        if marked.startswith(HEADING) or (names_a_list and (not lead or rows > 1)):
            lead = context = text if names_a_list else ""
            rows, lead_page = 0, page
            yield Passage(text, page)
            continue
        is_row = len(text) <= _LONGEST_ROW and len(re.findall(r"\b[a-z]{3,}\b", text)) <= 4 and not text.endswith(":")
        if lead and (is_item or is_row) and (rows := rows + 1) <= _MOST_ROWS:
            context = f"{context} {text}" if page == lead_page else ""
            yield Passage(_BULLET.sub("", marked, count=1) if is_item else text, page, lead, context)
            lead += f" {text}" if rows <= 3 and not is_item and len(lead) < _LONGEST_HEADING else ""
            continue
        offset, parts = 0, sentences(text)
        for sentence in parts:
            offset = text.find(sentence, offset)
            yield Passage(sentence, max(page for start, page in starts if start <= offset))
        last_parts = parts[-1:] if text.endswith(":") else parts[-2:]
        lead, rows = " ".join(last_parts) if _INTRODUCES.search(text) else "", 0
        context, lead_page = lead, starts[-1][1]


def lines(pages: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Yield each line with its page, without page numbers and running heads. A blank line is kept, as it parts text."""
    split = [[" ".join(line.split()) for line in page.splitlines()] for page in pages]
    edges = [{*filled[:2], *filled[-2:]} for filled in (list(filter(None, page)) for page in split)]
    seen = Counter(shape for edge in edges for shape in {re.sub(r"\d+", "", line) for line in edge})
    for number, (page, edge) in enumerate(zip(split, edges, strict=True), 1):
        kept = [
            line
            for line in page
            if len(pages) == 1
            or line not in edge
            or not (_PAGE_NUMBER.fullmatch(line) or seen[re.sub(r"\d+", "", line)] >= max(3, len(pages) / 3))
        ]
        yield from ((line, number) for line in "\n".join(kept).strip().split("\n"))


def _paragraphs(pages: Sequence[str]) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Join the lines that were only wrapped. Yield each paragraph with the offsets at which its pages begin."""
    text, starts, last, parted = "", list[tuple[int, int]](), "", False
    for line, page in lines(pages):
        if not line:
            parted = True
            continue
        if text and _runs_on(last, line, parted=parted):
            starts.append((len(text) + 1, page))
            text += f" {line}"
            line = f"{last} {line}" if len(line) < _SHORTEST_LINE else line  # a figure is often on a line of its own
        else:
            if text:
                yield text, starts
            text, starts = line, [(0, page)]
        last, parted = line, False
    if text:
        yield text, starts


def _runs_on(line: str, following: str, *, parted: bool) -> bool:
    """Say whether a line was broken in the middle of a sentence. `parted` says that a blank line comes between."""
    if HEADING in line + following or _BULLET.match(following) or _ENDS_IN_A_FIGURE.search(line) or "|" in line:
        return False
    small_words = len(re.findall(r"\b[a-z]+\b", line))
    if following[0].islower() or following[0] in ",(" or (following[0] in "%." and small_words):
        return not line.endswith(":")
    if line.endswith(_ENDS_TOO_SOON):
        return True
    return not parted and len(line) > 55 and small_words >= 3 and not _ENDS_A_SENTENCE.search(line)
