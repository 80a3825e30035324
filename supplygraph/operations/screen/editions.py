"""A list takes the place of the one of its name, which is right only if it is a later and whole edition of that."""

import logging

from supplygraph.domain.watch_lists import WatchList
from supplygraph.operations.screen.result import CLEARED, Hit
from supplygraph.support.context import current, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some

log = logging.getLogger(__name__)


def ask_if_another_list(given: list[WatchList], kept: list[WatchList]) -> None:
    """Ask for consent if a list lacks over half of the names and aliases of the one that it replaces."""
    earlier, shortfalls = {one.name: _names(one) for one in kept}, []
    for one in given:
        names = earlier.get(one.name, set())
        if len(gone := names - _names(one)) > len(names) / 2:
            files = " with ".join(one.files)
            shortfalls.append(f"{files} lacks {len(gone):,} of the {len(names):,} names on the list {one.name!r}.")
    if not shortfalls:
        return
    shortfall = " ".join(shortfalls)
    if not current().confirm(f"{shortfall} If it replaces the list, the hits on those names go."):
        raise InputError(
            f"{shortfall} Nothing was screened. Fetch a file that was cut short again, and give another list of your "
            f"own another file name. To replace the list, give {spell('yes', True)}."
        )
    log.warning("%s It takes that list's place.", shortfall)


def _names(one: WatchList) -> set[str]:
    return {name for entry in one.entries for name in entry.names}


def lost_hits(before: list[Hit], after: list[Hit]) -> dict[str, str]:
    """Return the names, by id, of the companies that had a hit which was not cleared, and now have none."""
    still_hit = {hit.id for hit in after}
    return {hit.id: hit.name for hit in before if hit.status != CLEARED and hit.id not in still_hit}


def warn_of_lost_hits(before: list[Hit], after: list[Hit]) -> None:
    if lost := sorted(lost_hits(before, after).values()):
        log.warning("No longer a hit: %s. If that is unexpected, check that the files are whole.", some(lost))
