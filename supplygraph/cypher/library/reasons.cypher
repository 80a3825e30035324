// Why each of two companies is suggested for the other.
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
RETURN startNode(r).name AS company,
       CASE type(r) WHEN 'INFERRED_SUPPLIES' THEN 'supplies' WHEN 'INFERRED_CONSUMES' THEN 'buys from'
       ELSE 'competes with' END AS probably,
       endNode(r).name AS target, r.confidence AS confidence, r.reason AS reason,
       CASE r.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis, r.quotes[0] AS quote
ORDER BY confidence DESC, startNode(r) = c DESC
