"""This module decides whether a table holds relationships, and which of its columns name the two companies."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from supplygraph.domain.relations import OWNS, Relation
from supplygraph.loaders import cells, headers, ledger_headers
from supplygraph.loaders.batch import Mention
from supplygraph.loaders.columns import dates, edge_words
from supplygraph.loaders.columns.stakes import stake_column
from supplygraph.loaders.headers import PartyHeaders
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import TextTable
from supplygraph.loaders.tables import exported
from supplygraph.loaders.tables.companies import text_columns
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError

_SELLS_TO = Relation.CUSTOMERS.known


class EdgeEnd(NamedTuple):
    column: str | None
    """This is the column of ids, or else of names. It is None where an option names the `company` for every row."""
    names: str | None = None
    company: str | None = None

    def __str__(self) -> str:
        return (
            f"{self.column!r}" + (f" (named by {self.names!r})" if self.names else "")
            if self.column
            else f"{self.company}"
        )


class EdgeEnds(NamedTuple):
    source: EdgeEnd
    target: EdgeEnd
    implied_type: str | None = None

    @property
    def columns(self) -> list[str | None]:
        return [*self.source[:2], *self.target[:2]]


def find_ends(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    """Find the columns of the two companies in each row. Return None for a table of companies."""
    given = [_chosen(table, table.named(column)) for column in (options.from_column, options.to_column)]
    if not any(given) and _is_company_table(table, options):
        return None
    for rule in (_typed_pair, _owner_and_owned, _supplier_and_customer, _ledger, _bare_pair, _company_and_partner):
        if (found := rule(table, options)) is None:
            continue
        source, target = given[0] or found.source, given[1] or found.target
        as_found = all(
            {*end[:2]} & {*other[:2]} - {None} for end, other in zip((source, target), found[:2], strict=True)
        )
        if not {*source[:2]} & {*target[:2]} - {None} and (as_found or not all(given)):
            return EdgeEnds(source, target, found.implied_type if as_found else None)
    if given[0] and given[1]:
        return EdgeEnds(given[0], given[1])
    if any(given):
        raise table.missing(
            "second company for each row", f"Give both {spell('from_column')} and {spell('to_column')}."
        )
    _refuse_half_a_ledger(table, options)
    return None


def one_sided(table: TextTable, options: ReadOptions, *, any_names: bool) -> EdgeEnds | None:
    """Find the ends where an option names one of them. With `any_names`, a plain list of companies will do."""
    outward = bool(options.from_company)
    fixed = EdgeEnd(None, company=options.from_company or options.to_company)
    chosen = _chosen(table, table.named(options.to_column if outward else options.from_column))
    parties = {
        r: party_end(table, headers.SUPPLIER if r is Relation.SUPPLIERS else p) for r, p in headers.PARTIES.items()
    }
    expected = Relation.CUSTOMERS if outward else Relation.SUPPLIERS
    relation = next((r for r in (expected, *Relation) if parties[r] and chosen in (None, parties[r])), expected)
    if not chosen and not any_names and _supplier_and_customer(table, options):
        return None
    named = table.named(options.name_column)
    other = (
        chosen
        or parties[relation]
        or (EdgeEnd(named) if named else party_end(table, headers.COMPANY) if any_names else None)
    )
    if other is None:
        return None
    return EdgeEnds(fixed, other, relation.known) if outward else EdgeEnds(other, fixed, relation.inverse.known)


def mentions_at(table: TextTable, end: EdgeEnd) -> list[Mention]:
    """Return how each row names the company at one end."""
    if end.column is None:
        return [Mention(str(end.company), fixed=True)] * len(table.numbers)
    if not end.names:
        return list(map(cache(lambda cell: Mention(str(cell))), table.column(end.column)))

    @cache
    def with_name(id_: str, name: str) -> Mention:
        return Mention(cells.one_line(name)) if cells.is_no_name(id_) else Mention(str(id_), cells.one_line(name))

    return list(map(with_name, table.column(end.column), table.column(end.names)))


def has_dealings(table: TextTable) -> bool:
    return bool(_money_columns(table) or ledger_headers.date_columns(table.columns))


def type_column(table: TextTable) -> str | None:
    """Of the columns that may hold the type of relationship, return the one whose words most often are types."""
    found = [column for column in table.columns if headers.key(column) in headers.TYPE]
    found.sort(
        key=lambda column: (-_share(table, column, edge_words.edge_type), headers.TYPE.index(headers.key(column)))
    )
    return next(iter(found), None)


def _is_company_table(table: TextTable, options: ReadOptions) -> bool:
    if exported.is_export(table):
        return "target" not in table.columns or "id" in table.columns[:1]
    lists = [column for column in table.columns if headers.key(column).endswith("s") and headers.list_relation(column)]
    if len(lists) > 1 and party_end(table, headers.COMPANY):
        return True
    return bool(table.named(options.name_column) and (text_columns(table, options) or not _has_pair(table, options)))


def _has_pair(table: TextTable, options: ReadOptions) -> bool:
    return bool(_supplier_and_customer(table, options) or _bare_pair(table, options))


def _describes_companies(table: TextTable, options: ReadOptions) -> bool:
    return bool(text_columns(table, options) and table.find(["name", "companyname"]))


def _typed_pair(table: TextTable, _: ReadOptions) -> EdgeEnds | None:
    """`source` and `target` beside a column of types outweigh all else."""
    column = type_column(table)
    if column and (not table.numbers or _share(table, column, edge_words.edge_type) >= 0.5):
        return _generic_pair(table)
    return None


def _owner_and_owned(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    """Beside a plain `Company`, an `Owner` may be a colleague, so that pair counts only with a stake."""
    owner, owned = party_end(table, headers.OWNER), party_end(table, headers.OWNED)
    if owner and owned:
        return EdgeEnds(owner, owned, OWNS.type)
    company, other = party_end(table, headers.COMPANY), owner or owned
    if not company or not other or not stake_column(table, other[:2]) or text_columns(table, options):
        return None
    return EdgeEnds(owner or company, owned or company, OWNS.type)


def _supplier_and_customer(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    source, target = party_end(table, headers.SUPPLIER), party_end(table, headers.CUSTOMER)
    if source and target and (has_dealings(table) or not _describes_companies(table, options)):
        return EdgeEnds(source, target, _SELLS_TO)
    return None


def _ledger(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    """Find a supplier beside whoever paid it. A description in such a table is of what was bought."""
    supplier, payer = party_end(table, headers.SUPPLIER), party_end(table, headers.PAYER)
    if not supplier or not payer or any(map(table.named, options.text_column)):
        return None
    if _describes_companies(table, options) and not has_dealings(table):
        return None
    if payer != party_end(table, headers.COMPANY) or not headers.key(payer.column or "").startswith("company"):
        return EdgeEnds(supplier, payer, _SELLS_TO)
    return None


def _bare_pair(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    return None if _describes_companies(table, options) and not options.type else _generic_pair(table)


def _company_and_partner(table: TextTable, options: ReadOptions) -> EdgeEnds | None:
    """Beside the description of a company that has one row, `supplier` is one of its columns."""
    company = party_end(table, _company_headers(table))
    if company is None or company.column is None:
        return None
    if text_columns(table, options) and not has_dealings(table) and not _varies_by_row(table, company.column, options):
        return None
    partners = [*((party, r.known) for r, party in headers.PARTIES.items()), (headers.PARTNER, None)]
    for party, implied in sorted(partners, key=lambda pair: pair[0] is headers.CUSTOMER):
        partner = party_end(table, party)
        # `id` or `name` beside `supplier` may be that supplier's own.
        if partner and not _same_company(company, partner, table):
            return EdgeEnds(company, partner, implied)
    return None


def _company_headers(table: TextTable) -> PartyHeaders:
    """Beside amounts and a supplier or customer, `Account` is a category. Elsewhere it is a company, as in a CRM."""
    has_party = party_end(table, headers.SUPPLIER) or party_end(table, headers.CUSTOMER)
    return headers.TRADER if has_party and _money_columns(table) else headers.COMPANY


def _money_columns(table: TextTable) -> list[str]:
    return ledger_headers.amount_columns(table.columns) or list(ledger_headers.debit_and_credit(table.columns))


def _same_company(company: EdgeEnd, partner: EdgeEnd, table: TextTable) -> bool:
    key, other = headers.key(company.column or ""), headers.key(partner.column or "")
    if company.names or partner.names or type_column(table):
        return False
    return (key == "name" and other.endswith(("id", "no", "number", "code"))) or (
        key == "id" and other.endswith("name")
    )


def _varies_by_row(table: TextTable, company: str, options: ReadOptions) -> bool:
    """Say whether a company's rows have different descriptions, so that the text is not about the company."""
    texts = table.column(text_columns(table, options)[0])
    return len(set(zip(table.column(company), texts, strict=True))) >= 1.5 * len(set(table.column(company))) > 0


