// The same for one relation alone, so that all who are drawn are customers, say.
// $company: a company's id, name or alias, in any case
// $relation = "suppliers": customers, suppliers or competitors
// $top = 3: how many inferred partners
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH path = (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED
  |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other:Company)
WITH DISTINCT c, path, r, other, type(r) STARTS WITH 'INFERRED_' AS inferred,
  CASE WHEN type(r) ENDS WITH 'COMPETES' THEN 'competitors' WHEN type(r) = 'UNRELATED' THEN 'unrelated'
  WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN 'customers' ELSE 'suppliers' END AS relation
WHERE relation = coalesce($relation, 'suppliers')
// An inferred partner is drawn once, from its own list if it is on that, and in the order of the likely-… queries.
WITH path, r, other, inferred, relation ORDER BY r.confidence DESC, startNode(r) = c DESC
WITH other, inferred, relation, collect(path) AS paths, collect(r) AS edges
WITH other, inferred, relation, paths, edges[0] AS r ORDER BY r.confidence DESC, other.name
WITH inferred, relation, collect([other.name, r, CASE WHEN inferred THEN paths[..1] ELSE paths END]) AS found
UNWIND CASE WHEN inferred THEN found[..toInteger(coalesce($top, 3))] ELSE found END AS own
UNWIND own[2] AS path
RETURN relation, own[0] AS name, own[1].confidence AS confidence, own[1].reason AS reason, path
ORDER BY relation, inferred, confidence DESC, name
