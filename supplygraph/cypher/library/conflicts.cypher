// Claims that are stated both true and false, in either spelling, with who says which.
// `basis` is what the claim counts as: a verdict outranks files, and among files true outranks false.
MATCH (:Company)-[yes:SUPPLIES|CONSUMES|COMPETES]->(:Company)
WITH yes, startNode(yes) AS s, endNode(yes) AS e, type(yes) = 'COMPETES' AS rivals
WITH yes, rivals, CASE WHEN type(yes) = 'CONSUMES' OR (rivals AND e.id < s.id) THEN [e, s] ELSE [s, e] END AS pair
WITH yes, rivals, pair[0] AS a, pair[1] AS b
MATCH (a)-[no:NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED]-(b)
WHERE CASE type(no) WHEN 'UNRELATED' THEN true
                    WHEN 'NOT_COMPETES' THEN rivals
                    WHEN 'NOT_SUPPLIES' THEN NOT rivals AND startNode(no) = a
                    ELSE NOT rivals AND startNode(no) = b END
UNWIND coalesce(yes.sources, ['manual']) AS affirms
UNWIND coalesce(no.sources, ['manual']) AS denies
WITH a, b, rivals, collect(DISTINCT affirms) AS true_in, collect(DISTINCT denies) AS false_in
RETURN a.name AS company, CASE WHEN rivals THEN 'COMPETES' ELSE 'SUPPLIES' END AS type, b.name AS other,
       true_in, false_in, CASE WHEN 'review' IN false_in THEN 'rejected' ELSE 'known' END AS basis
ORDER BY company, other, type
