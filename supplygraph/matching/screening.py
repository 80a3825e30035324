"""Finding a company's name on a watch list, under any spelling, word order, transliteration or abbreviation.

A name is reduced to its terms: its words in Latin letters, less the legal form, with usual short forms written out and
with letters that transliterations differ on made one. Rare terms weigh more than common ones.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import DamerauLevenshtein

from supplygraph.domain.names import words
from supplygraph.matching.spelling import spelling
from supplygraph.matching.variants import initials, other_names
from supplygraph.matching.vocabulary import OF_A_GROUP, SMALL_WORDS, vocabulary

_FORMS = re.compile(
    r"\b(?:(?:public|open|closed|private) )?joint stock (?:commercial )?(?:company|co)\b|\bjoint stock\b|"
    r"\b(?:limited liability|public limited) company\b|\b(?:federal )?state unitary enterprise\b|"
    r"\b(?:(?:otkryto|zakryto|publichno)y?e )?aktsionerno\w+ obs\w+|\bobs\w+ s ogranichenno\w+ otvetstvennost\w+|"
    r"\b(?:[opzc]?jsc|[opz]?ao|ooo|llc|ltd|limited|inc|incorporated|plc|gmbh|co|company|corp|corporation|fze|fzco?)\b"
)
_JOINT_STOCK = re.compile(r"joint.stock|\b(?:[opzc]?jsc|[opz]?ao|ooo)\b|aktsionerno", re.IGNORECASE)
_SHORT_FORMS = (
    "mfg=manufacturing intl=international natl=national grp=group hldg=holding hldgs=holding tech=technology "
    "technologies=technology ind=industry inds=industry industries=industry industrial=industry eng=engineering "
    "engrg=engineering dev=development elec=electric inst=institute univ=university svcs=service sys=system "
    "comm=communication telecom=telecommunication bk=bank bros=brothers chem=chemical constr=construction "
    "centre=center defence=defense sci=science"
)
_SHORT = dict(pair.split("=") for pair in _SHORT_FORMS.split())
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("shch|sch|tch", "sh"),
        ("kh", "h"),
        ("ph", "f"),
        ("x", "ks"),
        ("w", "v"),
        ("t[sz]", "z"),
        ("ck|q|c(?![hei])", "k"),
        ("ou|oo", "u"),
        ("[yj]|ee", "i"),
        ("ie", "e"),
        (r"(.)\1+", r"\1"),
    )
]
_DOUBLED = re.compile(r"(.)\1+")
_BETWEEN_INITIALS = re.compile(r"(?<=\b[a-z]) (?=[a-z]\b)")
_ACCOUNT_NUMBER = re.compile(r"^[A-Za-z]{0,3}-?\d{4,}\W+|\W+[A-Za-z]{0,3}-?\d{5,}\W*$")
_ALIKE, _OF_A_GROUP_WEIGHS, _ORDINARY_WEIGHS, _A_SLIP_WEIGHS = 0.8, 0.15, 0.6, 0.85
_RARE = 40
"""Every listed name that has so rare a term is compared. Of commoner terms, a name must share two."""


class Likeness(NamedTuple):
    entry: int
    name: str
    """This is the entry's name or alias that fits best."""
    score: float
    is_certain: bool
    reason: str


class _Name(NamedTuple):
    text: str
    words: dict[str, str]
    """This has the word behind each term, in the name's order."""
    forms: frozenset[str]
    has_form: bool
    joined: str
    """This is the sound of all its words run together, so that a space makes no difference."""


