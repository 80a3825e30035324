"""Commands that take verdicts."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from supplygraph.cli.common import (
    RELATIONS,
    command,
    format_option,
    options,
    relation_option,
    threshold_option,
)

if TYPE_CHECKING:
    from supplygraph.api import SupplyGraph
    from supplygraph.operations.review.verdicts import Receipt

_by = click.option("--by", help="Who gives the verdict. [default: your login]")
_verdict_options = options(
    click.argument("company"),
    click.argument("other"),
    click.option("--relation", type=RELATIONS, required=True, help="What OTHER is, or is not, to COMPANY."),
    _by,
    format_option,
)
_ANSWERS = ("yes", "no", "skip", "undo", "quit")


@command()
@_verdict_options
def accept(graph: SupplyGraph, form: str, **verdict: Any) -> None:
    """Record that OTHER is a customer, supplier or competitor of COMPANY."""
    _report(graph, graph.accept(**verdict), form)


@command()
@_verdict_options
def reject(graph: SupplyGraph, form: str, **verdict: Any) -> None:
    """Record that OTHER is not a customer, supplier or competitor of COMPANY."""
    _report(graph, graph.reject(**verdict), form)


def _report(graph: SupplyGraph, receipt: Receipt, form: str) -> None:
    from supplygraph.views.terminal import print_record, say

    verdict = receipt.verdict
    if form == "table":
        is_ = "is" if verdict.holds else "is not"
        say(f"Saved in {graph.where}: {receipt.other} {is_} a {verdict.relation.noun} of {receipt.company}.")
    else:
        print_record(verdict, form)


@command()
@click.option("--company", help="Ask only about this company's lists.")
@relation_option
@threshold_option
@click.option("--count", type=click.IntRange(1, 1000), default=50, help="How many questions. [default: 50]")
@_by
def review(graph: SupplyGraph, by: str | None, **chosen: Any) -> None:
    """Go through inferences and say yes or no. Each answer is saved at once."""
    from supplygraph.views.inferences import print_question
    from supplygraph.views.terminal import say

    questions = graph.questions(**chosen)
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
                graph.undo(receipt)
        elif answer == "skip":
            answers.append(None)
        else:
            question, give = questions[len(answers)], graph.accept if answer == "yes" else graph.reject
            answers.append(give(question.company.id, question.other.id, question.relation, by=by))
    saved = len(answers) - answers.count(None)
    say(f"\nVerdicts saved in {graph.where}: {saved}." + (" `expand` will learn from them." if saved else ""))


def _answer(choices: tuple[str, ...]) -> str:
    """One key on a terminal, or one line from a pipe."""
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
