"""Lists of inferences, and the tree that explains one."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from supplygraph.domain.documents import READ, Quote
from supplygraph.domain.properties import listed
from supplygraph.domain.relations import Relation, claim
from supplygraph.domain.values import Inference, KnownEdge, Properties
from supplygraph.support.context import spell
from supplygraph.support.wording import count, when
from supplygraph.views.confidence import how_sure, in_words, lead_cells, meaning
from supplygraph.views.terminal import console, print_table, say
from supplygraph.views.text import printable

if TYPE_CHECKING:
    from supplygraph.operations.recommend.explanation import Explanation
    from supplygraph.operations.review.questions import Question


def print_lists(inferences: Sequence[Inference]) -> None:
    for (relation, was_read), group in groupby(
        inferences, lambda inference: (inference.relation, bool(inference.quotes))
    ):
        ranked = list(group)
        rows = [
            {
                **({} if was_read else {"rank": i.rank}),
                "name": i.name,
                **lead_cells(i.confidence, i.calibration),
                **(i.properties or {}),
                "reason": i.reason,
            }
            for i in ranked
        ]
        title = relation.capitalize() + when(was_read, " in documents")
        print_table(rows, title=f"{title}: {meaning(ranked[0].calibration, ranked[0].base_rate)}")
        if note := how_sure(ranked):
            say(note, "dim")
        say()


def print_question(question: Question, number: int, total: int) -> None:
    company, other = question.company, question.other
    screen = console()
    screen.print(_text(f"\n{number} of {total}. Is {other.name} a {question.relation.noun} of {company.name}?", "bold"))
    for party in (company, other):
        description = textwrap.shorten(party.description, 500, placeholder=" …") or "(no description)"
        screen.print(Padding(_text(f"{party.name}: ", "cyan") + _text(description), (0, 0, 0, 2), expand=False))
    chance = "" if question.calibration == "none" else f" A {in_words(question.confidence, question.calibration)}."
    screen.print(Padding(_text(f"Why: {question.reason}.{chance}", "dim"), (0, 0, 0, 2), expand=False))


def print_explanation(explanation: Explanation, most_routes: int) -> None:
    names = explanation.names
    company = names[explanation.company] if explanation.company else "The text"
    tree = Tree(_text(f"{company} and {names[explanation.other]}", "bold"))
    for edge in explanation.known:
        said = f"Known: {names[edge.source]} {edge.type} {names[edge.target]} ({_said_by(edge)})"
        _add_quotes(tree.add(_text(said)), edge.properties)
    for stored in explanation.stored:
        edge_text = f"{names[stored.source]} {stored.relation.inferred} {names[stored.target]}"
        how = "read in a document" if stored.calibration == READ else f"rank {stored.rank}"
        _add_quotes(
            tree.add(_text(f"In the graph: {edge_text}, {how}, confidence {stored.confidence}")), stored.properties
        )
    for relation in explanation.disputed:
        tree.add(_text(f"Disputed: people differ on {names[explanation.other]} as a {relation.noun} (see `verdicts`)"))
    if not explanation.inferences:
        tree.add(_text("No route joins them, so the scorer has nothing to say."))
    drawn = explanation.link_relation
    for inference in sorted(explanation.inferences, key=lambda i: (i.relation is not drawn, not i.rank, i.rank)):
        _add_inference(tree, inference, explanation, company, most_routes)
    console().print(tree)
    if explanation.link and drawn:
        say(f"\nTo draw {names[explanation.other]} as a {drawn.noun}, open this in a browser, log in and press play.")
        say(_what_is_drawn(explanation, drawn))
        say(explanation.link)
    elif explanation.company and not explanation.stored and not explanation.known:
        say("\nThe graph has no edge between them for Neo4j Browser to draw.")


def _add_quotes(branch: Tree, properties: Properties) -> None:
    quotes, documents, pages = (listed(properties.get(name)) for name in ("quotes", "documents", "pages"))
    for quote, document, page in zip(quotes, documents, pages, strict=False):
        branch.add(_text(str(Quote(quote, document, int(page) if page.isdigit() else None))))


def _what_is_drawn(explanation: Explanation, relation: Relation) -> str:
    wanted = claim(relation, str(explanation.company), explanation.other)
    edges = [edge for edge in explanation.stored if claim(edge.relation, edge.source, edge.target) == wanted]
    if not edges:
        return "It shows what is known of that."
    if any(edge.calibration == READ for edge in edges):
        return "It shows the claim that was read in a document."
    stored = {edge.confidence for edge in edges}
    if any(i.relation is relation and i.confidence in stored for i in explanation.inferences):
        return "It shows the strongest three routes."
    shown = f"It shows what the last `expand` stored, at {max(stored)}"
    if explanation.differing_options:
        return f"{shown}. The figure above differs because of {', '.join(map(spell, explanation.differing_options))}."
    return f"{shown}; a full `expand` brings that up to date."


def _add_inference(tree: Tree, inference: Inference, explanation: Explanation, company: str, most_routes: int) -> None:
    names = explanation.names
    if inference.rank:
        standing = f"rank {inference.rank}, {in_words(inference.confidence, inference.calibration)}"
    else:
        standing = f"not offered, because {explanation.withheld[inference.relation]}"
    branch = tree.add(_text(f"{inference.name} as a {inference.relation.noun}: {standing}", "bold"))
    branch.add(_text(inference.reason))
    signals = branch.add(_text(f"Score {inference.score:.3f} by {inference.scorer}, confidence {inference.confidence}"))
    for value, signal in sorted(zip(inference.contributions, inference.signals, strict=True), reverse=True):
        if abs(value) >= 0.0005 and len(inference.signals) > 1:
            signals.add(_text(f"{value:+.3f}  {signal}"))
    routes = branch.add(_text(count(inference.route_count, "route")))
    voters: dict[str, Tree] = {}
    shown = inference.routes[: most_routes or None]
    for route in shown:
        if route.similar not in voters:
            itself = route.similar == inference.company
            label = (
                company
                if itself
                else f"{company} is like {names[route.similar]} ({route.company_similarity:.2f}), which"
            )
            voters[route.similar] = routes.add(_text(label))
        onward = (
            "" if route.related == inference.id else f", which is like {inference.name} ({route.target_similarity:.2f})"
        )
        step = f"{inference.relation.verb} {names[route.related]}{onward}: strength {route.strength:.2f}"
        voters[route.similar].add(_text(step))
    if weaker := inference.route_count - len(shown):
        routes.add(_text(f"and {weaker} weaker; {spell('routes', 0)} shows all", "dim"))


def _said_by(edge: KnownEdge) -> str:
    who = f", by {edge.get('reviewed_by')}" if edge.get("reviewed_by") else ""
    return (", ".join(edge.sources) or "made by hand") + who


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
