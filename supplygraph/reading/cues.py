"""The default reader. It looks for a cue around each name, and then for signs that the sentence does not mean it."""

import re
from collections.abc import Sequence

from supplygraph.reading.cue_table import CUES, CUSTOMERS
from supplygraph.reading.reader import NameInText

_PATTERNS = [(cue, re.compile(f"(?:{cue.before})$"), re.compile(cue.after)) for cue in CUES]
_LEADS = {
    "competitors": re.compile(r"\bcompetitors\b|\bcompete (?:with|against)"),
    "suppliers": re.compile(r"\b(?:suppliers?|vendors?)\b"),
    "customers": re.compile(rf"\b{CUSTOMERS}\b"),
}
_NOT_SO = re.compile(
    r"\b(?:not(?! limited| only)|no longer|never|neither|nor|former(?:ly)?|previous(?:ly)?|prior to|potential(?:ly)?|"
    r"prospective|future|would|might|intends?|plans? to|hope|used to|ceased|terminated|stopped|discontinued|cannot|"
    r"no(?= (?:\w+ )?(?:sales|revenue|shipments|purchases))|(?:past|target)(?= cust| cli| supp)|"
    r"expects? to (?:begin|start))\b"
)
_OVER = re.compile(r"^until \d{4}|\bbut (?:is |are )?no longer\b|\b(?:was|were) our \w+(?: \w+)? until\b")
_A_PERSON = re.compile(r"\b(?:mr|ms|mrs|dr)\.|\b(?:he|she|his|her)\b")
_RIVALRY = re.compile(r"compet(?!itive (?:market|industry|environment|pric))")
_SUPPOSED = re.compile(r"\b(?:may|could|if)\b[^,;]*$")
_SOMEBODY_ELSES = re.compile(r"(?:\btheir|<name>['\u2019]s|\bwhose|customers['\u2019]) (?:\S+ ){0,2}$")
_NOT_THE_PARTY = re.compile(
    r"['\u2019]s\b|[-/]?\s?(?:index|stock|brand|product|platform|segment|program|acquisition|merger)"
)
_IN_A_ROW = 0.88
MAY_MATTER = re.compile(
    r"compet|customer|client|tenant|purchas|wholesaler|lessee|leased|buy|suppl|vendor|foundr|manufactur|subcontract|"
    r"sales|revenue|receivable|\brent|billings|\bsell|\bsold|\bship|source|procure|\brely|relies|depend|hosted|"
    r"fabricat|assembled|subsidiar|parent",
    re.IGNORECASE,
)
"""No cue matches a passage that this does not."""


def read_by_cues(names: Sequence[NameInText], /) -> list[tuple[str, float] | None]:
    return [_in_sentence(name) or _in_row(name) for name in names]


def _in_sentence(name: NameInText) -> tuple[str, float] | None:
    for cue, before, after in _PATTERNS:
        if not (right := after.match(name.after)) or not (left := before.search(name.before)):
            continue
        clause = re.split(r"[;,]", name.before[: left.start()])[-1][-50:]
        if _NOT_SO.search(clause + left[0][:60] + right[0]) or _SOMEBODY_ELSES.search(clause):
            return None
        if _OVER.search(name.before + name.after) or _A_PERSON.search(name.before + name.after):
            return None
        if _SUPPOSED.search(clause) and not re.search(r"\bour\b", clause[-25:]):
            return None
        if cue.relation != "competitors" and _NOT_THE_PARTY.match(name.after):
            return None
        # Suppliers and customers may be anybody's, unless the author comes into the sentence and rivalry does not.
        if cue.relation in ("customers", "suppliers") and cue.before and not right[0]:
            is_ours = re.search(r"\b(?:we|our|us)\b|^(?:key|major|principal|main) ", name.before + name.after)
            if _RIVALRY.search(name.before + name.lead.lower()) or (cue.relation == "suppliers" and not is_ours):
                return None
        return cue.relation, cue.confidence
    return None


def _in_row(name: NameInText) -> tuple[str, float] | None:
    """A row or an item that begins with a name takes its relation from the sentence that introduces it."""
    if not name.lead or re.search(r"[a-z]", name.before) or re.match(r"\s*[a-z]+ [a-z]+", name.after):
        return None
    found = [relation for relation, pattern in _LEADS.items() if pattern.search(name.lead.lower())]
    return (found[0], _IN_A_ROW) if len(found) == 1 and not _NOT_SO.search(name.lead.lower()) else None
