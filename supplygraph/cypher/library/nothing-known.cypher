// Companies with no known edge of any kind, and how many inferences they have.
// $limit = 100: the most rows to return
MATCH (c:Company)
WHERE NOT EXISTS { (c)-[:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED]-(:Company) }
WITH c ORDER BY c.name LIMIT toInteger(coalesce($limit, 100))
RETURN c.id AS id, c.name AS name, COUNT { (c)-[:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]->() } AS inferred
