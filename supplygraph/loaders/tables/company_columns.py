"""In a table of relationships, a column such as `Supplier country` describes a company, and not the edge."""

from collections.abc import Iterable, Iterator
from typing import Any

from supplygraph.loaders import headers
from supplygraph.loaders.batch import EdgeTable, Mention
from supplygraph.loaders.tables.ends import EdgeEnd, EdgeEnds

_OF_A_COMPANY = headers.keys(
    "country countrycode city town county state province region address location postcode postalcode zip zipcode "
    "website url sector industry sic siccode naics naicscode"
)
_IF_NAMED = headers.keys("type size category")
"""These describe a company only after its role, as in `Vendor type`."""


def find(columns: Iterable[str], ends: EdgeEnds) -> Iterator[tuple[str, EdgeEnd, str]]:
    """Yield each column that describes a company, with that company's end and the name of the property.

    A bare `Country` counts only where the rows name one company each, as in a supplier list.
    """
    named = [end for end in (ends.source, ends.target) if end.column]
    for column in columns:
        if headers.key(column) in _OF_A_COMPANY and len(named) == 1:
            yield column, named[0], headers.property_name(column)
        role, *rest = headers.header_words(column) or [""]
        if "".join(rest) in (*_OF_A_COMPANY, *_IF_NAMED):
            # `Supplier Country` is stored as `Country`, where conditions look for it.
            name = headers.property_name(column)[len(role) :].lstrip(" _-.:")
            yield from ((column, end, name) for end in named if role in roles(end))


def collect(edges: EdgeTable, mentions: list[Mention], name: str, values: list[Any]) -> None:
    """Gather every value that the rows give each company."""
    for mention, value in zip(mentions, values, strict=True):
        if value is not None:
            found = edges.company_values.setdefault(mention, {}).setdefault(name, set())
            found.update(value if isinstance(value, list) else [value])


def roles(end: EdgeEnd) -> tuple[str, ...]:
    """Return the words that a header may use for the company at this end."""
    key = headers.key(end.column or "")
    party = next((p for p in (headers.SUPPLIER, headers.CUSTOMER) if key in (*p.ids, *p.names)), None)
    return party.names if party else ()
