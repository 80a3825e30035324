// A company's record says which source stated which value, for it and for the known edges that leave it. It has no
// edge to the company, so that a plain DELETE works, and it is written in the same statement as what it describes.
// Its key is `of`, so that a user's `MATCH (n {id: …})` finds only the company.

// name: all
MATCH (r:SupplyGraphRecord) RETURN r.of, r.company, CASE WHEN $edges THEN r.edges END

// name: by_ids
MATCH (r:SupplyGraphRecord) WHERE r.of IN $ids RETURN r.of, r.company, CASE WHEN $edges THEN r.edges END

// name: write_only
UNWIND $rows AS row
MERGE (r:SupplyGraphRecord {of: row.id})
SET r.company = row.company, r.edges = row.edges
RETURN count(*) AS done

// name: write_companies
UNWIND $rows AS row
MERGE (c:Company {id: row.id})
SET c += row.properties
MERGE (r:SupplyGraphRecord {of: row.id})
SET r.company = row.record
RETURN count(*) AS done

// name: attach_nodes
// Neo4j hands a deleted node's element id to a new one, so the node must still have the label and id that were read.
UNWIND $rows AS row
MATCH (c) WHERE elementId(c) = row.node.element
WITH c, row WHERE row.node.label IN labels(c) AND c[row.node.id_property] = row.node.id
SET c:Company, c.id = row.id, c += row.properties
MERGE (r:SupplyGraphRecord {of: row.id})
SET r.company = row.record
RETURN count(*) AS done

// name: detach_nodes
UNWIND $rows AS row
MATCH (c:Company {id: row.id})
CALL (c) { MATCH (c)-[r:<ANY_INFERRED>|DESCRIBED_LIKE]-() DELETE r }
CALL (row) { MATCH (r:SupplyGraphRecord {of: row.id}) DELETE r }
SET c += row.properties
REMOVE c.sources, c.embedding, c.embedding_of
FOREACH (_ IN CASE WHEN c.paid_for STARTS WITH row.opening THEN [1] ELSE [] END | REMOVE c.paid_for)
FOREACH (_ IN CASE WHEN 'label' IN row.added THEN [1] ELSE [] END | REMOVE c:Company)
FOREACH (_ IN CASE WHEN 'id' IN row.added THEN [1] ELSE [] END | REMOVE c.id)
RETURN count(*) AS done

// name: write_edges
// Sources change here rather than in the client, so that a verdict given meanwhile is kept.
UNWIND $rows AS row
MATCH (a:Company {id: row.id})
MERGE (record:SupplyGraphRecord {of: row.id})
SET record.edges = row.record
WITH a, row
<EACH_KNOWN>
CALL (a, row) {
  UNWIND row.edges.<TYPE> AS edge
  MATCH (b:Company {id: edge.target})
  MERGE (a)-[r:<TYPE>]->(b) ON CREATE SET r.sources = []
  WITH r, edge, [source IN coalesce(r.sources, ['manual']) WHERE NOT source IN edge.drop] AS kept
  WITH r, edge, kept + [source IN edge.add WHERE NOT source IN kept] AS sources
  SET r += edge.properties, r.sources = CASE WHEN edge.by_hand AND sources = ['manual'] THEN null ELSE sources END
  FOREACH (_ IN CASE sources WHEN [] THEN [1] ELSE [] END | DELETE r)
}
</EACH_KNOWN>
RETURN count(*) AS done

// name: sweep
MATCH (r:SupplyGraphRecord)
WHERE (r.company IS NULL AND r.edges IS NULL) OR NOT EXISTS { MATCH (:Company {id: r.of}) }
WITH r LIMIT 10000
DELETE r
RETURN count(*) AS done