def _generic_pair(table: TextTable) -> EdgeEnds | None:
    for start, end in headers.ENDS:
        source, target = party_end(table, start), party_end(table, end)
        if source and target and not (_is_period(table, source) and _is_period(table, target)):
            return EdgeEnds(source, target)
    return None


def _is_period(table: TextTable, end: EdgeEnd) -> bool:
    """`From` and `To` are as often dates."""
    if headers.key(end.column or "") not in (*headers.START, *headers.END):
        return False
    other_names = table.find((*headers.COMPANY.names, *headers.SUPPLIER.names))
    return bool(other_names) and _share(table, end.column or "", lambda c: dates.orders_of(dates.without_time(c))) > 0.5


def _refuse_half_a_ledger(table: TextTable, options: ReadOptions) -> None:
    for party, option, who in ((headers.SUPPLIER, "to", "paid"), (headers.CUSTOMER, "from", "was paid")):
        end = party_end(table, party)
        if (
            not end
            or not end.column
            or party_end(table, _company_headers(table), names_only=True)
            or options.text_column
        ):
            continue
        amounts, days = _money_columns(table), ledger_headers.date_columns(table.columns)
        if amounts and (days or table.repeats(end.column)):
            raise InputError(
                f"{table.name} looks like a ledger, with {end.column!r} and {amounts[0]!r}, but no column says who "
                f"{who}. Name that company with {spell(f'{option}_company')}, or its column with "
                f"{spell(f'{option}_column')}. If it is a list of companies after all, give "
                f"{spell('name_column')} {end.names or end.column!r}."
            )


