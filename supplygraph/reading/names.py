"""Finding the names of companies in a passage, and the graph's company that each one means."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale

from supplygraph.domain.names import words
from supplygraph.matching.spelling import spelling

LEGAL_FORM = (
    r"(?:Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|LLC|L\.?L\.?P|L\.?P|plc|PLC|[SN]\.?[AV]|AG|SE|GmbH)"
)
_WORD = r"(?:[A-Z]\.(?=[ A-Z,])|(?:[A-ZÀ-ÖØ-Þ]|\d+[A-Z]|[a-z][A-Z])[\w&\u2019'+-]*(?:\.com|\.(?<=Co\.)|\.(?<=St\.))?)"
_LAST_STOP = r"(?:(?:(?<=Inc)|(?<=Corp)|(?<=Ltd))\.)?"
CAPITALISED = re.compile(rf"(?<![\w-]){_WORD}(?:(?: ?| & | de | of ){_WORD})*(?:,? {LEGAL_FORM}\b\.?)*{_LAST_STOP}")
_DEFINED = re.compile(
    r"\s*(?:\((?:[a-z ,]{0,60})[\"\u201c]?([A-Z][\w&. -]{1,25}?)[,.]?[\"\u201d]?\)|,? or ([A-Z][\w&-]{1,15})[,.;])"
)
_OF_ANY_NAME = {"group", "holding", "holdings", "companies", "the", "com"}
_DESCRIPTIVE = frozenset(
    words(
        "technologies technology systems international industries electronics electric motor motors communications "
        "platforms pharmaceuticals pharmaceutical laboratories stores wholesale enterprises brands worldwide global "
        "networks solutions services semiconductor energy petroleum health healthcare usa us america americas north "
        "aerospace software foods scientific products resources partners financial airlines"
    )
)
_STATES = (
    "alabama,alaska,arizona,arkansas,california,colorado,connecticut,delaware,florida,hawaii,idaho,illinois,indiana,"
    "iowa,kansas,kentucky,louisiana,maine,maryland,massachusetts,michigan,minnesota,mississippi,missouri,montana,"
    "nebraska,nevada,new hampshire,new jersey,new mexico,new york,north carolina,north dakota,ohio,oklahoma,oregon,"
    "pennsylvania,rhode island,south carolina,south dakota,tennessee,texas,utah,vermont,virginia,washington,"
    "us,u s,uk,u k,eu,west virginia,wisconsin,wyoming,korea,america,asia pacific,middle east,pacific,atlantic"
)
SURE, LIKELY, DOUBTFUL, UNLIKELY = 1.0, 0.95, 0.82, 0.45
"""These say how certain it is that some words mean the company that they were taken for."""
Relatedness = Callable[[str], float | None]
"""A function that says how close a company is to the author in trade and place, from about 0 to 1, if it can tell."""
_CLOSELY_RELATED, _RELATED, _UNRELATED = 0.4, 0.25, 0.12
_ACRONYM, _DISTINCTIVE, _MANY_USES = 3, 8, 12
"""A name of up to three letters is often an acronym of something else, and a word of eight is seldom a coincidence."""


class Name(NamedTuple):
    """Capitalised words that may name a company."""

    start: int
    end: int
    text: str
    id: str | None
    certainty: float
    has_form: bool
    """This says whether it has a legal form, such as Inc., here or elsewhere in the document."""


class CompanyIndex:
    """The graph's companies by name: in full, and without words such as Technologies that prose leaves off."""

    def __init__(self, names: Iterable[tuple[str, Sequence[str]]]) -> None:
        """`names` has each company's id, with its name and then its aliases."""
        self.full: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
        self.short: dict[str, list[str]] = defaultdict(list)
        self.by_first_word: dict[str, list[str]] = defaultdict(list)
        self.initials: set[str] = set()
        """These ids, such as IBM, are the initials of their company's name."""
        for id_, known_as in names:
            for name in known_as:
                core = core_words(name)
                self.full["".join(core)][id_] = spelling(name).forms
                self.by_first_word["".join(core[:1])].append(id_)
                if (short := shortened(core)) != core:
                    self.short["".join(short)].append(id_)
                if "".join(word[0] for word in core if word != "and").startswith(id_.lower()) and len(id_) > 1:
                    self.initials.add(id_)


