"""Telling which company a document means by "we", from the file's name or else its first page."""

import re
from collections.abc import Mapping

from supplygraph.domain.documents import HEADING
from supplygraph.domain.names import words
from supplygraph.reading.names import SURE, CompanyIndex, NameFinder, core_words

_OPENING = 5000
_OF_ANY_FILE = re.compile(r"\d+|[kfq]|10k|20f|fy\d*|annual|report|ar|form|suppliers?|list|subsidiaries|customers|final")


def author_of(file_stem: str, text: str, index: CompanyIndex, names: Mapping[str, str]) -> str | None:
    """Return the company's id, or None if it cannot be told."""
    if file_stem in names:
        return file_stem
    parts = [word for word in words(file_stem) if not _OF_ANY_FILE.fullmatch(word)]
    if len(named := index.full.get("".join(core_words(" ".join(parts))), {})) == 1:
        return next(iter(named))
    # A part of the file's name counts only if the document names that company too.
    squeezed = "".join(words(text[: 20 * _OPENING]))
    candidates = [
        id_ for word in parts[:1] for id_ in (word.upper(), *index.by_first_word.get(word, ())) if id_ in names
    ]
    confirmed = [(len(key), id_) for id_ in candidates if (key := "".join(core_words(names[id_]))) and key in squeezed]
    if confirmed:
        return max(confirmed)[1]
    opening = text[:_OPENING]
    registrant = re.search(r"([^\n]+)\s*\(Exact name of", opening, re.IGNORECASE)
    finder = NameFinder(index, "", lambda _: None)
    if registrant:
        return finder.listed(registrant[1].strip())
    # A web page or a brochure begins with its author's name. A company that is named later may be anybody.
    for line in opening.strip().splitlines()[:3]:
        first = next(iter(finder.names(line.strip(f" \t{HEADING}"))), None)
        if first and first.id and first.start == 0 and (first.certainty == SURE or finder.listed(first.text)):
            return first.id
    return None