def party_end(table: TextTable, party: PartyHeaders, *, names_only: bool = False) -> EdgeEnd | None:
    ids, names = None if names_only else table.find(party.ids), table.find((*party.names, *party.lists))
    if names and not ids and not names_only and headers.key(names)[1:].endswith("name"):
        ids = table.find([headers.key(names).removesuffix("name")])  # `Vendor` beside `Vendor Name`
    if ids and names and (not any(table.column(ids)) or (headers.key(ids) == "id" and _counts_rows(table, ids, names))):
        return EdgeEnd(names)
    return EdgeEnd(ids, names) if ids else EdgeEnd(names) if names else None


def _counts_rows(table: TextTable, ids: str, names: str) -> bool:
    return table.repeats(names) and not table.repeats(ids)


def _chosen(table: TextTable, column: str | None) -> EdgeEnd | None:
    """A column of ids brings the names beside it, but one of names goes by name alone."""
    if column is None:
        return None
    parties = [headers.SUPPLIER, headers.PAYER, headers.OWNER, headers.OWNED, *headers.PARTIES.values()]
    parties += [party for pair in headers.ENDS for party in pair]
    return next(
        (end for party in parties if (end := party_end(table, party)) and end.column == column), EdgeEnd(column)
    )


def _share(table: TextTable, column: str, test: Callable[[str], object]) -> float:
    sample = list(filter(None, table.column(column)[:200]))
    return sum(bool(test(cell)) for cell in sample) / max(len(sample), 1)
