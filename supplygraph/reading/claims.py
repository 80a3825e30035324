"""From a document's pages to what it claims of each company that it names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from supplygraph.domain.documents import Finding
from supplygraph.domain.names import words
from supplygraph.matching.spelling import spelling
from supplygraph.reading.cues import MAY_MATTER, read_by_cues
from supplygraph.reading.names import (
    DOUBTFUL,
    LIKELY,
    UNLIKELY,
    Name,
    NameFinder,
    core_words,
)
from supplygraph.reading.passages import Passage, passages
from supplygraph.reading.reader import READ_RELATIONS, NameInText, Reader
from supplygraph.support.errors import InputError

_BETWEEN_NAMES = re.compile(
    r"(?:\s*\([^()]{0,120}\)|['\u2019]s?)*(?:[,;/]|\s|\b(?:and|or|the|as well as|its|affiliates|subsidiaries)\b)*"
)
_ASIDE = re.compile(r"(?:\s*\([^()]{0,120}\))*")
_THE_AUTHOR = re.compile(r"\bthe (?:company|corporation|partnership|registrant|group)(['\u2019]s)?(?!\w)")
_BROKEN_WORD = re.compile(r"(?<=\bsup)- ?(?=pl)|(?<=\bcus)- ?(?=tom)|(?<=\bcom)- ?(?=pet)|(?<=[a-z])- (?!and |or )")
_LONGEST_PASSAGE, _LONGEST_QUOTE, _MANY_NAMES = 3000, 600, 4


class Author(NamedTuple):
    """The company that a document means by "we"."""

    id: str
    name: str


def findings(
    pages: Sequence[str],
    author: Author,
    finder: NameFinder,
    reader: Reader = read_by_cues,
) -> list[Finding]:
    """Return the best finding for each company and relation."""
    candidates = [
        candidate
        for passage in passages(pages)
        if len(passage.text) <= _LONGEST_PASSAGE
        if reader is not read_by_cues
        or MAY_MATTER.search(f"{passage.lead} {passage.text}".replace("- ", "").replace("-", ""))
        for candidate in names_in_text(passage, finder.names(passage.text), author)
    ]
    answers = list(reader([in_text for _, _, in_text in candidates]))
    if len(answers) != len(candidates) or any(
        a and (a[0] not in READ_RELATIONS or not 0 <= a[1] <= 1) for a in answers
    ):
        raise InputError("A reader must return for each name None, or one of its relations and a number from 0 to 1.")
    best: dict[tuple[str, str], Finding] = {}
    for (passage, name, _), answer in zip(candidates, answers, strict=True):
        # A namesake of the author, such as its regional arm, is most likely in its group and no outside partner.
        is_namesake = core_words(name.text)[:1] == core_words(author.name)[:1]
        if answer and not (is_namesake and answer[0] in ("customers", "suppliers")):
            # A subsidiary such as Astro Ltd. is seldom the company of the graph whose name only begins alike.
            is_other = answer[0] == "subsidiaries" and spelling(name.text).forms and finder.listed(name.text) != name.id
            id_ = None if is_other else name.id
            confidence = round(answer[1] * (name.certainty if id_ else LIKELY), 2)
            page = passage.page if len(pages) > 1 else None
            found = Finding(id_, name.text, answer[0], confidence, _quote(passage, name), page)
            if (key := (id_ or name.text, found.relation)) not in best or confidence > best[key].confidence:
                best[key] = found
    return list(best.values())


def names_in_text(passage: Passage, names: list[Name], author: Author) -> Iterator[tuple[Passage, Name, NameInText]]:
    """Yield the names that a reader should be asked about, each with the text on either side of its list."""
    text = passage.text
    others = [name for name in names if not _is_author(name, author)]
    for group in _lists(text, others):
        wanted = [name for name in group if name.id or name.has_form]
        if not wanted:
            continue
        aside = _ASIDE.match(text, group[-1].end)
        before = _masked(text, 0, group[0].start, names, author)
        after = _masked(text, aside.end() if aside else group[-1].end, len(text), names, author)
        beside_companies = sum(name.has_form or (bool(name.id) and name.certainty >= LIKELY) for name in group)
        for name in wanted:
            # A word such as Target is likelier to be a company's name among other companies' names.
            if name.id and name.certainty == DOUBTFUL and not name.has_form and not beside_companies:
                continue
            if name.certainty == UNLIKELY:
                if beside_companies < _MANY_NAMES or name.text[:4].isupper():
                    continue
                name = name._replace(certainty=(DOUBTFUL + UNLIKELY) / 2)
            yield passage, name, NameInText(author.name, name.text, text, name.start, passage.lead, before, after)


def _is_author(name: Name, author: Author) -> bool:
    """An author may call itself by a part of its name, as Fifth Third Bancorp does with "the Bancorp"."""
    is_part = not name.has_form and {*words(name.text)} <= {*words(author.name), "the", "company"}
    return name.id == author.id or is_part or name.text.lower() in ("we", "our", "partnership")


def _lists(text: str, names: list[Name]) -> Iterator[list[Name]]:
    """Group the names that only commas, "and" and asides keep apart. A name in an aside is in no list."""
    group: list[Name] = []
    for name in names:
        between = text[group[-1].end : name.start] if group else ""
        if group and (aside := _ASIDE.match(text, group[-1].end)) and aside.end() > name.start:
            continue
        if group and not _BETWEEN_NAMES.fullmatch(between):
            yield group
            group = []
        group.append(name)
    if group:
        yield group


def _masked(text: str, start: int, end: int, names: list[Name], author: Author) -> str:
    """Return a stretch of the text in lower case, with the author as "we" and other companies as `<name>`."""
    parts = []
    for name in (name for name in names if start <= name.start and name.end <= end and (name.id or name.has_form)):
        parts += [text[start : name.start], "the company" if name.id == author.id else "<name>"]
        start = name.end
    lower = "".join([*parts, text[start:end]]).lower().replace("u.s.", "us")
    lower = _BROKEN_WORD.sub("", lower)
    return _THE_AUTHOR.sub(lambda match: "our" if match[1] else "we", lower)


def _quote(passage: Passage, name: Name) -> str:
    """Return the passage, with what introduces it if that is near. Of a long one, return the part around the name."""
    text = passage.in_context if 0 < len(passage.in_context) <= _LONGEST_QUOTE else passage.text
    if len(text) <= _LONGEST_QUOTE:
        return text
    start = text.find(" ", name.end - _LONGEST_QUOTE) + 1 if name.end > _LONGEST_QUOTE else 0
    return text[start : max(name.end, text.rfind(" ", 0, start + _LONGEST_QUOTE))]
