"""The reading side of a load by itself: files in, statements out, with no graph."""

from collections import defaultdict

from supplygraph.domain.dealings import total
from supplygraph.domain.values import Company
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.read import read_files
from supplygraph.loaders.resolve.resolver import resolve


class Loaded:
    def __init__(self, *files, existing=(), **options):
        reading = ReadOptions(**options)
        self.batch = read_files(files, reading)
        self.stated = resolve(self.batch, {company.id: company for company in existing}, {}, reading, "")
        self.said = " ".join([*self.batch.notes, *self.batch.warnings, *self.stated.warnings])
        self.dealings = [dealing for edge in self.stated.edges.values() for dealing in edge.dealings]
        self.total = total(dealing.amount for dealing in self.dealings)
        self.days = [dealing.paid and dealing.paid.isoformat() for dealing in self.dealings]
        known = {company.id for company in existing}
        self.created = [
            Company(id_, name, sources=("",)) for id_, name in self.stated.names.items() if id_ not in known
        ]

    def totals(self, end=0):
        """Return the total of each supplier, or with `end=1` of each buyer."""
        amounts = defaultdict(list)
        for (*_, key), edge in self.stated.edges.items():
            amounts[key[end]] += [dealing.amount for dealing in edge.dealings]
        return {id_: total(found) for id_, found in amounts.items()}

    def links(self):
        """Return the company of each way in which a supplier is written."""
        return {row.source: key[0] for (*_, key), edge in self.stated.edges.items() for row in edge.rows}
