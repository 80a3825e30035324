"""This module decides which spellings are one company, in a way that the order of rows and files cannot change.

Names are *namesakes* if they differ only in case, punctuation and legal form. Among namesakes, a form is *completed* by
a longer one: no form by `Ltd`, and `Co` by `Co Ltd`. A *family* is a complete form with all the forms that only it
completes, and it is one company. So `Acme` and `Acme Ltd` are one; but beside `Acme PLC` too, `Acme` could be either,
and is a family by itself.

The families are worked out from all the names of the load and of the graph together. A new company takes one of the
load's names, so storing it adds no form, and changes no family. That is why a second load, or a rerun after only some
companies were stored, links every name as the first did.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from supplygraph.domain.names import fold
from supplygraph.matching.spelling import Spelling, completes, spelling, undotted

Forms = frozenset[str]


class Usage(NamedTuple):
    """This says how a load uses a name. Of a new company's spellings, the one with the greatest usage names it."""

    without_id: bool = False
    in_company_table: bool = False
    rows: int = 0


class LinkedName(NamedTuple):
    id: str | None
    """This is the company that a name means, or None if there is none yet."""
    name: str
    """If there is none, it is to be made under this name."""


class Spellings:
    def __init__(self, usage: Mapping[str, Usage], holder: Callable[[str], str]) -> None:
        """`usage` has every name of the load. `holder` gives the company that a merged one is now part of."""
        self._usage, self._holder = usage, holder
        self._unindexed: list[tuple[str, str]] = []
        self._folded: dict[str, set[str]] = defaultdict(set)
        self._companies: dict[str, dict[Forms, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._spelling_of: dict[str, Spelling] = {}
        self._typed: dict[str, dict[Forms, str]] = defaultdict(dict)
        """This has the load's best name for each key and form."""

    def add(self, id_: str, name: str) -> None:
        """Note a company's name or alias. It is indexed only when needed, as many files use ids or exact names."""
        self._unindexed.append((id_, name))

    def link(self, typed: str, *, has_id: bool = False) -> LinkedName:
        """Find the company that a name means, given that no company has exactly this name.

        A name with an id of its own makes its own company, and so follows no other name of the load.
        """
        self._index()
        if len(same := self._distinct(self._folded.get(fold(typed), ()))) == 1:
            return LinkedName(same[0], typed)
        parsed = self._spelling(typed)
        if not parsed.key:
            return LinkedName(None, typed)
        namesakes = {parsed.forms: typed} | self._typed[parsed.key]
        return self._link_form(parsed.forms, namesakes, self._companies[parsed.key], has_id=has_id)

    def _link_form(
        self, forms: Forms, typed: dict[Forms, str], stored: Mapping[Forms, set[str]], *, has_id: bool = False
    ) -> LinkedName:
        """Link one form, given the load's names and the graph's companies that are its namesakes."""
        every = typed.keys() | stored.keys()
        head = _head(forms, every)
        family = [other for other in every if _head(other, every) == head]
        complete = _completions(forms, every)
        # Forms that conflict may yet all be names of one company, through its aliases or a merge.
        rival_forms = complete if len(complete) > 1 and stored.keys() >= set(complete) else []
        for candidates in ([forms], family, rival_forms):
            found = self._distinct({id_ for other in candidates for id_ in stored.get(other, ())})
            if len(found) == 1:
                return LinkedName(found[0], typed[forms])
        # The graph leaves it open, but the load's own names may not: a file with `Acme` and `Acme Ltd` means one.
        if not has_id and (typed_head := _head(forms, typed)) != forms:
            return self._link_form(typed_head, typed, stored)
        rivals = [forms] if any(other in stored for other in family) else family
        name = typed[max(rivals, key=lambda other: self._rank(typed[other], len(other)))]
        same = self._distinct(self._folded.get(fold(name), ()))
        return LinkedName(same[0] if len(same) == 1 else None, name)

    def _rank(self, name: str, form_length: int = 0) -> tuple[object, ...]:
        """Prefer a list's name to a ledger's, then the fullest form, the commonest spelling, and mixed case."""
        usage, mixed_case = self._usage.get(name, Usage()), name not in (name.upper(), name.lower())
        return usage.without_id, usage.in_company_table, form_length, usage.rows, mixed_case, -len(name), name

    def _spelling(self, name: str) -> Spelling:
        return self._spelling_of.get(undotted(name)) or spelling(name)

    def _distinct(self, ids: Collection[str]) -> list[str]:
        """Of companies that have been merged, the one that was kept stands for all."""
        in_order = sorted(ids, key=lambda id_: (self._holder(id_) == id_, id_))
        return list({self._holder(id_): id_ for id_ in in_order}.values())

    def _index(self) -> None:
        if not self._spelling_of:
            # Case and dots can change how a name is parsed (`SPA`, `S.p.A.`), so such names share one parse.
            for name in sorted(
                self._usage, key=lambda name: (bool(spelling(name).forms), self._rank(name)), reverse=True
            ):
                parsed = self._spelling_of.setdefault(undotted(name), spelling(name))
                self._typed[parsed.key].setdefault(parsed.forms, name)
        for id_, name in self._unindexed:
            parsed = self._spelling(name)
            self._folded[fold(name)].add(id_)
            self._companies[parsed.key][parsed.forms].add(id_)
        self._unindexed.clear()


def _completions(forms: Forms, every: Collection[Forms]) -> list[Forms]:
    """Return the forms that complete this one, and that nothing completes in turn."""
    longer = [other for other in every if completes(other, forms)]
    return [other for other in longer if not any(completes(longest, other) for longest in longer)]


def _head(forms: Forms, every: Collection[Forms]) -> Forms:
    """Return the form that stands for this one's family."""
    complete = _completions(forms, every)
    return complete[0] if len(complete) == 1 else forms
