"""This module decides which company a row means. Nothing is linked by guess, and links are reported."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rapidfuzz.fuzz import ratio

from supplygraph.domain.names import fold
from supplygraph.domain.properties import ALIASES, LEI, listed
from supplygraph.domain.values import Company
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, Mention
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.resolve.mentions import MentionCounts
from supplygraph.loaders.resolve.spellings import Spellings
from supplygraph.matching.directory import Directory
from supplygraph.matching.likeness import look_alike
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some

_COMMA = re.compile(r",(?!\s*(?:inc|ltd|llc|co|corp|plc|l\.?p|s\.?a)\b)", re.IGNORECASE)
_MOST_LINKS, _MOST_LINKS_A_LINE = 30, 10


class NameLinker:
    def __init__(
        self,
        batch: Batch,
        existing: Mapping[str, Company],
        merged_into: Mapping[str, str],
        options: ReadOptions,
        remembered: Mapping[str, str],
    ) -> None:
        """`remembered` has the company that earlier loads took each spelling for.

        A spelling keeps its company even when a rival legal form turns up later. Otherwise rows that two files share
        would land on two edges, and count twice.
        """
        self._remembered = {} if options.exact_names else remembered
        self.directory, self.options = Directory(merged_into), options
        self.names = self.directory.names
        self._mentioned = MentionCounts(batch)
        self._spellings = Spellings(self._mentioned.usage, self.directory.holder)
        for company in existing.values():
            self._index(company.id, company.name, listed(company.properties.get(ALIASES)))
        self._leis = {str(c.properties[LEI]): c.id for c in existing.values() if LEI in c.properties}
        self._by_name_only = {c.id for c in existing.values() if c.id == c.name and not c.properties.get(ALIASES)}
        self._numbered_here = {options.id_prefix + cells.identifier(id_) for id_ in self._mentioned.names_of_ids}
        self._adopted_ids: dict[str, str | None] = {}
        self._links: dict[str, str] = {}
        self.unknown_names: dict[Mention, list[str]] = defaultdict(list)

    def add(self, id_: str, name: str, aliases: Sequence[str] = ()) -> None:
        if id_ not in self.names:
            (self._by_name_only if id_ == name else self._numbered_here).add(id_)
        self._index(id_, name or self.names.get(id_, id_), aliases)

    def add_lei(self, id_: str, values: Mapping[str, Any]) -> None:
        self._leis |= {str(value): id_ for name, value in values.items() if name.lower() == LEI}

    def _index(self, id_: str, name: str, aliases: Sequence[str]) -> None:
        for known_as in aliases if self.names.get(id_) == name else (name, *aliases):
            self._spellings.add(id_, known_as)
        self.directory.add(id_, name, aliases)

    def by_id(self, typed: str, name: str) -> str | None:
        """Find the company with this id, or else the one with this alias and a similar name."""
        id_ = self.options.id_prefix + typed
        for spelled in (id_, self.options.id_prefix + cells.identifier(typed), f"{id_}.0"):
            if spelled in self.names:
                return spelled
        aliased = [other for other in self.directory.called(id_) if not name or look_alike(name, self.names[other])]
        return aliased[0] if len(aliased) == 1 and (self.names[aliased[0]] != id_ or not name) else None

    def by_name(self, typed: str, place: str) -> str | None:
        typed = typed if self.directory.called(typed) else cells.one_line(typed)
        before = self._remembered.get(fold(typed), "")
        if before in self.names and not any(self.names[id_] == typed for id_ in self.directory.called(typed)):
            return self.linked(typed, before)
        if len(exact := self.directory.called(typed)) > 1:
            raise InputError(
                f"{place}: {typed!r} is the name of several companies. Give its id: {some(sorted(exact))}."
            )
        return next(iter(exact), None) or self._spelled(typed)

    def without_an_id(self, name: str) -> str | None:
        """Find a company known only by its name, for a row that brings an id. Different ids never link."""
        if not self._by_name_only or not name or self._mentioned.has_several_ids(name):
            return None
        found = self.directory.find(name, exact=True)
        if not found and not self.options.exact_names:
            found = set(filter(None, [self._spellings.link(name, has_id=True).id]))
        if len(found) != 1 or (id_ := min(found)) not in self._by_name_only:
            return None
        self._by_name_only.remove(id_)
        return self.linked(name, id_)

    def of(self, mention: Mention, place: str) -> str | None:
        """Find the company at one end of a relationship."""
        if mention.fixed and mention.typed in self.names:
            return mention.typed
        if found := self.by_id(mention.typed, mention.name):
            return found
        if mention.typed in self._leis:
            return self._leis[mention.typed]
        if not mention.name:
            return self.by_name(mention.typed, place)
        # This may be another system's id beside the very name of a company. Two ids in one load are two companies.
        name = self._mentioned.name_of(mention.typed)
        exact = self.directory.called(name) - self._numbered_here
        if len(exact) == 1:
            self._links[f"{name} (id {mention.typed})"] = min(exact)
            return min(exact)
        return self._adopted(mention.typed, name)

    def between_commas(self, typed: str, place: str) -> list[str]:
        """Find the companies in a list such as `Acme, Bolt`, but only if every piece names one."""
        pieces = [Mention(piece.strip()) for piece in _COMMA.split(typed) if piece.strip()]
        exact = self.options.exact_names
        if len(pieces) < 2 or not all(
            self.by_id(p.typed, "") or self.directory.find(p.typed, exact=exact) for p in pieces
        ):
            return []
        found = [self.of(piece, place) for piece in pieces]
        return list(filter(None, found)) if all(found) else []

    def new_name(self, typed: str) -> str:
        """Return the name for a new company: the best of the load's spellings of it, whichever row comes first."""
        typed = cells.one_line(typed)
        return typed if self.options.exact_names else self._spellings.link(typed).name

    def new_company(self, mention: Mention) -> tuple[str, str]:
        """Return the id and the name for the company of a mention that means none yet."""
        prefix = self.options.id_prefix
        if mention.name:
            return prefix + cells.identifier(cells.one_line(mention.typed)), self._mentioned.name_of(mention.typed)
        name = cells.identifier(self.new_name(mention.typed))
        is_an_id = " " not in name and any(map(str.isdigit, name)) and not mention.fixed
        return (prefix + name, prefix + name) if is_an_id else (name, name)

    @property
    def spellings(self) -> dict[str, str]:
        """Return the company of each spelling that was linked, for later loads to remember."""
        return {fold(typed): id_ for typed, id_ in self._links.items() if fold(typed) != fold(self.names[id_])}

    def links(self) -> Iterator[str]:
        """Report the links, the least obvious first."""
        differing = (link for link in self._links.items() if link[0].strip() != self.names[link[1]])
        links = sorted(differing, key=lambda link: ratio(fold(link[0]), fold(self.names[link[1]])))
        shown = [f"{typed!r} as {self.names[id_]}" for typed, id_ in links[:_MOST_LINKS]]
        for start in range(0, len(shown), _MOST_LINKS_A_LINE):
            first = f"Matched {count(len(links), 'name')} by spelling ({spell('exact_names')} would not)"
            yield f"{'Also' if start else first}: {'; '.join(shown[start : start + _MOST_LINKS_A_LINE]).rstrip('.')}."
        if len(links) > len(shown):
            yield f"The other {len(links) - len(shown):,} differ less. `match` lists what each name in a file means."

    def unknown(self) -> InputError:
        first = list(self.unknown_names.items())[:10]
        lines = [f"Nothing was loaded, because of {count(len(self.unknown_names), 'unknown company')}:"]
        for (mention, places), nearest in zip(
            first, self.directory.nearest([m.name or m.typed for m, _ in first]), strict=True
        ):
            hint = f" (nearest: {'; '.join(alike.name for alike in nearest)})" if nearest else ""
            lines.append(f"  {some(places, 3, '; ')}: {described(mention)}{hint}")
        lines += [f"  and {len(self.unknown_names) - 10:,} more"] if len(self.unknown_names) > 10 else []
        lines.append(
            f"Correct the names, check them with `match FILE`, load those companies too, or choose "
            f"{spell('unknown', 'skip')} or {spell('unknown', 'create')}."
        )
        if any(mention.name for mention in self.unknown_names):
            either = f"{spell('from_column')} or {spell('to_column')}"
            lines.append(f"To go by the names and not the ids, give their column with {either}.")
        return InputError("\n".join(lines))

    def _adopted(self, id_: str, name: str) -> str | None:
        """Do as `without_an_id`, but give the same answer each time that an id is asked about."""
        if not self._adopted_ids.get(id_):
            self._adopted_ids[id_] = self.without_an_id(name)
        return self._adopted_ids[id_]

    def _spelled(self, typed: str) -> str | None:
        if self.options.exact_names:
            return None
        id_, name = self._spellings.link(typed)
        id_ = id_ or self.by_id(name, "")
        return self.linked(typed, id_) if id_ else None

    def linked(self, typed: str, id_: str) -> str:
        """Note that a name means this company, for the report."""
        if typed != self.names[id_]:
            self._links[typed] = id_
        return id_


def described(mention: Mention) -> str:
    return f"{mention.name[:100]!r} (id {mention.typed[:100]})" if mention.name else repr(mention.typed[:100])
