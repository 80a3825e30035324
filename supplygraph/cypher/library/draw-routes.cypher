// The likeliest inference between two companies, with its routes and any known edge, for the Browser.
// $company: a company's id, name or alias, in any case
// $other: the other company's id, name or alias, in any case
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
WITH c, COLLECT { MATCH (x:Company) WHERE x.id = $other OR x.name = $other RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($other)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS other
MATCH direct = (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED
  |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other)
WITH direct, r, startNode(r) AS a, endNode(r) AS b
ORDER BY r.confidence IS NULL DESC, a = c DESC, r.confidence DESC
// One inference is drawn, the company's own if it has one: two sets of routes make a tangle.
WITH collect(CASE WHEN r.confidence IS NULL THEN direct END) AS stated,
     head(collect(CASE WHEN r.confidence IS NOT NULL THEN [direct, r, a, b] END)) AS best
WITH stated, best[0] AS direct, best[1] AS r, best[2] AS a, best[3] AS b
UNWIND stated + coalesce(direct, []) + COLLECT {
  UNWIND range(0, coalesce(size(r.route_similar), 0) - 1) AS i
  MATCH (similar:Company {id: r.route_similar[i]}), (related:Company {id: r.route_related[i]})
  MATCH route = (a)-[:DESCRIBED_LIKE]-{0,1}(similar)-[edge:SUPPLIES|CONSUMES|COMPETES]-(related)
  WHERE CASE WHEN type(r) = 'INFERRED_COMPETES' THEN type(edge) = 'COMPETES'
        ELSE type(edge) <> 'COMPETES' AND ('INFERRED_' + type(edge) = type(r)) = (startNode(edge) = similar) END
  MATCH last = (related)-[:DESCRIBED_LIKE]-{0,1}(b)
  UNWIND [route, last] AS part
  WITH part WHERE length(part) > 0
  RETURN part
} AS path
RETURN path
