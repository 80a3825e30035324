"""Keeping all the amounts that a graph shows in one currency and unit."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from supplygraph.domain.dealings import Amount, Dealing
from supplygraph.domain.money import Denomination, scale_of
from supplygraph.graph.sources import Source
from supplygraph.loaders.rates import ExchangeRates
from supplygraph.loaders.resolve.statements import Statements
from supplygraph.provenance.statements import Statement


def commonest_currencies(stated: Statements) -> dict[str, str]:
    """Return for each source with amounts the currency that most of them state, or "". Earlier files come first."""
    listed: dict[str, list[str]] = defaultdict(list)
    for (_, _, source, _), said in sorted(stated.edges.items(), key=lambda entry: entry[0][0].place):
        if currencies := [dealing.currency for dealing in said.dealings if dealing.amount is not None]:
            listed[source] += currencies
    counts = {source: Counter(currencies) for source, currencies in listed.items()}
    return {
        source: max(sorted(filter(None, seen)), key=seen.__getitem__, default="") for source, seen in counts.items()
    }


def choose_denomination(
    before: Denomination | None,
    sources: Mapping[str, Source],
    replaced: Collection[str],
    stated: Statements,
    report_currency: str | None,
) -> Denomination | None:
    """The first source to state a currency sets the graph's, and the first with amounts its unit.

    They hold for as long as any source that states them remains, or until the user chooses another currency.
    """
    remaining = [s.currency for name, s in sources.items() if name not in replaced and s.currency is not None]
    arriving = list(commonest_currencies(stated).values())
    chosen = report_currency or (before.currency if before and before.chosen else "")
    if not (remaining or chosen or arriving):
        return None
    if not arriving and not chosen and not before:  # only amounts from format 2, whose unit is not known
        return None
    kept = before.currency if before and any(remaining) else ""
    headers = (table.amount_column for table in stated.tables if table.amount_column)
    scale = before.scale if before and remaining else scale_of(next(headers, ""))
    return Denomination(chosen or kept or next(filter(None, arriving), ""), scale, bool(chosen))


def convert(statement: Statement, to: Denomination, rates: ExchangeRates) -> None:
    """Give a statement's dealings their values in the graph's currency and unit."""
    file, was_in = statement.file, statement.valued_in
    scale = scale_of(file.amount_column) / to.scale if file.amount_column else 1
    statement.default_currency = to.currency and (statement.default_currency or to.currency)

    def value(dealing: Dealing) -> Amount | None:
        currency = dealing.currency or statement.default_currency
        if was_in and dealing.converted is not None and not rates.has(currency, to.currency):
            # The user's own rate brought it into the old currency, and need not be given again.
            return value_in(dealing.converted, was_in, dealing, 1, to, rates)
        return value_in(dealing.amount, currency, dealing, scale, to, rates)

    stated_in = {dealing.currency or statement.default_currency for dealing in statement.dealings}
    if was_in or scale != 1 or stated_in != {to.currency}:
        values = zip(statement.dealings, map(value, statement.dealings), strict=True)
        statement.dealings = tuple(d._replace(converted=None if v == d.amount else v) for d, v in values)
    statement.valued_in = to.currency


def value_in(
    amount: Amount | None, currency: str, dealing: Dealing, scale: float, to: Denomination, rates: ExchangeRates
) -> Amount | None:
    """Convert an amount at the rate of a dealing's day, to the hundredth of one unit of the currency."""
    factor = scale * (rates.rate(currency, to.currency, dealing.day) if currency and currency != to.currency else 1)
    return amount if amount is None or factor == 1 else round(amount * factor, 1 + len(str(to.scale)))
