// name: all
MATCH (m:SupplyGraphMerge) RETURN m.of, m.into, m.names, m.own_edges

// name: record
// The node goes, so what its record does not hold is kept here.
MATCH (c:Company {id: $id})
MERGE (m:SupplyGraphMerge {of: $id})
SET m.into = $into, m.names = $names, m.own_edges = $own_edges, m.vector = c.embedding, m.stamp = c.embedding_of,
    m.labels = [label IN labels(c) WHERE label <> 'Company']
DETACH DELETE c
RETURN count(*) AS done

// name: take_back
MATCH (m:SupplyGraphMerge {of: $id}), (c:Company {id: $id})
CALL (m, c) {
  WITH m, c WHERE m.vector IS NOT NULL
  CALL db.create.setNodeVectorProperty(c, 'embedding', m.vector)
  SET c.embedding_of = m.stamp
}
FOREACH (label IN m.labels | SET c:$(label))
DELETE m
RETURN count(*) AS done

// name: forget
MATCH (m:SupplyGraphMerge) WHERE m.of IN $ids DELETE m
RETURN count(*) AS done

// name: own_edges
// All that is neither inferred nor a known edge between two companies.
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:!(<ANY_INFERRED>|DESCRIBED_LIKE)]-(other)
WHERE NOT (r:<KNOWN> AND other:Company AND other.id IS :: STRING NOT NULL) OR (type(r) IN $also AND r.sources IS NULL)
WITH DISTINCT r
RETURN elementId(r), type(r), properties(r),
       [n IN [startNode(r), endNode(r)] | CASE WHEN n:Company AND n.id IS :: STRING THEN n.id END],
       [n IN [startNode(r), endNode(r)] | [elementId(n), labels(n), n {.*, embedding: null}]]

// name: move_own_edges
// Neo4j hands a deleted edge's element id to a new one, so the edge must still have the type and ends that were read.
UNWIND $rows AS row
MATCH (was_start)-[old]->(was_end) WHERE elementId(old) = row.element
WITH row, old, [was_start, was_end] AS ends
WHERE type(old) = row.type AND all(i IN [0, 1] WHERE row.from[i] IS NULL OR ends[i].id = row.from[i])
OPTIONAL MATCH (start:Company {id: row.to[0]})
OPTIONAL MATCH (end:Company {id: row.to[1]})
WITH old, coalesce(start, startNode(old)) AS a, coalesce(end, endNode(old)) AS b
CREATE (a)-[new:$(type(old))]->(b)
SET new = properties(old)
DELETE old
RETURN count(*) AS done
