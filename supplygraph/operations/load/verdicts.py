"""Which of the verdicts in some files are recorded. Where one contradicts the graph's, the newer stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from supplygraph.domain.relations import Claim
from supplygraph.domain.values import Verdict
from supplygraph.support.wording import count, some


@dataclass
class Verdicts:
    new: dict[Claim, Verdict] = field(default_factory=dict)
    sheets: dict[str, set[str]] = field(default_factory=dict)
    """The answers to remember for each sheet."""
    warnings: list[str] = field(default_factory=list)


def plan_verdicts(
    given: Iterable[Verdict],
    loaded_before: Mapping[str, set[str]],
    carried: Iterable[Verdict],
    sheets: Mapping[str, list[Verdict]],
    names: Mapping[str, str],
) -> Verdicts:
    """`carried` come with their dates, in an export. A sheet's answers date from when it was saved.

    Saving a sheet again, or copying it, makes none of its old answers new.
    """
    plan, overruled = Verdicts(), []
    standing = {verdict.claim: verdict for verdict in given}
    offered = [(verdict, False) for verdict in carried]
    for name, verdicts in sheets.items():
        plan.sheets[name] = answers = set(map(_answer, verdicts))
        old = answers if answers in loaded_before.values() else loaded_before.get(name, set())
        offered += [(verdict, _answer(verdict) in old) for verdict in verdicts]
    for verdict, repeated in offered:
        held = standing.get(verdict.claim)
        if held and held.holds == verdict.holds:
            continue
        if held and (repeated or (held.at and verdict.at and held.at > verdict.at)):
            overruled.append(_described(held, names))
        else:
            plan.new[verdict.claim] = standing[verdict.claim] = verdict
    if overruled:
        plan.warnings.append(
            f"Left out {count(len(overruled), 'verdict')} that a newer one contradicts. These stand: "
            f"{some(overruled, 5, '; ')}. To change one, use `accept` or `reject`."
        )
    return plan


def _answer(verdict: Verdict) -> str:
    return "\n".join([*verdict.claim, str(verdict.holds)])


def _described(verdict: Verdict, names: Mapping[str, str]) -> str:
    is_, when = "is" if verdict.holds else "is not", f", {verdict.at:%Y-%m-%d}" if verdict.at else ""
    return f"{names[verdict.target]} {is_} a {verdict.relation.noun} of {names[verdict.source]} ({verdict.by}{when})"