class ListIndex:
    def __init__(self, entries: Iterable[Sequence[str]]) -> None:
        """Each entry is its names. A `Likeness` gives it by its place."""
        self._names = [(place, name) for place, names in enumerate(entries) for name in _readings(names)]
        self._with: dict[str, set[int]] = defaultdict(set)
        self._joined: dict[str, list[int]] = defaultdict(list)
        self._initials: dict[str, list[int]] = defaultdict(list)
        for number, (_, name) in enumerate(self._names):
            self._joined[name.joined].append(number)
            for term in name.words:
                self._with[term].add(number)
            for short in initials(name.text):
                self._initials[short].append(number)
        self._entries = Counter({term: len({self._names[n][0] for n in found}) for term, found in self._with.items()})
        self._slips: dict[str, set[str]] = defaultdict(set)
        for term in self._with:
            for shorter in _less_a_letter(term):
                self._slips[shorter].add(term)

    def find(self, names: Sequence[str]) -> list[Likeness]:
        """Return each entry that one of a company's names may mean, the likeliest first."""
        best: dict[int, Likeness] = {}
        # A vendor list often has its own number before or after a name.
        bare = (_ACCOUNT_NUMBER.sub("", name) for name in names)
        found = (likeness for name in _readings([*names, *bare]) for likeness in self._compared(name))
        for likeness in sorted(found, key=lambda likeness: (not likeness.is_certain, -likeness.score, likeness.entry)):
            best.setdefault(likeness.entry, likeness)
        return list(best.values())

    def _compared(self, name: _Name) -> Iterator[Likeness]:
        near = {term: self._near(term, word) for term, word in name.words.items()}
        sharing = sorted(
            (
                set[int]().union(*(self._with[t] for t in near[term]))
                for term, word in name.words.items()
                if word not in OF_A_GROUP
            ),
            key=len,
        )
        sharing = list(filter(None, sharing))
        candidates = set[int]().union(*(found for found in sharing[:3] if len(found) <= _RARE or _is_bare(name)))
        # A name with a rare term that no list has resembles no listed name through its commoner terms alone.
        if len(sharing) > 1 and (len(sharing) > 3 or all(near.values())):
            candidates |= sharing[0] & sharing[1]
        for number in candidates.union(self._joined.get(name.joined, ()), self._joined.get(_leading(name), ())):
            entry, listed = self._names[number]
            if judged := self._judge(name, listed, near):
                yield Likeness(entry, listed.text, *judged)
        letters = "".join(name.words.values())
        if len(letters) > 3 and not vocabulary().is_ordinary(letters) and letters.upper() in name.text.replace(".", ""):
            for entry, listed in (self._names[number] for number in self._initials.get(letters, ())):
                yield Likeness(entry, listed.text, 0.5, False, "its name is the initials of the listed one")

    def _near(self, term: str, word: str) -> set[str]:
        """Return the list's terms that are this one, or a letter away from it. An ordinary word is no misprint."""
        slips = () if word in vocabulary().common else (t for s in _less_a_letter(term) for t in self._slips.get(s, ()))
        near = {other for other in slips if other[0] == term[0] and DamerauLevenshtein.distance(term, other) <= 1}
        return near | {term} if term in self._with else near

    def _judge(self, name: _Name, listed: _Name, near: dict[str, set[str]]) -> tuple[float, bool, str] | None:
        """Return a score, whether the two are certainly one name, and the reason; or None if they are not alike."""
        if name.words.keys() == listed.words.keys() or name.joined == listed.joined:
            return _the_same(name, listed)
        pairs = {
            term: other for term in name.words for other in sorted(near[term] & listed.words.keys(), key=term.__eq__)
        }
        ours, theirs = (sum(self._weight(*item) for item in side.words.items()) for side in (name, listed))
        shared = sum(self._weight(b, listed.words[b]) * (1 if a == b else _A_SLIP_WEIGHS) for a, b in pairs.items())
        score = round(min(2 * shared / (ours + theirs), 0.99), 2)
        extra = [word for term, word in name.words.items() if term not in pairs and word not in OF_A_GROUP]
        missing = [word for term, word in listed.words.items() if term not in pairs.values() and word not in OF_A_GROUP]
        is_telling = any(
            vocabulary().is_coined(name.words[a]) and _is_one_word(name.words[a], listed.words[b])
            for a, b in pairs.items()
        )
        slips = [a for a, b in pairs.items() if a != b]
        if not extra and not missing and (is_telling or len(pairs) > (2 if min(map(len, slips), default=6) < 6 else 1)):
            return score, False, "the names differ by a letter" if slips else "the names differ by a word such as Group"
        if score >= _ALIKE and len(pairs) - len(slips) > 1 and (is_telling or not (extra and missing)):
            return score, False, "the names share their rarest words"
        leads = _leading(name) in pairs and _leading(listed) in pairs.values()
        # One listed company called Pegasus says nothing of all others that are. A whole listed family does.
        is_family = self._entries[_leading(listed)] > 2
        # A branch adds its country to the name, and a short form of the trade may stand before it.
        adds_little = "".join(extra) in vocabulary().regions or (len(extra) == 1 and len(extra[0]) < 3)
        is_short_for = _is_bare(name) and not slips and name.words.items() <= listed.words.items()
        if leads and (is_short_for or (is_telling and (not extra or (not missing and (is_family or adds_little))))):
            return score, False, "one name is part of the other, so it may be the same company or a relative"
        return None

    def _weight(self, term: str, word: str) -> float:
        rarity = math.log((len(self._names) + 1000) / (self._entries[term] + 1))
        return rarity * (
            _OF_A_GROUP_WEIGHS if word in OF_A_GROUP else _ORDINARY_WEIGHS if vocabulary().is_ordinary(word) else 1
        )


