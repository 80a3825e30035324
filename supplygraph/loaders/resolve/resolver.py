"""The resolver turns a batch's rows into what each source states of each company and edge."""

from collections import defaultdict
from collections.abc import Mapping

from supplygraph.domain.values import Company
from supplygraph.loaders.batch import Batch, EdgeRow, EdgeTable, Mention
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.resolve import load_warnings
from supplygraph.loaders.resolve.companies import CompanyResolver, may_be_a_list
from supplygraph.loaders.resolve.edges import EdgeResolver
from supplygraph.loaders.resolve.linker import NameLinker
from supplygraph.loaders.resolve.statements import SaidOfCompany, SaidOfEdge, Statements, join_rows
from supplygraph.support.context import check_cancelled

__all__ = ["SaidOfCompany", "SaidOfEdge", "Statements", "join_rows", "resolve"]


def resolve(
    batch: Batch,
    existing: Mapping[str, Company],
    merged_into: Mapping[str, str],
    options: ReadOptions,
    reviewer: str,
    remembered: Mapping[str, str] | None = None,
) -> Statements:
    linker = NameLinker(batch, existing, merged_into, options, remembered or {})
    out = Statements(names=linker.names)
    companies, edges = CompanyResolver(existing, linker, out), EdgeResolver(out, linker.directory.holder, reviewer)
    # Companies come first, so that any file may name those of any other.
    for listed_companies in sorted(batch.companies, key=lambda table: table.no_text is not None):
        companies.add_table(listed_companies)
    for origin, alias in batch.aliases:
        companies.add_alias(origin, alias)
    ids = _link_mentions(batch.edges, companies)
    if linker.unknown_names and options.unknown != "skip":
        raise linker.unknown()
    for table in batch.edges:
        edges.add_table(table, ids[table])
        companies.describe(table, ids[table])
    out.questions = [asked for origin, clashes in companies.clashes.items() if (asked := clashes.question(origin.name))]
    out.warnings += load_warnings.of_unknown_names(companies)
    out.warnings += linker.links()
    out.spellings = linker.spellings
    out.warnings += load_warnings.of_companies(companies)
    out.warnings += load_warnings.of_edges({key for *_, key in out.edges}, linker.names)
    return out


def _link_mentions(tables: list[EdgeTable], companies: CompanyResolver) -> dict[EdgeTable, dict[Mention, list[str]]]:
    """Find the companies of each table's mentions.

    A mention may mean a company that another one creates. So that the order of rows and files does not matter, those
    that can create come first, and among them those with ids; lists between commas come last.
    """
    waiting = []
    for table in tables:
        rows_of: dict[Mention, list[EdgeRow]] = defaultdict(list)
        for row in table.rows:
            rows_of[row.source].append(row)
            rows_of[row.target].append(row)
        only_finds = companies.unknown_rule(table) != "create"
        waiting += [((only_finds, not m.name, may_be_a_list(m, rows)), table, m, rows) for m, rows in rows_of.items()]
    ids: dict[EdgeTable, dict[Mention, list[str]]] = {table: {} for table in tables}
    for _, table, mention, rows in sorted(waiting, key=lambda entry: entry[0]):
        check_cancelled()
        ids[table][mention] = companies.of_mention(mention, rows, table)
    return ids
