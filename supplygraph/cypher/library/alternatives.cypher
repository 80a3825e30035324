// Who could replace a supplier: its known and inferred competitors, and how many of its customers they serve.
// $supplier: the supplier's id or name
// $min_confidence = 0.0: leave out inferences below this
MATCH (s:Company) WHERE s.id = $supplier OR s.name = $supplier
MATCH (s)-[r:COMPETES|INFERRED_COMPETES]-(other:Company)
WHERE other <> s AND coalesce(r.confidence, 1) >= $min_confidence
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
