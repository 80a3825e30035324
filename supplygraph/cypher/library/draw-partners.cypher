// A company's partners of one relation: all that are known or read, and the best inferred ones, for the Browser.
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
UNWIND CASE WHEN type(r) = 'UNRELATED' THEN ['customers', 'suppliers', 'competitors']
  WHEN type(r) ENDS WITH 'COMPETES' THEN ['competitors']
  WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN ['customers'] ELSE ['suppliers'] END AS relation
WITH c, path, r, other, relation,
  CASE WHEN type(r) =~ 'NOT_.*|UNRELATED' THEN 'rejected' WHEN NOT type(r) STARTS WITH 'INFERRED_' THEN 'known'
  WHEN r.calibration = 'read' THEN 'read' ELSE 'inferred' END AS basis
WHERE relation = coalesce($relation, 'suppliers')
// One edge decides each claim: a verdict outranks files, and files outrank what was read or inferred.
WITH c, path, r, other, relation, basis
ORDER BY coalesce('review' IN r.sources, false) DESC, basis = 'known' DESC, basis = 'rejected' DESC, basis = 'read' DESC,
  r.confidence DESC, startNode(r) = c DESC
WITH c, other, relation, collect(path)[0] AS path, collect(r)[0] AS r, collect(basis)[0] AS basis
WITH relation, basis, path, r, other.name AS name, CASE WHEN basis IN ['read', 'inferred'] THEN r.confidence END AS confidence
WHERE basis <> 'rejected'
WITH relation, basis, {name: name, confidence: confidence, r: r, path: path} AS row ORDER BY row.confidence DESC, row.name
WITH relation, basis, collect(row) AS found
UNWIND CASE basis WHEN 'inferred' THEN found[..toInteger(coalesce($top, 3))] ELSE found END AS row
RETURN relation, row.name AS name, basis, row.confidence AS confidence, row.r.reason AS reason,
       row.r.quotes[0] AS quote, row.path AS path
ORDER BY relation, basis = 'known' DESC, basis = 'read' DESC, confidence DESC, name
