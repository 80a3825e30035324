// A company's current suppliers that none of its other ones is known or inferred to compete with.
// $company: a company's id, name or alias, in any case
// $min_confidence = 0.5: an inferred competitor counts from this confidence
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[r:SUPPLIES|CONSUMES]-(s:Company)
WHERE (type(r) = 'CONSUMES') = (startNode(r) = c) AND s <> c
  AND coalesce(r.since <= date(), true) AND coalesce(r.until >= date(), true)
  // A verdict outranks files.
  AND NOT EXISTS {
    (s)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(c)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = s)
  }
WITH c, s, max(r.amount) AS amount
WITH c, collect(s) AS suppliers, collect([s, amount]) AS rows
UNWIND rows AS row
WITH suppliers, row[0] AS s, row[1] AS amount
WHERE NOT EXISTS {
  (s)-[r:COMPETES|INFERRED_COMPETES]-(rival)
  WHERE rival IN suppliers AND rival <> s AND coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.5)
    AND NOT EXISTS { (s)-[no:NOT_COMPETES]-(rival) WHERE 'review' IN no.sources }
}
RETURN s.id AS id, s.name AS supplier, amount
ORDER BY amount IS NULL, amount DESC, supplier
