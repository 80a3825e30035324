"""Finding the hits of some lists among all companies, and applying what people have said of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from supplygraph.analysis.groups import Groups
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.properties import ALIASES, listed
from supplygraph.domain.values import Company
from supplygraph.domain.watch_lists import HitVerdict, WatchList
from supplygraph.matching.screening import Likeness, ListIndex
from supplygraph.operations.screen.result import CHECK, CLEARED, LISTED, MATCHED, OWNED, Hit
from supplygraph.reading.owners import owner_named
from supplygraph.support.context import progress
from supplygraph.support.hashing import stable_hash
from supplygraph.support.wording import some, when

_MOST_DOUBTFUL = 3
"""A large group has dozens of entries that resemble each of its members. The closest few say as much as all."""

Found = tuple[str, Hit]
"""The name of a watch list, and a hit on it."""


class Decisions:
    """What people have said of hits. A hit on which they differ is left to be checked."""

    def __init__(self, given: Iterable[HitVerdict], merged_into: Mapping[str, str] | None = None) -> None:
        """`given` has the oldest first. Verdicts on a merged company count for the one that it went into."""
        self._latest: dict[tuple[str, str], dict[tuple[str, str], HitVerdict]] = defaultdict(dict)
        for verdict in given:
            holder = (merged_into or {}).get(verdict.company, verdict.company)
            said = self._latest[holder, verdict.hit]
            # Only a word on the kept company replaces all of a person's own, so a merge never undoes a confirmation.
            for earlier in [key for key in said if key[0] == verdict.person and verdict.company == holder]:
                del said[earlier]
            said[verdict.person, verdict.company] = verdict

    def is_new(self, verdict: HitVerdict) -> bool:
        own = self._latest[verdict.company, verdict.hit].get((verdict.person, verdict.company))
        return own is None or (own.at < verdict.at and (own.holds, own.comment) != (verdict.holds, verdict.comment))

    def applied(self, hit: Hit) -> Hit:
        sided = [verdict for verdict in self._latest.get((hit.id, hit.key), {}).values() if verdict.holds is not None]
        if not sided:
            return hit
        sides = {verdict.holds for verdict in sided}
        said = "; ".join(
            f"{'confirmed' if v.holds else 'cleared'} by {v.by} on {v.at:%Y-%m-%d}{when(v.comment, f' ({v.comment})')}"
            + when(v.company != hit.id, f", for {v.company}, which was merged into it")
            for v in sided
        )
        status = CHECK if len(sides) > 1 else MATCHED if True in sides else CLEARED
        return replace(hit, status=status, reason=f"{hit.reason}; {said}")


class ListMatcher:
    """Compares names with some lists. It remembers its answers, as a graph's names seldom change between screenings."""

    def __init__(self, used: Sequence[WatchList]) -> None:
        self.entries = [(one.name, entry) for one in used for entry in one.entries]
        self._index = ListIndex(entry.names for _, entry in self.entries)
        self._found: dict[tuple[str, ...], list[Likeness]] = {}

    def find(self, *names: str) -> list[Likeness]:
        if names not in self._found:
            self._found[names] = self._index.find(names)
        return self._found[names]


def find_hits(every: Sequence[Company], matcher: ListMatcher, groups: Groups, decisions: Decisions) -> list[Found]:
    """Return the hits as the lists alone give them. `decisions` only say whose subsidiaries count as owned."""
    found = list[Found]()
    with progress("Screening", len(every), "companies") as advance:
        for company in every:
            found += _of_company(company, matcher, decisions) if not is_placeholder(company.name) else []
            advance(1)
    names = {company.id: company.name for company in every}
    return found + list(_owned(found, groups, names, decisions))


def _of_company(company: Company, matcher: ListMatcher, decisions: Decisions) -> list[Found]:
    def hit(alike: Likeness, basis: str, status: str, reason: str) -> Found:
        title, entry = matcher.entries[alike.entry]
        reason += when(alike.name != entry.names[0], f" (as {alike.name})")
        key = _key(basis, entry.key, entry.fingerprint)
        return title, Hit(
            company.id, company.name, entry.names[0], entry.lists, status, alike.score, basis, reason, key
        )

    alike = matcher.find(company.name, *listed(company.properties.get(ALIASES)))
    certain = [(one, matcher.entries[one.entry][1]) for one in alike if one.is_certain]
    # A listed subsidiary often has its parent's name as an alias, which adds nothing once the parent's entry is found.
    own_lists = {title for one, entry in certain if one.name == entry.names[0] for title in entry.lists.split("; ")}
    found = [
        hit(one, LISTED, MATCHED, one.reason)
        for one, entry in certain
        if one.name == entry.names[0] or not own_lists.issuperset(entry.lists.split("; "))
    ]
    if any(decisions.applied(sure).status == MATCHED for _, sure in found):
        return found
    found += [hit(one, LISTED, CHECK, one.reason) for one in alike if not one.is_certain][:_MOST_DOUBTFUL]
    if owner := owner_named(company):
        said = f"its description names a listed owner: “{owner.quote}”"
        found += [hit(one, OWNED, CHECK, said) for one in matcher.find(owner.name) if one.score >= 0.9][:1]
    return found


def _owned(found: Sequence[Found], groups: Groups, names: Mapping[str, str], decisions: Decisions) -> Iterator[Found]:
    """A company is `matched` if matched companies hold enough of it, and `check` if it takes doubtful ones too."""
    decided = [(title, decisions.applied(hit)) for title, hit in found]
    done = {hit.id for _, hit in decided if hit.status == MATCHED}
    for status, counted in ((MATCHED, {MATCHED}), (CHECK, {MATCHED, CHECK})):
        # Where a company has several hits, its surest is the last, and so stays.
        surest_last = sorted(decided, key=lambda pair: (pair[1].status == MATCHED, pair[1].score))
        roots = {hit.id: [(title, hit)] for title, hit in surest_last if hit.status in counted}
        for company, (stake, owners) in groups.held_by(roots.keys()).items():
            above = roots[company] = list(dict.fromkeys(root for owner in owners for root in roots[owner]))
            if company in done or company not in names:
                continue
            done.add(company)
            held = "owned" if stake is None else f"{stake * 100:.4g}% owned"
            reason = f"{held} by {some((names.get(owner, owner) for owner in owners), 3, ' and ')}"
            reason += when({hit.id for _, hit in above} != {*owners}, f", under {some(hit.name for _, hit in above)}")
            reason += when(stake is None, ", whose stake is not stated") + when(
                status == CHECK, ", which may be listed"
            )
            (title, first), key = above[0], _key(OWNED, *sorted(hit.key for _, hit in above))
            yield (
                title,
                replace(
                    first,
                    id=company,
                    name=names[company],
                    status=status,
                    basis=OWNED,
                    reason=reason,
                    key=key,
                    stake=stake,
                ),
            )


def _key(*parts: str) -> str:
    return f"h{stable_hash(repr(parts)):014x}"
