// Chains of up to three steps by which one company supplies another, with confidence multiplied along them.
// $company: a company's id, name or alias, in any case
// $other: the same for the company at the end of the chain
// $min_confidence = 0.0: leave out inferences below this
// A known step counts as 1. A chain with a step whose calibration is 'none' has no confidence.
// `basis` is that of its least certain step.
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
MATCH path = (c) (
  (seller)-[r:SUPPLIES|CONSUMES|INFERRED_SUPPLIES|INFERRED_CONSUMES]-(buyer:Company)
  WHERE (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = seller) AND coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.0)
){1,3} (other)
WITH nodes(path) AS companies, r AS steps
WHERE all(i IN range(1, size(companies) - 1) WHERE NOT companies[i] IN companies[..i])
  // A verdict outranks files.
  AND NOT EXISTS {
    UNWIND range(1, size(companies) - 1) AS i
    WITH companies[i - 1] AS a, companies[i] AS b
    MATCH (a)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(b)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = a)
  }
// Both spellings of a step make one chain, at the higher confidence.
WITH companies, min(size([step IN steps WHERE type(step) STARTS WITH 'INFERRED_'])) AS inferred_steps,
     min(size([step IN steps WHERE type(step) STARTS WITH 'INFERRED_' AND coalesce(step.calibration, '') <> 'read'])) AS unread,
     max(CASE WHEN none(step IN steps WHERE coalesce(step.calibration, '') = 'none')
         THEN reduce(product = 1.0, step IN steps |
           product * CASE WHEN type(step) STARTS WITH 'INFERRED_' THEN step.confidence ELSE 1 END) END) AS confidence
RETURN [company IN companies | company.name] AS chain, inferred_steps, round(confidence, 6) AS confidence,
       CASE WHEN inferred_steps = 0 THEN 'known' WHEN unread = 0 THEN 'read' ELSE 'inferred' END AS basis
ORDER BY coalesce(confidence, -1) DESC, size(chain), chain
LIMIT 50
