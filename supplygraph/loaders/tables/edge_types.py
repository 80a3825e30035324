"""This module decides the type of relationship in each row of a table."""

from collections import Counter

from supplygraph.domain.relations import Role
from supplygraph.loaders.columns import edge_words
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.table import Row, TextTable
from supplygraph.loaders.tables.ends import EdgeEnds, type_column
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import count, some, with_article


def read_types(table: TextTable, ends: EdgeEnds, options: ReadOptions) -> tuple[str | None, list[str]]:
    """Return the column of types, if one is used, and each row's type. Rows of other types may be dropped."""
    column = _type_source(table, ends, options)
    spelled = table.column(column) if column else [str(options.type or ends.implied_type)] * len(table.numbers)
    meanings = {word: edge_words.edge_type(word) for word in dict.fromkeys(spelled)}
    if foreign := Counter(word for word in spelled if meanings[word] is None):
        counts = some((f"{word!r} in {count(number, 'row')}" for word, number in foreign.most_common()), 10)
        if options.other_types == "refuse" or foreign.total() == len(spelled):
            first = next(iter(foreign))
            way_out = (
                f"one {spell('type')} for all rows" if foreign.total() == len(spelled) else spell("other_types", "skip")
            )
            raise InputError(
                f"{table.first(column or '', first)}: {first!r} is not a type of relationship. The file has {counts}. "
                f"Use {edge_words.EXAMPLES}; or give {way_out}."
            )
        table.warnings.append(f"{table.name}: left out other types of relationship: {counts}.")
        table.drop(table.numbers_of(column or "", foreign), "other type of relationship")
        spelled = table.column(column or "")
    known = {word: meaning for word, meaning in meanings.items() if meaning}
    for word, (edge_type, either_way) in known.items():
        if either_way:
            table.warnings.append(_direction_warning(table, table.row(spelled.index(word)), ends, word, edge_type))
    return column, [known[word][0] for word in spelled]


def _type_source(table: TextTable, ends: EdgeEnds, options: ReadOptions) -> str | None:
    """Return the column that has the types, or None where one type holds for all rows."""
    beside, meaning = type_column(table), edge_words.edge_type(options.type or "")
    if options.type and not meaning:
        if column := table.named(options.type):
            return column
        raise InputError(
            f"{spell('type')}: {options.type!r} is not a type of relationship or a column. Use {edge_words.EXAMPLES}."
        )
    if meaning and ends.implied_type not in (None, meaning[0]) and ends.source.column and ends.target.column:
        table.warnings.append(
            f"{table.name}: the headers {ends.source} and {ends.target} say {ends.implied_type}, "
            f"but {spell('type')} makes every row {meaning[0]}."
        )
    if not meaning and not ends.implied_type:
        if not beside:
            raise table.missing(
                "column for the type of relationship", f"Name it, or one type for all rows, with {spell('type')}."
            )
        return beside
    if beside and meaning:
        table.warnings.append(f"{table.name}: {spell('type')} makes every row {meaning[0]}, whatever {beside!r} says.")
    elif beside and any(map(edge_words.edge_type, set(table.column(beside)))):
        table.warnings.append(
            f"{table.name}: the headers say how these companies are related, so {beside!r} is only kept as a "
            f"property. To read the types from it, give {spell('type')} {beside!r}."
        )
    return None


def _direction_warning(table: TextTable, row: Row, ends: EdgeEnds, word: str, edge_type: str) -> str:
    a, b = (end.company or row.cells[end.names or end.column or ""] for end in (ends.source, ends.target))
    noun, is_ = Role.of_type(edge_type).noun, "is not" if edge_type.startswith("NOT_") else "is"
    return (
        f'{table.at(row)}: {word!r} was read as "{b} {is_} {with_article(noun)} of {a}". '
        f"If it is the other way round, write '{noun} of', or swap {spell('from_column')} and {spell('to_column')}."
    )
