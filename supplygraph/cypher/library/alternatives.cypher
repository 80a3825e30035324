// Who could replace a supplier: its known and inferred competitors, and how many of its customers they serve.
// $supplier: the supplier's id, name or alias, in any case
// $min_confidence = 0.0: leave out inferences below this
WITH COLLECT { MATCH (x:Company) WHERE x.id = $supplier OR x.name = $supplier RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($supplier)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS s
MATCH (s)-[r:COMPETES|INFERRED_COMPETES]-(other:Company)
WHERE other <> s AND coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.0)
  // A company that seems to be of the supplier's group would stop with it.
  AND NOT coalesce(r.same_group, false)
  // A verdict outranks files.
  AND NOT EXISTS { (s)-[no:NOT_COMPETES]-(other) WHERE 'review' IN no.sources }
WITH s, other, max(type(r) = 'COMPETES') AS known, max(r.confidence) AS confidence
RETURN other.id AS id, other.name AS name, known, confidence, COUNT {
  MATCH (s)-[a:SUPPLIES|CONSUMES]-(customer:Company)-[b:SUPPLIES|CONSUMES]-(other)
  WHERE (type(a) = 'SUPPLIES') = (startNode(a) = s) AND (type(b) = 'SUPPLIES') = (startNode(b) = other)
    AND NOT EXISTS {
      (seller)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(customer)
      WHERE seller IN [s, other] AND 'review' IN no.sources
        AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = seller)
    }
  RETURN DISTINCT customer
} AS shared_customers
ORDER BY known DESC, confidence DESC, shared_customers DESC, name
