// The stored routes behind the inferences between two companies, as a table.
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
MATCH (c)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other)
UNWIND range(0, coalesce(size(r.route_similar), 0) - 1) AS i
UNWIND COLLECT { MATCH (x:Company {id: r.route_similar[i]}) RETURN x } AS similar
MATCH (related:Company {id: r.route_related[i]})
RETURN startNode(r).name AS company, type(r) AS type, endNode(r).name AS target, r.confidence AS confidence,
       similar.name AS similar, related.name AS related, r.route_strength[i] AS strength,
       CASE r.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis
ORDER BY confidence DESC, company, type, i
