// A company with its best known and inferred partners, for the Browser.
// $company: a company's id or name
// $top = 3: how many of each type of edge
MATCH (c:Company) WHERE c.id = $company OR c.name = $company
MATCH path = (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES
  |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other:Company)
WHERE other <> c AND (r.rank IS NULL OR startNode(r) = c)
WITH type(r) AS type, path ORDER BY r.rank, other.name
WITH type, collect(path)[..toInteger($top)] AS paths
UNWIND paths AS path
RETURN path