def _the_same(name: _Name, listed: _Name) -> tuple[float, bool, str] | None:
    """Equal terms make a certain hit, unless many companies could be called that."""
    known, main = vocabulary(), [word for word in name.words.values() if word not in OF_A_GROUP]
    is_literal = sorted(name.words.values()) == sorted(listed.words.values()) or "".join(main) == "".join(
        listed.words.values()
    )
    if not is_literal and len(name.joined) < 6:
        return None
    if name.forms and listed.forms and not name.forms & listed.forms:
        return 0.9, False, "the same name with another legal form"
    # A form that few countries have makes it unlikely that the two are namesakes on different continents.
    same_country = bool(_JOINT_STOCK.search(name.text)) and (
        bool(_JOINT_STOCK.search(listed.text)) or not listed.has_form
    )
    coined = [word for word in main if known.is_coined(word)]
    if len(main) > 1:
        is_distinct = len(name.words) > 2 or bool(coined) or same_country
    else:
        is_distinct = bool(coined) and (same_country or len(coined[0]) > 8)
    if not is_literal and (len(main) < 2 or not is_distinct):
        return 0.9, False, "the name sounds the same"
    if not is_distinct:
        return 0.9, False, "the same name, but one that other companies may have too"
    return 1.0, True, "the same name" if is_literal else "the same name, spelled otherwise"


def _is_one_word(a: str, b: str) -> bool:
    """Short words that only sound alike, or differ by a letter, are mostly different names."""
    return a == b or min(len(a), len(b)) > (5 if _sound(a) == _sound(b) else 7)


def _is_bare(name: _Name) -> bool:
    """Say whether a name is one unusual word with no legal form, as people call a well-known firm."""
    word, *others = name.words.values()
    return not others and not name.has_form and len(word) > 2 and not vocabulary().is_ordinary(word)


def _leading(name: _Name) -> str:
    """Return the first term that is no place, as many names begin with their town or its initials."""
    terms = [term for term, word in name.words.items() if word not in vocabulary().places]
    return next((term for term in terms if len(name.words[term]) > 2), next(iter(terms), ""))


def _readings(names: Iterable[str]) -> list[_Name]:
    every = dict.fromkeys(part for name in names for part in (name, *other_names(name)))
    return [name for name in map(_parsed, every) if name.words]


def _parsed(text: str) -> _Name:
    parsed = spelling(anyascii(text).replace("'", ""))
    kept = words(_FORMS.sub(" ", " ".join(parsed.words))) or parsed.words
    main = " ".join(word for word in kept if word not in SMALL_WORDS) or " ".join(kept)
    spelled = (_SHORT.get(word, word) for word in _BETWEEN_INITIALS.sub("", main).split())
    singular = (
        word.removesuffix("s") if len(word) > 4 and word[:-1] in vocabulary().common else word for word in spelled
    )
    # Lists give a Russian or Chinese form in many ways, so only forms that plainly belong to a country can differ.
    forms = parsed.forms - {"co", "corp", "ltd", "jsc", "pjsc", "ojsc", "oao", "pao", "zao", "ooo", "llc"}
    terms = {_sound(word): word for word in singular}
    return _Name(
        text,
        terms,
        forms,
        bool(parsed.forms) or len(kept) < len(parsed.words),
        _DOUBLED.sub(r"\1", "".join(term.rstrip("s") or term for term in terms)),
    )


@lru_cache(maxsize=2**17)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


def _less_a_letter(term: str) -> set[str]:
    return {term, *(term[:place] + term[place + 1 :] for place in range(len(term)))} if len(term) > 4 else set()
