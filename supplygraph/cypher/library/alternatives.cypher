// Who could replace a supplier: its known and inferred competitors, and how many of its customers they serve.
// $supplier: the supplier's id, name or alias, in any case
// $min_confidence = 0.0: leave out inferences below this
WITH COLLECT { MATCH (x:Company) WHERE x.id = $supplier OR x.name = $supplier RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($supplier)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS s
// Its known group is its controlling owners, and all that it or they control.
WITH s, COLLECT {
  MATCH path = (s)<-[:OWNS]-{0,20}()-[:OWNS]->{0,20}(member)
  WHERE all(o IN relationships(path) WHERE coalesce(o.stake, 1) > 0.5) AND NOT EXISTS {
    UNWIND relationships(path) AS o
    WITH startNode(o) AS owner, endNode(o) AS owned
    MATCH (owner)-[no:NOT_OWNS]->(owned) WHERE 'review' IN no.sources
  }
  RETURN DISTINCT member
} AS family
MATCH (s)-[r:COMPETES|INFERRED_COMPETES]-(other:Company)
WHERE other <> s AND coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.0)
  // A company that is of the supplier's group, or seems to be, would stop with it.
  AND NOT other IN family AND NOT coalesce(r.same_group, false)
  // A verdict outranks files.
  AND NOT EXISTS { (s)-[no:NOT_COMPETES|UNRELATED]-(other) WHERE 'review' IN no.sources OR type(r) <> 'COMPETES' }
WITH s, other, max(type(r) = 'COMPETES') AS known, max(r.confidence) AS confidence,
     max(r.calibration = 'read') AS was_read
RETURN other.id AS id, other.name AS name, known, confidence, COUNT {
  MATCH (s)-[a:SUPPLIES|CONSUMES]-(customer:Company)-[b:SUPPLIES|CONSUMES]-(other)
  WHERE (type(a) = 'SUPPLIES') = (startNode(a) = s) AND (type(b) = 'SUPPLIES') = (startNode(b) = other)
    AND NOT EXISTS {
      (seller)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(customer)
      WHERE seller IN [s, other] AND 'review' IN no.sources
        AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = seller)
    }
  RETURN DISTINCT customer
} AS shared_customers, CASE WHEN known THEN 'known' WHEN was_read THEN 'read' ELSE 'inferred' END AS basis
ORDER BY known DESC, confidence DESC, shared_customers DESC, name
