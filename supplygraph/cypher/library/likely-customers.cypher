// A company's inferred customers, from its own list and from theirs, each once at the higher confidence.
// $company: a company's id, name or alias, in any case
// $min_confidence = 0.0: leave out inferences below this
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES]-(other:Company)
WHERE (type(r) = 'INFERRED_SUPPLIES') = (startNode(r) = c) AND r.confidence >= coalesce($min_confidence, 0.0)
  // A file may have denied it since the inference was made.
  AND NOT EXISTS {
    (c)-[no:NOT_SUPPLIES|NOT_CONSUMES|UNRELATED]-(other)
    WHERE type(no) = 'UNRELATED' OR (type(no) = 'NOT_SUPPLIES') = (startNode(no) = c)
  }
WITH other, r ORDER BY coalesce(r.calibration = 'read', false) DESC, r.confidence DESC, r.rank
WITH other, head(collect(r)) AS best
RETURN other.id AS id, other.name AS name, best.confidence AS confidence, best.calibration AS calibration,
       startNode(best).name AS inferred_for, best.reason AS reason,
       CASE best.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis, best.quotes[0] AS quote
ORDER BY confidence DESC, name
