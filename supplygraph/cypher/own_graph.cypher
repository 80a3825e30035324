// The user's own nodes and edges. Labels, types and property names are parameters, and never part of the text.

// name: nodes
MATCH (n:$($label))
RETURN elementId(n), n:Company, n {.*, embedding: CASE WHEN n.embedding IS NOT NULL THEN true END}

// name: edges
MATCH (a)-[r:$($type)]->(b)
RETURN elementId(a), CASE WHEN a:Company THEN a.id END, elementId(b), CASE WHEN b:Company THEN b.id END, properties(r)

// name: labels
CALL db.labels() YIELD label WHERE NOT label STARTS WITH 'SupplyGraph' RETURN label ORDER BY label

// name: types
CALL db.relationshipTypes()
