// A company's inferred competitors, from its own list and from theirs, each once at the higher confidence.
// $company: a company's id, name or alias, in any case
// $min_confidence = 0.0: leave out inferences below this
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[r:INFERRED_COMPETES]-(other:Company)
WHERE r.confidence >= coalesce($min_confidence, 0.0)
  // A file may have denied it since the inference was made.
  AND NOT EXISTS { (c)-[:NOT_COMPETES|UNRELATED]-(other) }
WITH other, r ORDER BY coalesce(r.calibration = 'read', false) DESC, r.confidence DESC, r.rank
WITH other, head(collect(r)) AS best
RETURN other.id AS id, other.name AS name, best.confidence AS confidence, best.calibration AS calibration,
       startNode(best).name AS inferred_for, best.reason AS reason,
       CASE best.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis, best.quotes[0] AS quote
ORDER BY confidence DESC, name
