"""A claim that `merge` or `unmerge` moved to another company keeps its past, so that the move is no news."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from supplygraph.analysis.history import ABSENT, FALSE, INFERRED, TRUE, Claims, ClaimStatus
from supplygraph.domain.relations import Claim, claim
from supplygraph.matching.likeness import look_alike

Pasts = dict[Claim, list[ClaimStatus]]
"""This has each changed claim's status before each of its changes, the oldest first."""


def across_merges(pasts: Pasts, now: Claims, merged_into: Mapping[str, str]) -> Pasts:
    """Hand the pasts of merged companies' claims to the claims that they have become."""
    kept, moved = dict(pasts), defaultdict(list)
    for key in pasts:
        relation, company, target = key
        if company in merged_into or target in merged_into:
            became = claim(relation, merged_into.get(company, company), merged_into.get(target, target))
            moved[became].append(kept.pop(key))
    changed = [key for key in moved if key in kept]
    for key, present in zip(changed, now.statuses(changed), strict=True):
        if present.status != ABSENT:
            kept[key] = _least_surprising([kept[key], *moved[key]], present)
    return kept


def across_unmerges(pasts: Pasts, now: Claims, earlier: Iterable[Claims], name_of: Mapping[str, str]) -> Pasts:
    """Give the claims of companies that have come back the status that they had. `earlier` steps are latest first.

    An unmerge leaves no record, so it is told by its traces. A company that had no claim at the start now has some,
    and either it had them before it vanished, or a company with a similar name has just lost them.
    """
    present = dict(zip(pasts, now.statuses(list(pasts)), strict=True))
    if not (arrivals := _arrivals(pasts, present, now)):
        return pasts
    found, waiting = dict(pasts), set(arrivals)
    lost = defaultdict(list)
    for key, past in pasts.items():
        if present[key].status not in (TRUE, FALSE) and past[0].status in (TRUE, FALSE):
            for end in key[1:]:
                lost[_without(key, end), past[0].status].append((end, past))
    for key in pasts:
        for end in arrivals.intersection(key[1:]):
            for holder, past in lost.get((_without(key, end), present[key].status), ()):
                if look_alike(name_of[holder], name_of[end]):
                    found[key] = past
    for step in earlier:
        if vanished := waiting.intersection(step.ids):
            for key, status in step.touching(vanished).items():
                if key in found:
                    found[key] = _least_surprising([found[key], [status]], present[key], foresight=False)
            if not (waiting := waiting - vanished):
                break
    return found


def _arrivals(pasts: Pasts, present: Mapping[Claim, ClaimStatus], now: Claims) -> set[str]:
    """Return the companies that have gained a known claim, and had no claim of any kind at the start."""
    gained = {end for key in pasts if present[key].status in (TRUE, FALSE) for end in key[1:]}
    gained -= {end for key, past in pasts.items() if past[0].status != ABSENT for end in key[1:]}
    return gained - {end for key, _ in now.touching(gained).items() if key not in pasts for end in key[1:]}


def _without(key: Claim, end: str) -> Claim:
    relation, company, target = key
    return claim(relation, *("" if id_ == end else id_ for id_ in (company, target)))


def _least_surprising(
    pasts: list[list[ClaimStatus]], present: ClaimStatus, *, foresight: bool = True
) -> list[ClaimStatus]:
    """Prefer a past that began as the claim now stands, then with `foresight` one that inferred it, then the first."""

    def rank(past: list[ClaimStatus]) -> tuple[bool, bool]:
        began = past[0].status
        unchanged = began == present.status or bool(began & INFERRED and present.status & INFERRED)
        return unchanged, foresight and any(earlier.status & INFERRED for earlier in past)

    return max(pasts, key=rank)
