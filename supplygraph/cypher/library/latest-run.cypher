// The inferences that the latest run added, leaving aside runs that had nothing to do.
// $limit = 100: the most rows to return
MATCH (run:SupplyGraphRun)
// A run that wrote all its lists has its own id in `lists_of`, even if its screening then failed.
WHERE run.outcome = 'done' OR run.lists_of = run.id
WITH run ORDER BY run.number DESC LIMIT 1
MATCH (a:Company)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]->(b:Company)
WHERE r.run = run.id AND r.first_seen.epochMillis >= run.started.epochMillis
WITH run, a, r, b, CASE WHEN type(r) = 'INFERRED_CONSUMES' OR (type(r) = 'INFERRED_COMPETES' AND b.id < a.id)
                   THEN [b, a] ELSE [a, b] END AS pair
ORDER BY r.confidence DESC, a.id
// Both spellings of a claim make one row.
WITH run, pair, type(r) = 'INFERRED_COMPETES' AS rivals, head(collect(r)) AS r
RETURN startNode(r).name AS company, type(r) AS type, endNode(r).name AS target, r.confidence AS confidence,
       r.reason AS reason, run.id AS run, CASE r.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis
ORDER BY confidence DESC, company, target
LIMIT toInteger(coalesce($limit, 100))
