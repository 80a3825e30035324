// A document's node holds what was found in it. The inferred edges with the calibration 'read' are derived from those.

// name: all
MATCH (d:SupplyGraphDocument) RETURN d.path, d.name, d.source, d.fingerprint, d.author, d.date, d.findings, d.listed_as

// name: save
UNWIND $rows AS row
MERGE (d:SupplyGraphDocument {path: row.path}) SET d = row
RETURN count(*) AS done

// name: delete
MATCH (d:SupplyGraphDocument) WHERE d.path IN $paths DELETE d
RETURN count(*) AS done

// name: edges
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<INFERRED>|INFERRED_OWNS]-(:Company) WHERE r.calibration = 'read'
WITH DISTINCT r
RETURN startNode(r).id, endNode(r).id, type(r), r {.*, first_seen: null}

// name: write_edges
// It takes the place of a scored edge. `lease.judged` holds the pairs that got a verdict after this job read the graph.
WITH lease.judged AS judged
UNWIND $rows AS row
MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
WHERE NOT '<TYPE>\n' + row[0] + '\n' + row[1] IN judged
MERGE (a)-[r:<TYPE>]->(b)
WITH r, row, coalesce(r.first_seen, datetime.realtime()) AS seen
SET r = row[2], r.first_seen = seen
RETURN count(*) AS done

// name: delete_edges
UNWIND $rows AS row
MATCH (:Company {id: row[0]})-[r:<TYPE>]->(:Company {id: row[1]})
DELETE r
RETURN count(*) AS done
