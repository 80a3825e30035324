"""What the attached parts of the user's own graph state, as they are now."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from supplygraph.domain.attachments import Attachment
from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import listed
from supplygraph.graph import own_graph, records
from supplygraph.graph.database import Database, native
from supplygraph.graph.own_graph import OwnEnd, OwnNode
from supplygraph.loaders import cells
from supplygraph.loaders.batch import CompanyRow, EdgeTable, Origin
from supplygraph.loaders.columns.ledgers import Ledger
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.formats.records import from_records
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.resolve.resolver import SaidOfCompany, SaidOfEdge, Statements, join_rows
from supplygraph.loaders.tables.companies import check_lengths
from supplygraph.loaders.tables.relationships import REVIEW_COLUMNS
from supplygraph.provenance.graph_state import GraphState
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some


class OwnGraphReader:
    def __init__(self, database: Database, state: GraphState, strict: str | None) -> None:
        """Trouble with the source in `strict` is an error. With any other, the node is left out with a warning."""
        self.database, self.state, self.strict = database, state, strict
        self.stated = Statements()
        self.id_of: dict[str, str] = {}

    def read(self, attached: Mapping[str, Sequence[Attachment]]) -> Statements:
        origins = {name: Origin(place, name, name, datetime.now(UTC)) for place, name in enumerate(attached)}
        for source, parts in attached.items():
            for part in parts:
                self._nodes(origins[source], part)
        for source, parts in attached.items():
            for own_type, known_type in {own: known for part in parts for own, known in part.edges.items()}.items():
                if own_type != known_type:
                    self._edges(origins[source], own_type, known_type)
        return self.stated

    def _nodes(self, origin: Origin, part: Attachment) -> None:
        trouble: dict[str, list[str]] = defaultdict(list)
        for node in own_graph.nodes(self.database, part.label):
            own = node.properties
            name = cells.one_line(" ".join(listed(own.get(part.name_property or "name"))))
            text = cells.text("\n".join(listed(own.get(part.text_property))))
            id_ = self.id_of.get(node.element) or self._company_already(node)
            if id_ is None:
                typed = cells.identifier(cells.text(native(own.get(part.id_property))))
                id_ = (
                    own["id"] if part.id_property == "id" and isinstance(own.get("id"), str) else part.id_prefix + typed
                )
                if causes := self._in_the_way(node, part, id_ if typed else None):
                    for cause in causes:
                        trouble[cause].append(name or typed or node.element)
                    continue
                check_lengths(CompanyRow(f"The {part.label} with the id {id_[:50]}", id_, name, text, {}, ()))
                self._borrow(node, id_)
            self.id_of[node.element] = id_
            # Where the node has a value under our name already, it is the user's own and needs no stating.
            given = {"name": (part.name_property or "name", name), "description": (part.text_property, text)}
            values = {key: value for key, (origin_property, value) in given.items() if value and origin_property != key}
            self.stated.companies.setdefault((origin, origin.name, id_), SaidOfCompany(values))
        self._report(origin.name, part, trouble)

    def _company_already(self, node: OwnNode) -> str | None:
        """Its id, if some source has stated it. That stays, whatever becomes of the property that it came from."""
        id_ = node.properties.get("id")
        if node.is_company and isinstance(id_, str) and "sources" in node.properties and self.state.company_record(id_):
            return id_
        return None

    def _in_the_way(self, node: OwnNode, part: Attachment, id_: str | None) -> list[str]:
        if id_ is None:
            return ["no id"]
        is_itself = node.is_company and node.properties.get("id") == id_
        taken = (id_ in self.state.companies and not is_itself) or id_ in self.state.merges
        return part.clashes(node.properties, is_company=node.is_company) or ["taken"] * taken

    def _borrow(self, node: OwnNode, id_: str) -> None:
        state = self.state
        if id_ not in state.companies:
            state.companies[id_] = records.held_company(dict(node.properties))
            state.elements[id_] = node.element
        record = state.company(id_).record
        record.by_hand = False
        record.borrowed = ("sources", *["label"] * (not node.is_company), *["id"] * ("id" not in node.properties))

    def _report(self, source: str, part: Attachment, trouble: dict[str, list[str]]) -> None:
        lines = []
        for cause, names in trouble.items():
            who = f"{count(len(names), f'{part.label} node')} ({some(names, 3)})"
            if cause == "no id":
                self.stated.warnings.append(f"Left out {who}, for lack of {part.id_property!r}.")
            elif cause == "taken":
                lines.append(
                    f"The id of {who} is another company's. Give each its own {part.id_property!r}, or keep the "
                    "labels apart with --id-prefix."
                )
            else:
                used = cause in (part.id_property, part.text_property, part.name_property)
                why, then = " for an id that is text" * (cause == "id"), f", and then name own_{cause} instead" * used
                lines.append(
                    f"A company needs the property `{cause}`{why}, which is in use on {who}. Rename it{then}:\n"
                    f"  {part.renaming(cause)}"
                )
        if lines and source == self.strict:
            raise InputError("\n".join(["Nothing was attached.", *lines]))
        self.stated.warnings += [f"Left out of {source}: {line}" for line in lines]

    def _edges(self, origin: Origin, own_type: str, known_type: str) -> None:
        def company(end: OwnEnd) -> str | None:
            if id_ := self.id_of.get(end.element):
                return id_
            known = isinstance(end.company, str) and end.company in self.state.companies
            record = self.state.company_record(end.company) if known else None
            return end.company if known and not (record and record.borrowed) else None

        found = [(company(a), company(b), own) for a, b, own in own_graph.edges(self.database, own_type)]
        edges = [(a, b, own) for a, b, own in found if a and b]
        if origin.name == self.strict and len(edges) < len(found):
            self.stated.warnings.append(
                f"{count(len(found) - len(edges), f'{own_type} edge')} with an end that is no company will be "
                "mirrored once that label is attached too."
            )
        plain = ({"": "edge"} | {name: native(value) for name, value in own.items()} for *_, own in edges)
        table = from_records(f"the {own_type} edges", enumerate(plain, 1))
        ledger = Ledger(Columns(table, ReadOptions(may_ask=False)), ())
        read = EdgeTable(origin, [], ledger.total_in, part=own_type)
        apart = {"sources", *REVIEW_COLUMNS, *(name for name in ledger.roles.values() if name in DEALING_PROPERTIES)}
        for (a, b, own), row in sorted(zip(edges, table.rows, strict=True), key=lambda pair: repr(pair[0])):
            said = self.stated.edges.setdefault(
                (origin, own_type, origin.name, (a, b, known_type)), SaidOfEdge(read, {}, [])
            )
            join_rows(said.values, {name: value for name, value in own.items() if name not in apart})
            said.dealings += ledger.dealings(row)
        self.stated.warnings += table.warnings if origin.name == self.strict else []
