// An edge that was read in a document is on no scored list, so a run leaves it alone.
// Anything may have been edited in Cypher, so no property is taken to be there, or to have its type.

// name: lists
UNWIND $ids AS id
MATCH (a:Company {id: id})
RETURN id, [(a)-[r:<TYPE>]->(b) WHERE coalesce(r.calibration, '') <> 'read' | [
  toIntegerOrNull(r.rank), CASE WHEN b:Company AND b.id IS :: STRING THEN b.id END, toFloatOrNull(r.confidence),
  toFloatOrNull(r.score), r.scorer, r.calibration, r.reason, r.route_similar, r.route_related,
  CASE WHEN r.first_seen IS :: ZONED DATETIME THEN r.first_seen.epochMillis END
]]

// name: list_lengths
MATCH (a:Company) WHERE a.id IS :: STRING NOT NULL
RETURN collect(a.id), collect(COUNT { (a)-[:<TYPE>]->() })

// name: replace_lists
// An edge that stays on its list is updated, which costs far less than making it again. `done` counts the new ones.
// `lease.judged` holds the pairs that got a verdict after this run read the graph.
WITH lease.judged AS judged
UNWIND $rows AS row
MATCH (a:Company {id: row.id})
CALL (a, row) {
  MATCH (a)-[r:<TYPE>]->(b) WHERE coalesce(r.calibration, '') <> 'read'
  WITH b, collect(r) AS old
  WITH b, old, CASE WHEN b:Company AND b.id IS :: STRING NOT NULL THEN row.edges[b.id] END AS values
  FOREACH (r IN CASE WHEN values IS NULL THEN old ELSE old[1..] END | DELETE r)
  WITH b, old[0] AS r, values WHERE values IS NOT NULL
  SET r = values {.*, first_seen: datetime({epochMillis: values.first_seen})}
  RETURN collect(b.id) AS updated
}
UNWIND [target IN row.targets WHERE NOT target IN updated] AS target
MATCH (b:Company {id: target})
WHERE judged = [] OR NOT '<TYPE>\n' + row.id + '\n' + target IN judged
WITH a, b, row.edges[target] AS values
CREATE (a)-[r:<TYPE>]->(b)
SET r = values {.*, first_seen: datetime({epochMillis: values.first_seen})}
RETURN count(*) AS done

// name: retire_strays
// Edges from a node that no longer takes part.
MATCH (a)-[r:<TYPE>]->() WHERE NOT (a:Company AND a.id IS :: STRING NOT NULL)
WITH r LIMIT 5000
DELETE r
RETURN count(*) AS done

// name: remove_pairs
UNWIND $rows AS row
MATCH (:Company {id: row[0]})-[r:<TYPE>]->(:Company {id: row[1]})
DELETE r
RETURN count(*) AS done

// name: write
// It takes the place of a scored edge. `lease.judged` holds the pairs that got a verdict after this job read the graph.
WITH lease.judged AS judged
UNWIND $rows AS row
MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
WHERE NOT '<TYPE>\n' + row[0] + '\n' + row[1] IN judged
MERGE (a)-[r:<TYPE>]->(b)
WITH r, row, coalesce(r.first_seen, datetime.realtime()) AS seen
SET r = row[2], r.first_seen = seen
RETURN count(*) AS done

// name: likely_owners
MATCH (a:Company)-[r:<TYPE>]->(b:Company) WHERE coalesce(r.calibration, '') <> 'read'
RETURN a.id, b.id, r {.*, first_seen: null}

// name: put_back
MATCH (a:Company {id: $source}), (b:Company {id: $target})
MERGE (a)-[r:<TYPE>]->(b) ON CREATE SET r = $properties

// name: all
MATCH (a:Company)-[r:<TYPE>]->(b:Company) WHERE r.confidence >= $min_confidence AND r.rank <= $max_rank
RETURN a.id, b.id, type(r), r {.confidence, .calibration, .rank, .reason}

// name: list_heads
// The first few of each list, after what was read, in one row for each company.
MATCH (a:Company)
WITH a, COLLECT {
  MATCH (a)-[r:<TYPE>]->(b:Company) WHERE r.rank <= $max_rank
  RETURN [b.id, coalesce(toFloatOrNull(r.confidence), 0.0), coalesce(r.calibration = 'read', false)] ORDER BY r.rank
} AS head
WHERE head <> []
RETURN a.id, head

// name: touching
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<INFERRED>]-(:Company) WHERE r.confidence >= $min_confidence
WITH DISTINCT r
RETURN startNode(r).id, endNode(r).id, type(r), r {.confidence, .calibration, .rank, .reason}

// name: claimed_for
// One relation's inferred partners of some companies, in both spellings.
UNWIND $ids AS id
MATCH (a:Company {id: id})-[r:<INFERRED>]-(:Company)
WHERE type(r) = CASE startNode(r) WHEN a THEN $forward ELSE $inverse END AND r.confidence >= $min_confidence
WITH DISTINCT r
RETURN startNode(r).id, endNode(r).id, type(r), r {.confidence, .calibration, .rank}

// name: either_end
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<TYPE>]-(other:Company) WHERE other.id IS :: STRING NOT NULL
RETURN id, collect(other.id), collect(coalesce(toFloatOrNull(r.confidence), 1.0))

// name: dated
MATCH (a:Company)-[r:<TYPE>]->(b:Company) WHERE a.id IS :: STRING NOT NULL AND b.id IS :: STRING NOT NULL
  AND coalesce(r.calibration, '') <> 'read'
RETURN a.id, collect([
  b.id, coalesce(toFloatOrNull(r.confidence), 0.0),
  CASE WHEN r.first_seen IS :: ZONED DATETIME THEN r.first_seen.epochSeconds END
])

// name: between
MATCH (:Company {id: $a})-[r:<ANY_INFERRED>]-(:Company {id: $b})
RETURN startNode(r).id, endNode(r).id, type(r), properties(r)

// name: hops
MATCH (a:Company)-[r:<TYPE>]->(b:Company)
WHERE r.route_similar IS :: LIST<STRING> NOT NULL AND r.route_related IS :: LIST<STRING> NOT NULL
UNWIND range(0, size(r.route_similar) - 1) AS i
UNWIND [[a.id, r.route_similar[i]], [r.route_related[i], b.id]] AS hop
RETURN DISTINCT hop[0], hop[1]

// name: calibration
MATCH ()-[r:<TYPE>]->() WHERE r.calibration <> 'read' RETURN r.calibration LIMIT 1

// name: showcase
// The company with no known edges whose weakest relation is the most confident.
MATCH (a:Company)-[best:<INFERRED> {rank: 1}]->()
WITH a, count(best) AS relations, min(best.confidence) AS weakest
ORDER BY relations DESC, EXISTS { (a)-[:<KNOWN>]-() }, weakest DESC, a.id LIMIT 1
MATCH (a)-[r:<INFERRED>]->(b) WHERE r.rank <= 3
WITH a, r, b ORDER BY type(r) DESC, r.rank
RETURN r {company: a.name, type: type(r), name: b.name, .confidence, .calibration, .reason}
