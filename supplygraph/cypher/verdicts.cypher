// A SupplyGraphVerdict node is one person's verdict. The edges from the source 'review' show what they come to.

// name: logged
MATCH (v:SupplyGraphVerdict) RETURN properties(v)

// name: logged_touching
CALL () {
  MATCH (v:SupplyGraphVerdict) WHERE v.company IN $ids RETURN v
  UNION
  MATCH (v:SupplyGraphVerdict) WHERE v.other IN $ids RETURN v
}
RETURN properties(v)

// name: shown
MATCH (a:Company)-[r:<KNOWN>]->(b:Company)
WHERE 'review' IN r.sources AND a.id IS :: STRING NOT NULL AND b.id IS :: STRING NOT NULL
RETURN a.id, b.id, type(r), r {.reviewed_by, .reviewed_at}

// name: shown_touching
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<KNOWN>]-(other:Company) WHERE 'review' IN r.sources AND other.id IS :: STRING NOT NULL
WITH DISTINCT r
RETURN startNode(r).id, endNode(r).id, type(r), r {.reviewed_by, .reviewed_at}

// name: log
CALL () { UNWIND $deleted AS row MATCH (v:SupplyGraphVerdict {company: row.company, key: row.key}) DELETE v }
CALL () { UNWIND $saved AS row MERGE (v:SupplyGraphVerdict {company: row.company, key: row.key}) SET v = row }

// name: of_format_2
// Format 2 kept only the verdicts that a merge had moved or displaced, in one text.
MATCH (v:SupplyGraphMergedVerdicts) RETURN v.json

// name: forget_format_2
MATCH (v:SupplyGraphMergedVerdicts) DELETE v

// name: show
// A verdict takes the lease's lock but not the lease, and leaves word for a run that is under way.
// It replaces the claim's edge from 'review'. With no `$given`, it only removes that.
MERGE (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
SET lease.judged = lease.judged + $keys
WITH lease
UNWIND $rows AS row
MATCH (a:Company {id: row.source}), (b:Company {id: row.target})
// A claim that was read keeps its quotes, through any change of mind.
WITH a, b, row, head(COLLECT {
  MATCH (a)-[r]->(b) WHERE type(r) IN $forward AND r.quotes IS NOT NULL
    AND (type(r) STARTS WITH 'INFERRED_' OR 'review' IN r.sources)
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
