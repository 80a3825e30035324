"""This module counts how a whole load names its companies, so that no decision depends on which row comes first."""

from collections import Counter, defaultdict
from functools import cached_property

from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, Mention
from supplygraph.loaders.resolve.spellings import Usage
from supplygraph.matching.spelling import spelling


class MentionCounts:
    def __init__(self, batch: Batch) -> None:
        listed = Counter(
            Mention(row.id, row.name) if row.id else Mention(row.name)
            for table in batch.companies
            for row in table.rows
            if row.name
        )
        counts = listed.copy()
        for table in batch.edges:
            counts.update(row.source for row in table.rows)
            counts.update(row.target for row in table.rows)
        self.usage: dict[str, Usage] = {}
        self.names_of_ids: dict[str, Counter[str]] = defaultdict(Counter)
        """This counts the names that are written beside each id."""
        for mention, rows in counts.items():
            name = cells.one_line(mention.name or mention.typed)
            before = self.usage.get(name, Usage())
            without_id, in_table = before.without_id or not mention.name, before.in_company_table or mention in listed
            self.usage[name] = Usage(without_id, in_table, before.rows + rows)
            if mention.name:
                self.names_of_ids[mention.typed][name] += rows

    def name_of(self, id_: str) -> str:
        """Return the name that is most often written beside an id."""
        names = self.names_of_ids[id_]
        return max(names, key=lambda name: (names[name], name))

    def has_several_ids(self, name: str) -> bool:
        """Say whether the load gives different ids to this name and its other spellings."""
        return len(self._ids_by_key.get(spelling(name).key, ())) > 1

    @cached_property
    def _ids_by_key(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for id_, names in self.names_of_ids.items():
            for name in names:
                found[spelling(name).key].add(cells.identifier(id_))
        return found
