"""Commands that take verdicts."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import Invocation, command, format_option, tell
from supplygraph.operations.requests import review as requests
from supplygraph.support.wording import with_article

if TYPE_CHECKING:
    from supplygraph.operations.review.verdicts import Receipt

_KEYS = {"y": "yes", "n": "no", "?": "unsure", "e": "each", "s": "skip", "u": "undo", "q": "quit"}
_GIVE: dict[str, Any] = {"yes": requests.AcceptRequest, "no": requests.RejectRequest, "unsure": requests.UnsureRequest}


@command(requests.AcceptRequest)
@format_option
def accept(call: Invocation[Receipt]) -> None:
    _show_verdict(call)


@command(requests.RejectRequest)
@format_option
def reject(call: Invocation[Receipt]) -> None:
    _show_verdict(call)


@command(requests.UnsureRequest)
@format_option
def unsure(call: Invocation[Receipt]) -> None:
    _show_verdict(call)


def _show_verdict(call: Invocation[Receipt]) -> None:
    receipt = call.run()
    verdict, is_ = receipt.verdict, {True: "is", False: "is not", None: "may or may not be"}[receipt.verdict.holds]
    said = f"{receipt.other} {is_} {with_article(verdict.relation.noun)} of {receipt.company}"
    call.show(verdict, lambda _: tell(f"Saved in {call.session.where}: {said.rstrip('.')}."))


@command(requests.AcceptGroupRequest)
@format_option
def accept_group(call: Invocation[Any]) -> None:
    owned = "Saved in {}: {} owns {}"
    call.show(
        receipts := call.run(),
        lambda _: tell("\n".join(owned.format(call.session.where, r.company, r.other) for r in receipts)),
    )


@command(requests.VerdictsRequest)
@format_option
def verdicts(call: Invocation[Any]) -> None:
    from supplygraph.views.handover.terminal import print_report
    from supplygraph.views.handover.verdicts import of_verdicts

    call.show(call.run(), lambda given: print_report(of_verdicts(given), None))


@command(requests.QuestionsRequest)
def review(call: Invocation[Any]) -> None:
    from supplygraph.views.inferences import print_question
    from supplygraph.views.questions import print_family, together
    from supplygraph.views.terminal import say

    if not (turns := together(call.run())):
        say("There is nothing to ask. Run `expand` for new inferences, or loosen the filters.")
        return
    answers: list[list[Receipt]] = []
    while True:
        place = len(answers)
        turn = turns[place] if place < len(turns) else []
        if len(turn) > 1:
            print_family(turn, place + 1, len(turns))
        elif turn:
            print_question(turn[0], place + 1, len(turns))
        answer = _answer("yn?esuq" if len(turn) > 1 else "yn?suq" if turn else "uq")
        if answer == "quit":
            break
        if answer == "undo":
            say("Undone." if answers else "There is nothing to undo.")
            for receipt in answers.pop() if answers else ():
                call.run_other(requests.UndoRequest, receipt=receipt)
        elif answer == "each":
            turns[place : place + 1] = [[question] for question in turn]
        else:
            claims = ({"company": q.company.id, "other": q.other.id, "relation": q.relation} for q in turn)
            answers.append(
                [call.run_other(_GIVE[answer], **c, by=call.parsed["by"]) for c in claims if answer != "skip"]
            )
    saved = sum(map(len, answers))
    say(f"\nVerdicts saved in {call.session.where}: {saved}." + (" `expand` will learn from them." if saved else ""))


def _answer(keys: str) -> str:
    """Read one key on a terminal, or one line from a pipe."""
    click.echo("  ".join(f"[{key}]{_KEYS[key].removeprefix(key)}" for key in keys) + " > ", nl=False)
    while True:
        try:
            typed = click.getchar() if sys.stdin.isatty() else input()
        except (EOFError, KeyboardInterrupt):
            typed = "quit"
        for key in keys:
            if typed.strip().lower() in (key, _KEYS[key]):
                click.echo(_KEYS[key])
                return _KEYS[key]
