// name: all
MATCH (a:Company) WHERE a.id IS :: STRING NOT NULL
RETURN a.id, [(a)-[r:<KNOWN>]->(b:Company) WHERE b.id IS :: STRING NOT NULL | [b.id, type(r), properties(r)]]

// name: without_lists
// The lists of payments are most of the reading, and the records have them too. `dates` says only that there is one.
MATCH (a:Company) WHERE a.id IS :: STRING NOT NULL
RETURN a.id, [(a)-[r:<KNOWN>]->(b:Company) WHERE b.id IS :: STRING NOT NULL |
              [b.id, type(r), r {.*, dates: r.dates IS NOT NULL, amounts: null, categories: null}]]

// name: touching
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<KNOWN>]-(other:Company) WHERE other.id IS :: STRING NOT NULL
WITH DISTINCT r
RETURN startNode(r).id, [[endNode(r).id, type(r), properties(r)]]

// name: have_property
RETURN EXISTS { MATCH (:Company)-[r:<KNOWN>]->(:Company) WHERE any(key IN $keys WHERE r[key] IS NOT NULL) }

// name: property_names
MATCH (:Company)-[r:<KNOWN>]->(:Company) UNWIND keys(r) AS key RETURN DISTINCT key

// name: judge
// A verdict takes the lease's lock but not the lease, and leaves word for a run that is under way.
// It replaces any earlier verdict on the claim; with no `$given`, that is all it does.
MERGE (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
SET lease.judged = lease.judged + $keys
WITH lease
UNWIND $rows AS row
MATCH (a:Company {id: row.source}), (b:Company {id: row.target})
// A claim that was read keeps its quotes, through any change of mind.
WITH a, b, row, head(COLLECT {
  MATCH (a)-[r]->(b) WHERE type(r) IN $forward AND (r.calibration = 'read' OR 'review' IN r.sources) AND r.quotes IS NOT NULL
  RETURN r {.quotes, .documents, .pages}
}) AS quoted
CALL (a, b) {
  MATCH (a)-[r]-(b)
  WHERE (startNode(r) = a AND type(r) IN $forward) OR (startNode(r) = b AND type(r) IN $inverse)
  WITH DISTINCT r WHERE type(r) STARTS WITH 'INFERRED_' OR 'review' IN r.sources
  SET r.sources = [source IN coalesce(r.sources, []) WHERE source <> 'review']
  REMOVE r.reviewed_by, r.reviewed_at
  FOREACH (_ IN CASE WHEN r.quotes IS :: LIST<STRING> NOT NULL THEN [1] ELSE [] END | REMOVE r.quotes, r.documents, r.pages)
  WITH r WHERE r.sources = []
  DELETE r
}
WITH a, b, row, quoted WHERE $given
MERGE (a)-[r:<TYPE>]->(b) ON CREATE SET r.sources = []
SET r.sources = coalesce(r.sources, ['manual']) + 'review', r.reviewed_by = row.by, r.reviewed_at = row.at,
    r += coalesce(quoted, {})
