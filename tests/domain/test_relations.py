import re
from pathlib import Path

import supplygraph
from supplygraph.domain.relations import POSITIVE_TYPES, Relation, claim

# IWSC's lists have their own names, and the users' queries run as they stand in any Browser.
MAY_SPELL_TYPES = ("domain/relations.py", "loaders/tables/iwsc.py", "cypher/library/", "local_neo4j/browser/guide.html")


def test_edge_types_are_spelled_only_where_they_are_declared():
    package = Path(supplygraph.__file__).parent
    literal = re.compile(rf"""["':|_]({"|".join(POSITIVE_TYPES)})["'|\] ]""")
    files = [path for suffix in ("py", "cypher", "grass") for path in package.rglob(f"*.{suffix}")]
    spelling = {path.relative_to(package).as_posix() for path in files if literal.search(path.read_text())}
    assert {name for name in spelling if not name.startswith(MAY_SPELL_TYPES)} == set()


def test_both_spellings_make_one_claim():
    assert all(claim(relation, "a", "b") == claim(relation.inverse, "b", "a") for relation in Relation)
    assert len({claim(relation, *pair) for relation in Relation for pair in ("ab", "ba")}) == 3
