"""Commands that take verdicts."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import Invocation, command, format_option, tell
from supplygraph.operations.requests import inference as requests

if TYPE_CHECKING:
    from supplygraph.operations.review.verdicts import Receipt

_ANSWERS = ("yes", "no", "skip", "undo", "quit")


@command(requests.AcceptRequest)
@format_option
def accept(call: Invocation[Receipt]) -> None:
    _show_verdict(call)


@command(requests.RejectRequest)
@format_option
def reject(call: Invocation[Receipt]) -> None:
    _show_verdict(call)


def _show_verdict(call: Invocation[Receipt]) -> None:
    receipt = call.run()
    verdict = receipt.verdict
    said = f"{receipt.other} {'is' if verdict.holds else 'is not'} a {verdict.relation.noun} of {receipt.company}"
    call.show(verdict, lambda _: tell(f"Saved in {call.session.where}: {said.rstrip('.')}."))


@command(requests.QuestionsRequest)
@click.option("--by", help="Who gives the verdicts. By default, your login.")
def review(call: Invocation[Any]) -> None:
    from supplygraph.views.inferences import print_question
    from supplygraph.views.terminal import say

    questions = call.run()
    if not questions:
        say("There is nothing to ask. Run `expand` for new inferences, or loosen the filters.")
        return
    answers: list[Receipt | None] = []
    while True:
        finished = len(answers) == len(questions)
        if not finished:
            print_question(questions[len(answers)], len(answers) + 1, len(questions))
        answer = _answer(_ANSWERS[3:] if finished else _ANSWERS)
        if answer == "quit":
            break
        if answer == "undo":
            say("Undone." if answers else "There is nothing to undo.")
            if answers and (receipt := answers.pop()):
                call.run_other(requests.UndoRequest, receipt=receipt)
        elif answer == "skip":
            answers.append(None)
        else:
            question = questions[len(answers)]
            claim = {"company": question.company.id, "other": question.other.id, "relation": question.relation}
            give = requests.AcceptRequest if answer == "yes" else requests.RejectRequest
            answers.append(call.run_other(give, **claim, by=call.parsed["by"]))
    saved = len(answers) - answers.count(None)
    say(f"\nVerdicts saved in {call.session.where}: {saved}." + (" `expand` will learn from them." if saved else ""))


def _answer(choices: tuple[str, ...]) -> str:
    """Read one key on a terminal, or one line from a pipe."""
    click.echo("  ".join(f"[{choice[0]}]{choice[1:]}" for choice in choices) + " > ", nl=False)
    while True:
        try:
            typed = click.getchar() if sys.stdin.isatty() else input()
        except (EOFError, KeyboardInterrupt):
            typed = "quit"
        for choice in choices:
            if typed.strip().lower() in (choice, choice[0]):
                click.echo(choice)
                return choice