class NameFinder:
    """Finds names in the passages of one document, knowing its abbreviations and the words that it uses otherwise."""

    def __init__(self, index: CompanyIndex, text: str, relatedness: Relatedness) -> None:
        self._index, self._relatedness, text = index, relatedness, " ".join(text.split())
        self._ordinary = set(re.findall(r"(?<![\w./@-])[a-z]{2,}\b(?!\.\w)", text))
        # An acronym that is used again and again, and never with a legal form, is a term of the trade.
        self._terms = {word for word, uses in Counter(re.findall(r"\b[A-Z]{2,4}\b", text)).items() if uses > _MANY_USES}
        self._defined: dict[str, str] = {}
        self._known: dict[str, tuple[str | None, float, bool]] = {}
        self._with_form: dict[str, str] = {}
        for place in re.finditer(rf" {LEGAL_FORM}\b|\([^()\n]{{2,70}}\)|, or [A-Z]", text):
            start = max(0, place.start() - 90)
            self._learn(text[start : place.end() + 90], is_cut=start > 0)

    def names(self, text: str) -> list[Name]:
        found: list[Name] = []
        for run in CAPITALISED.finditer(text):
            # "Johnson and Johnson" is one name, and "Ford and Toyota" two.
            if found and text[found[-1].end : run.start()] == " and ":
                joined = self._name(found[-1].start, text[found[-1].start : run.end()])
                if joined.id and self.listed(joined.text):
                    found[-1] = joined
                    continue
            found += self._in_run(run.start(), run[0])
        return found

    def listed(self, name: str) -> str | None:
        """Return the company that has this whole name. A list also names subsidiaries, which are not their parents."""
        forms, namesakes = spelling(name).forms, self._index.full.get("".join(core_words(name)), {})
        if agreeing := [id_ for id_, has in namesakes.items() if forms & has]:
            return self._likeliest(agreeing)
        id_ = self._likeliest([id_ for id_, has in namesakes.items() if not forms or not has])
        related = self._relatedness(id_) if id_ and len(core_words(name)) == 1 else None
        return id_ if related is None or related >= _UNRELATED else None

    def _learn(self, text: str, *, is_cut: bool) -> None:
        """Note the legal forms and the abbreviations in a stretch of text. A cut one may begin inside a name."""
        for run in (run for run in CAPITALISED.finditer(text) if run.start() or not is_cut):
            if spelling(run[0]).forms and (core := core_words(run[0])):
                for key in {"".join(core), "".join(shortened(core))}:
                    self._with_form.setdefault(key, run[0])
            defined = _DEFINED.match(text, run.end())
            if defined and _abbreviates(short := defined[1] or defined[2], run[0]):
                self._defined.setdefault(short, run[0])
        for short in re.findall(r"[a-z] \((?:the )?[\"\u201c]?([A-Z]{2,6})s?[\"\u201d]?\)", text):
            self._defined.setdefault(short, "")  # it stands for a thing, as in "original equipment makers (OEMs)"

    def _in_run(self, start: int, text: str) -> Iterator[Name]:
        """A sentence's first word is capitalised too, so "Both Intel" is tried without it."""
        first, _, rest = text.partition(" ")
        name = self._name(start, text)
        if not name.id and rest and first.lower() in self._ordinary and (start == 0 or first == "The"):
            name = self._name(start + len(first) + 1, rest)
        if name.id or name.start or " " in name.text or name.text.lower() not in self._ordinary:
            yield name

    def _name(self, start: int, written: str) -> Name:
        bare = re.sub(r"['\u2019]s?$", "", written)
        if bare != written and "".join(core_words(written)) in self._index.full and len(bare) > 3:
            bare = written  # as in Lowe's
        if bare not in self._known:
            self._known[bare] = self._company(bare)
        return Name(start, start + len(bare), bare, *self._known[bare])

    def _company(self, written: str) -> tuple[str | None, float, bool]:
        text = self._defined.get(written, written)
        if " ".join(words(text)) in _places():
            return None, 0, False
        if not spelling(text).forms:
            text = self._with_form.get("".join(core_words(text)), text)
        if text in self._terms:
            return None, 0, False
        core, forms = core_words(text), spelling(text).forms
        key = "".join(core)
        is_place = " ".join(core) in _places() or key in _DESCRIPTIVE
        if len(key) < 2 or (not forms and (is_place or (len(key) <= _ACRONYM and not text.isupper()))):
            return None, 0, False
        if forms and (agreeing := [id_ for id_, has in self._index.full.get(key, {}).items() if forms & has]):
            return self._likeliest(agreeing), SURE, True
        ids, is_whole = self._candidates(text, core)
        if not (id_ := self._likeliest(ids)):
            return None, 0, bool(forms)
        # A single word may be anything, and many a company is called by one. Being related to the author decides.
        is_ordinary, related = all(word in self._ordinary for word in core), self._relatedness(id_)
        is_plain = is_whole and (len(core) > 1 or len(key) >= _DISTINCTIVE) and not is_ordinary
        is_related = (related or 0) >= (_CLOSELY_RELATED if len(key) <= _ACRONYM or not is_whole else _RELATED)
        # A company with no description, such as a ledger's supplier, is judged by its name alone.
        if is_plain or is_related or (related is None and is_whole and len(key) > _ACRONYM):
            return id_, DOUBTFUL if is_ordinary and not forms else LIKELY, bool(forms)
        is_weak = len(key) <= _ACRONYM or not is_whole or bool(forms)
        return (
            id_,
            UNLIKELY if related is not None and related < (_RELATED if is_weak else _UNRELATED) else DOUBTFUL,
            bool(forms),
        )

    def _candidates(self, text: str, core: tuple[str, ...]) -> tuple[list[str], bool]:
        """Return the companies that some words may mean, and whether all the words were needed for that."""
        index, key = self._index, "".join(core)
        if text in index.initials:
            return [text], True
        # Prose that says "Ford" means Ford Motor as readily as a company that is called just that.
        if ids := [*index.full.get(key, ()), *index.short.get(key, ())]:
            return ids, True
        # "Verizon Wireless" is part of Verizon.
        for start in (shortened(core), core[:1]):
            if (
                len(key := "".join(start)) > 4
                and not all(word in self._ordinary for word in start)
                and key not in _places()
            ):
                rest_is_plain = all(word in self._ordinary or word in _DESCRIPTIVE for word in core[len(start) :])
                if (
                    rest_is_plain
                    and " ".join(core[:2]) not in _places()
                    and (ids := [*index.full.get(key, ()), *index.short.get(key, ())])
                ):
                    return ids, False
        return [], False

    def _likeliest(self, ids: Sequence[str]) -> str | None:
        """Of namesakes, take the one that is closest to the author. If none can be told to be, take none."""
        if len(set(ids)) <= 1:
            return next(iter(ids), None)
        ranked = sorted((related, id_) for id_ in ids if (related := self._relatedness(id_)) is not None)
        return ranked[-1][1] if ranked else None


@lru_cache(maxsize=2**17)
def core_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in spelling(name).words if word not in _OF_ANY_NAME)


def says_nothing(name: str) -> bool:
    """Say whether some words could end any company's name, as the second line of a wrapped one does."""
    endings = ("co", "ltd", "inc", "corp", "industry", "manufacturing", "precision")
    return all(word in _DESCRIPTIVE or word in endings for word in core_words(name))


def shortened(core: tuple[str, ...]) -> tuple[str, ...]:
    while len(core) > 1 and core[-1] in _DESCRIPTIVE:
        core = core[:-1]
    return core


def _abbreviates(short: str, name: str) -> bool:
    """Say whether the letters of a short form occur in a name in order, beginning with its first."""
    letters, whole = "".join(words(short)), "".join(words(name.removeprefix("The ")))
    remaining = iter(whole)
    return letters[:1] == whole[:1] and letters != whole and all(letter in remaining for letter in letters)


@cache
def _places() -> frozenset[str]:
    territories = (" ".join(words(name)) for name in Locale("en").territories.values())
    return frozenset({*territories, *_STATES.split(",")})
