"""These options say how files are to be read. `load` takes every one of them."""

from dataclasses import dataclass

from supplygraph.support.context import spell
from supplygraph.support.errors import InputError
from supplygraph.support.options import Options, option

NO_COLUMN = "none"
"""As the column of amounts or categories, this says that the file has no such column."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    source: str | None = option("Who states this. By default, the file's name.")
    sheet: str | None = option("The sheet of a workbook. By default, all that hold companies or relationships.")
    encoding: str | None = option("Such as utf-8 or cp1250. By default it is detected.", metavar="NAME")
    id_column: str | None = option("The column of company ids.")
    name_column: str | None = option("The column of company names.")
    text_column: tuple[str, ...] = option("The column of descriptions. Several are joined.", ())
    from_column: str | None = option("The column of each relationship's first company.")
    to_column: str | None = option("The column of its second company.")
    from_company: str | None = option("The first company of every row, as for a customer list.", metavar="COMPANY")
    to_company: str | None = option("The second company of every row, as for a vendor list.", metavar="COMPANY")
    type: str | None = option("The type of every relationship, such as supplies; or the column of types.")
    other_types: str = option("What to do with rows of any other type.", "refuse", choices=("refuse", "skip"))
    amount_column: str | None = option("The column of amounts, or none.")
    currency: str | None = option("The currency of amounts that state none, such as GBP.", metavar="CODE")
    purchases: str | None = option(
        "The sign that the file gives to purchases; credits are negative. By default it is detected.",
        choices=("positive", "negative"),
    )
    category_column: str | None = option("The column that says what was paid for, or none.")
    date_column: str | None = option("The column of the dates of payments.")
    start_column: str | None = option("The column of the dates on which contracts began.")
    end_column: str | None = option("The column of the dates on which they ended.")
    date_order: str | None = option(
        "Whether the day, the month or the year comes first.", choices=("dmy", "mdy", "ymd")
    )
    decimal: str | None = option("The decimal mark.", choices=("point", "comma"))
    id_prefix: str = option("Put this before every id, to keep two systems apart.", "")
    unknown: str | None = option(
        "What to do with rows that name unknown companies. By default, create for a ledger and refuse otherwise.",
        choices=("refuse", "skip", "create"),
    )
    exact_names: bool = option("Link no name that is spelled otherwise.", False)
    may_ask: bool = True
    """If true, an ambiguous number or date refuses the load. If false, its column stays text."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.currency is not None:
            from supplygraph.loaders.columns import currencies  # here, so that the command line's help stays quick

            if not currencies.code(self.currency):
                raise InputError(f"{spell('currency', self.currency)} is not known. Give an ISO code, such as GBP.")
        if self.from_company and self.to_company:
            raise InputError(
                f"Give only one of {spell('from_company')} and {spell('to_company')}. Each row names the other end."
            )

    @property
    def dealing_columns(self) -> list[str]:
        """Return the columns of amounts, categories and dates that the user has named."""
        optional = (column for column in (self.amount_column, self.category_column) if column != NO_COLUMN)
        return list(filter(None, (*optional, self.date_column, self.start_column, self.end_column)))

    @property
    def columns(self) -> list[str]:
        """Return all the columns that the user has named."""
        of_companies = self.id_column, self.name_column, *self.text_column, self.from_column, self.to_column
        return [*filter(None, of_companies), *self.dealing_columns]
