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
MATCH (:Company {id: id})-[r:<ANY_INFERRED>]-(:Company) WHERE r.calibration = 'read'
WITH DISTINCT r
RETURN startNode(r).id, endNode(r).id, type(r), r {.*, first_seen: null}
