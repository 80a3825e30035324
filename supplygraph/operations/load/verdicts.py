"""Which of the verdicts in some files are new, and what the user should know of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from supplygraph.domain.verdicts import DISPUTED, Verdict, VerdictLog
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some, with_article


@dataclass
class Verdicts:
    new: list[Verdict] = field(default_factory=list)
    sheets: dict[str, set[str]] = field(default_factory=dict)
    """These are the answers to remember for each sheet."""
    warnings: list[str] = field(default_factory=list)

    def add_to(self, log: VerdictLog) -> None:
        for verdict in self.new:
            log.add(verdict)


def plan_verdicts(
    log: VerdictLog,
    loaded_before: Mapping[str, set[str]],
    carried: Iterable[Verdict],
    sheets: Mapping[str, list[Verdict]],
    names: Mapping[str, str],
) -> Verdicts:
    """`carried` come with their dates, in an export. A sheet's answers date from when it was saved.

    Saving a sheet again, or copying it, makes none of its old answers new, so they reopen no claim.
    """
    plan, outdated, changed = Verdicts(), [], []
    offered = [(verdict, False) for verdict in carried]
    for path, verdicts in sheets.items():
        plan.sheets[path] = answers = set(map(_answer, verdicts))
        old = answers if answers in loaded_before.values() else loaded_before.get(path, set())
        offered += [(verdict, _answer(verdict) in old) for verdict in verdicts]
    for verdict, repeated in offered:
        history, outcome = log.history(verdict.claim), log.outcome(verdict.claim)
        own = next((earlier for earlier in reversed(history) if earlier.person == verdict.person), None)
        is_copy = any((v.by, v.at, v.holds) == (verdict.by, verdict.at, verdict.holds) for v in history)
        said_before = is_copy or bool(own and own.holds == verdict.holds and verdict.comment in ("", own.comment))
        newer = [v for v in log.standing(verdict.claim) if v.moment > verdict.moment and (v is own or v.settles)]
        against = [v for v in (*newer, *([outcome, own] if repeated else ())) if v and v.holds != verdict.holds]
        if against:
            outdated.append(_described(against[0], names))
        elif not said_before:
            log.add(verdict)
            plan.new.append(verdict)
            if own and verdict.workbook and own.holds != verdict.holds:
                changed.append(_described(verdict, names))
    disputed = [_described(verdict, names) for verdict in plan.new if log.state(verdict) == DISPUTED]
    if outdated:
        plan.warnings.append(
            f"Left out {count(len(outdated), 'verdict')} that a newer one contradicts. These stand: "
            f"{some(outdated, 5, '; ')}. To change one, use `accept` or `reject`."
        )
    if changed:
        plan.warnings.append(
            f"This workbook reverses {count(len(changed), 'verdict')} that it gave before: {some(changed, 5, '; ')}. "
            "If it is another person's, fill in its reviewer column, and load both again."
        )
    if disputed:
        plan.warnings.append(
            f"Somebody else differs on {count(len(disputed), 'verdict')}, so those claims are disputed and count for "
            f"nothing (see `verdicts` with {spell('disputed', True)}): {some(disputed, 5, '; ')}."
        )
    return plan


def _answer(verdict: Verdict) -> str:
    reviewer = [] if verdict.workbook else [verdict.person]
    return "\n".join([*verdict.claim, str(verdict.holds), *reviewer])


def _described(verdict: Verdict, names: Mapping[str, str]) -> str:
    is_ = {True: "is", False: "is not", None: "may be"}[verdict.holds]
    what, when = with_article(verdict.relation.noun), f", {verdict.at:%Y-%m-%d}" if verdict.at else ""
    return f"{names[verdict.target]} {is_} {what} of {names[verdict.source]} ({verdict.by}{when})"
