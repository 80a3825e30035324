"""The options that say how files are to be read."""

from __future__ import annotations

from dataclasses import dataclass

from supplygraph.support.errors import InputError

_CHOICES = {
    "date_order": ("dmy", "mdy"),
    "decimal": ("point", "comma"),
    "other_types": ("refuse", "skip"),
    "unknown": ("refuse", "skip", "create"),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    source: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    id_column: str | None = None
    name_column: str | None = None
    text_columns: tuple[str, ...] = ()
    from_column: str | None = None
    to_column: str | None = None
    from_company: str | None = None
    to_company: str | None = None
    type: str | None = None
    other_types: str = "refuse"
    amount_column: str | None = None
    date_column: str | None = None
    start_column: str | None = None
    end_column: str | None = None
    date_order: str | None = None
    decimal: str | None = None
    id_prefix: str = ""
    unknown: str = "refuse"
    exact_names: bool = False
    may_ask: bool = True
    """Whether a format that is in doubt refuses the load. If not, its column stays text."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise InputError(f"--{name.replace('_', '-')} must be one of {', '.join(choices)}.")
        if self.from_company and self.to_company:
            raise InputError("Give only one of --from-company and --to-company. Each row names the other end.")

    @property
    def columns(self) -> list[str]:
        ends = self.from_column, self.to_column
        dealings = self.amount_column, self.date_column, self.start_column, self.end_column
        return list(filter(None, (self.id_column, self.name_column, *self.text_columns, *ends, *dealings)))
