"""These are the words that people use for a type of relationship, and for yes and no."""

import re
from functools import lru_cache

from supplygraph.domain.names import words
from supplygraph.domain.relations import ROLES, UNRELATED, Role
from supplygraph.support.errors import InputError

_PLAIN = {relation.known: relation.declared.phrases for relation in ROLES}
_NOUNS = {relation.known: f"({'|'.join(relation.declared.nouns)})s?|{relation}" for relation in ROLES}
_VERDICTS = {
    True: ("yes", "y", "true", "1", "accept", "accepted", "correct"),
    False: ("no", "n", "false", "0", "reject", "rejected", "wrong"),
}
UNSURE = ("unsure", "?", "not sure", "don't know", "don\u2019t know", "dont know", "maybe")
EXAMPLES = (
    "supplies, buys from, competes with, owns, customer, supplier, competitor, parent, subsidiary, any of those after "
    "'not', or unrelated"
)


@lru_cache(maxsize=1024)
def edge_type(word: str) -> tuple[str, bool] | None:
    """Return the edge type that a word means, and whether the word could have pointed the other way."""
    spelled = " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word)))
    if spelled in ("unrelated", "not related"):
        return UNRELATED, False
    match = re.fullmatch(r"(?:is |does )?(not |inferred )?(?:an? )?(.*)", spelled)
    assert match
    prefix = f"{match[1].strip().upper()}_" if match[1] else ""
    for table in (_PLAIN, _NOUNS):
        for name, pattern in table.items():
            if re.fullmatch(pattern, match[2]):
                return prefix + name, table is _NOUNS and not Role.of_type(name).symmetric
    return None


def verdict(word: str, place: str) -> bool | None:
    if word.lower() in ("", "skip", "?"):
        return None
    for holds, spellings in _VERDICTS.items():
        if word.lower() in spellings:
            return holds
    raise InputError(f"{place}: {word!r} is not a verdict. Write yes or no, or leave it blank.")
