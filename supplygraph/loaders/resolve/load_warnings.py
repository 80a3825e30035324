"""These warnings are about what is kept as it was stated, but is worth a look."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from supplygraph.domain.relations import POSITIVE_TYPES
from supplygraph.domain.values import KnownEdge
from supplygraph.loaders.resolve.companies import CompanyResolver
from supplygraph.loaders.resolve.near_misses import near_misses
from supplygraph.matching.spelling import spelling
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some


def of_unknown_names(companies: CompanyResolver) -> Iterator[str]:
    """Say what became of the names that no company had."""
    names, skipped = companies.linker.names, companies.linker.unknown_names
    if ignored := companies.ignored:
        yield (
            f"No edge was made for {count(len(ignored), 'name')} in a company's row that no company has: "
            f"{some(ignored)}. If they are companies, give {spell('unknown', 'create')}."
        )
    if skipped:
        places = dict.fromkeys(place for rows in skipped.values() for place in rows)
        total = count(len(skipped), "unknown company")
        yield f"Skipped {count(len(places), 'row')} naming {total}: {some(places, 10, '; ')}."
    if created := companies.created:
        described = all(table and table.category_column for table in created.values())
        total = count(len(created), "unknown company") + ("" if described else ", with no description")
        yield f"Created {total}: {some(names[id_] for id_ in created)}."
        if pairs := near_misses({names[id_] for id_ in created}, names.values()):
            listed = some((f"{first!r} / {second!r}" for first, second in pairs), 10, "; ")
            yield f"Similar names, kept as separate companies (see `match` and `merge`): {listed}."


def of_companies(companies: CompanyResolver) -> Iterator[str]:
    names, places, conflicts, new = (
        companies.linker.names,
        companies.places,
        companies.conflicts,
        companies.first_stated,
    )
    if repeated := [f"{names[id_]} ({some(_short(rows), 4)})" for (_, id_), rows in places.items() if len(rows) > 1]:
        yield f"Several rows were joined for {count(len(repeated), 'company')}: {some(repeated, 10, '; ')}."
    if conflicts:
        listed = some(conflicts, 5, "; ")
        yield f"Repeated rows disagree on {count(len(conflicts), 'value')}, and the first was kept: {listed}."
    alike: dict[str, list[str]] = defaultdict(list)
    for id_, name in names.items() if new else ():
        alike[spelling(name).key or name].append(id_)
    if groups := [ids for ids in alike.values() if len(ids) > 1 and any(id_ in new for id_ in ids)]:
        listed = some((some((repr(names[id_]) for id_ in ids), 3, " / ") for ids in groups), 10, "; ")
        yield f"The same or nearly the same name, kept as separate companies (see `match` and `merge`): {listed}."
    undescribed = [id_ for id_ in dict.fromkeys(companies.out.row_ids) if not companies.description(id_)]
    edges = companies.out.edges.items() if undescribed else ()
    categorised = {id_ for (*_, key), said in edges if any(d.category for d in said.dealings) for id_ in key[:2]}
    if blank := [names[id_] for id_ in undescribed if id_ not in categorised]:
        yield f"No description for {count(len(blank), 'company')}, which can still be known partners: {some(blank)}."


def of_edges(keys: Collection[tuple[str, str, str]], names: Mapping[str, str]) -> Iterator[str]:
    if loops := [names[id_] for id_ in sorted(source for source, target, _ in keys if source == target)]:
        yield f"Kept {count(len(loops), 'edge')} from a company to itself: {some(dict.fromkeys(loops), 3)}."
    denied = {claim for key in keys if key[2] not in POSITIVE_TYPES for claim in KnownEdge(*key).claims()}
    affirmed = (claim for key in keys if key[2] in POSITIVE_TYPES for claim in KnownEdge(*key).claims())
    if both := denied and sorted(denied.intersection(affirmed)):
        examples = some((f"{names[a]} {relation.verb} {names[b]}" for relation, a, b in both), 2, "; ")
        yield f"Kept {count(len(both), 'claim')} stated as both true and false (see `query conflicts`): {examples}."


def _short(places: list[str]) -> list[str]:
    """Drop the table's name from places that are all in one table."""
    table = places[0].rpartition(", ")[0] + ", "
    return [place.removeprefix(table) for place in places] if all(p.startswith(table) for p in places) else places
