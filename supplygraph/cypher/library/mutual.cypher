// Pairs inferred from both ends: each company is on the other's list.
// $min_confidence = 0.0: leave out inferences below this
// $limit = 100: the most rows to return
MATCH (a:Company)-[there:INFERRED_SUPPLIES|INFERRED_COMPETES]->(b:Company)
MATCH (b)-[back:INFERRED_CONSUMES|INFERRED_COMPETES]->(a)
WHERE CASE type(there) WHEN 'INFERRED_SUPPLIES' THEN type(back) = 'INFERRED_CONSUMES'
      ELSE type(back) = 'INFERRED_COMPETES' AND a.id < b.id END
WITH a, b, there, CASE WHEN there.confidence > back.confidence THEN [there, back] ELSE [back, there] END AS both
WHERE both[0].confidence >= coalesce($min_confidence, 0.0)
RETURN a.name AS company, type(there) AS type, b.name AS other,
       both[0].confidence AS confidence, both[1].confidence AS other_end,
       CASE WHEN 'read' IN [r IN both | r.calibration] THEN 'read' ELSE 'inferred' END AS basis
ORDER BY confidence DESC, company, other
LIMIT toInteger(coalesce($limit, 100))
