"""What the attached parts of the user's own graph state, as they are now."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from supplygraph.domain.attachments import Attachment
from supplygraph.domain.dealings import DEALING_PROPERTIES
from supplygraph.domain.properties import listed
from supplygraph.domain.relations import as_stored
from supplygraph.graph import own_graph, records
from supplygraph.graph.database import Database, native
from supplygraph.graph.own_graph import UserEnd, UserNode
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
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some, when


class OwnGraphReader:
    def __init__(self, database: Database, state: GraphState, strict: str | None) -> None:
        """Trouble with the source in `strict` is an error. With any other, the node is left out with a warning."""
        self.database, self.state, self.strict = database, state, strict
        self.stated = Statements()
        self.id_of: dict[str, str] = {}

    def read(self, attached: Mapping[str, Sequence[Attachment]]) -> Statements:
        every = [part for parts in attached.values() for part in parts]
        mirrored = (user_type for part in every for user_type, known in part.edges.items() if user_type != known)
        self.graph = own_graph.read(self.database, (part.label for part in every), mirrored)
        origins = {name: Origin(place, name, name, datetime.now(UTC)) for place, name in enumerate(attached)}
        for source, parts in attached.items():
            for part in parts:
                self._nodes(origins[source], part)
        for source, parts in attached.items():
            for user_type, known_type in dict(pair for part in parts for pair in part.edges.items()).items():
                if user_type != known_type:
                    self._edges(origins[source], user_type, known_type)
        return self.stated

    def _nodes(self, origin: Origin, part: Attachment) -> None:
        trouble: dict[str, list[str]] = defaultdict(list)
        for node in self.graph.nodes[part.label]:
            properties = node.properties
            name = cells.one_line(" ".join(listed(properties.get(part.name_property or "name"))))
            text = cells.text("\n".join(listed(properties.get(part.text_property))))
            id_ = self.id_of.get(node.element) or self._company_already(node)
            if id_ is None:
                typed = cells.identifier(cells.text(native(properties.get(part.id_property))))
                id_ = (
                    properties["id"]
                    if part.id_property == "id" and isinstance(properties.get("id"), str)
                    else part.id_prefix + typed
                )
                if causes := self._in_the_way(node, part, id_ if typed else None):
                    for cause in causes:
                        trouble[cause].append(name or typed or node.element)
                    continue
                check_lengths(CompanyRow(f"The {part.label} with the id {id_[:50]}", id_, name, text, {}, ()))
                self._adopt(node, part, id_)
            self.id_of[node.element] = id_
            # Where the node has a value under our name already, it is the user's own and needs no stating.
            given = {"name": (part.name_property or "name", name), "description": (part.text_property, text)}
            values = {key: value for key, (origin_property, value) in given.items() if value and origin_property != key}
            self.stated.companies.setdefault((origin, origin.name, id_), SaidOfCompany(values))
        self._report(origin.name, part, trouble)

    def _company_already(self, node: UserNode) -> str | None:
        """Return the id of a node that is a company already. It stays, whatever becomes of its id property."""
        id_ = node.properties.get("id")
        if node.is_company and isinstance(id_, str) and "sources" in node.properties and self.state.company_record(id_):
            return id_
        return None

    def _in_the_way(self, node: UserNode, part: Attachment, id_: str | None) -> list[str]:
        if id_ is None:
            return ["no id"]
        is_itself = node.is_company and node.properties.get("id") == id_
        taken = (id_ in self.state.companies and not is_itself) or id_ in self.state.merges
        return part.clashes(node.properties, is_company=node.is_company) or (["taken"] if taken else [])

    def _adopt(self, node: UserNode, part: Attachment, id_: str) -> None:
        state = self.state
        if id_ not in state.companies:
            state.companies[id_] = records.stored_company(dict(node.properties))
            identity = {"label": part.label, "id_property": part.id_property, "id": node.properties[part.id_property]}
            state.user_nodes[id_] = {"element": node.element, **identity}
        record = state.company(id_).record
        record.made_in_cypher = False
        added = {"sources": True, "label": not node.is_company, "id": "id" not in node.properties}
        record.added_by_attach = tuple(name for name, is_added in added.items() if is_added)

    def _report(self, source: str, part: Attachment, trouble: dict[str, list[str]]) -> None:
        lines = []
        for cause, names in trouble.items():
            who = f"{count(len(names), f'{part.label} node')} ({some(names, 3)})"
            if cause == "no id":
                self.stated.warnings.append(f"Left out {who}, for lack of {part.id_property!r}.")
            elif cause == "taken":
                lines.append(
                    f"The id of {who} is another company's. Give each its own {part.id_property!r}, or keep the "
                    f"labels apart with {spell('id_prefix')}."
                )
            else:
                used = cause in (part.id_property, part.text_property, part.name_property)
                why, then = (
                    when(cause == "id", " for an id that is text"),
                    when(used, f", and then name own_{cause} instead"),
                )
                lines.append(
                    f"A company needs the property `{cause}`{why}, which is in use on {who}. Rename it{then}:\n"
                    f"  {part.renaming(cause)}"
                )
        if lines and source == self.strict:
            raise InputError("\n".join(["Nothing was attached.", *lines]))
        self.stated.warnings += [f"Left out of {source}: {line}" for line in lines]

    def _edges(self, origin: Origin, user_type: str, known_type: str) -> None:
        def company(end: UserEnd) -> str | None:
            if id_ := self.id_of.get(end.element):
                return id_
            known = isinstance(end.company, str) and end.company in self.state.companies
            record = self.state.company_record(end.company) if known else None
            return end.company if known and not (record and record.added_by_attach) else None

        found = [(company(a), company(b), values) for a, b, values in self.graph.edges[user_type]]
        edges = [(a, b, values) for a, b, values in found if a and b]
        if origin.name == self.strict and len(edges) < len(found):
            self.stated.warnings.append(
                f"{count(len(found) - len(edges), f'{user_type} edge')} with an end that is no company will be "
                "mirrored once that label is attached too."
            )
        plain = ({"": "edge"} | {name: native(value) for name, value in values.items()} for *_, values in edges)
        table = from_records(f"the {user_type} edges", enumerate(plain, 1))
        ledger = Ledger(Columns(table, ReadOptions(may_ask=False)), ())
        read = EdgeTable(origin, [], ledger.total_in, part=user_type, date_columns=ledger.date_columns)
        read.amount_column, read.category_column = next(iter(ledger.amounts.columns), None), ledger.category_column
        apart = {"sources", *REVIEW_COLUMNS, *(name for name in ledger.roles.values() if name in DEALING_PROPERTIES)}
        for (a, b, values), row in sorted(zip(edges, table.rows, strict=True), key=lambda pair: repr(pair[0])):
            said = self.stated.edges.setdefault(
                (origin, user_type, origin.name, as_stored(a, b, known_type)), SaidOfEdge(read, {}, [])
            )
            join_rows(said.values, {name: value for name, value in values.items() if name not in apart})
            said.dealings += ledger.dealings(row)
        self.stated.warnings += table.warnings if origin.name == self.strict else []
