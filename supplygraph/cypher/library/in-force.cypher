// Who supplied whom on a date: the known edges that had begun and not ended, and the undated ones.
// $date = "today": such as 2025-06-30
// $limit = 100: the most rows to return
WITH CASE coalesce($date, 'today') WHEN 'today' THEN date() ELSE date($date) END AS day
MATCH (a:Company)-[r:SUPPLIES|CONSUMES]->(b:Company)
WITH day, r, CASE type(r) WHEN 'SUPPLIES' THEN a ELSE b END AS s, CASE type(r) WHEN 'SUPPLIES' THEN b ELSE a END AS c
WHERE coalesce(r.since <= day, true) AND coalesce(r.until >= day, true)
  // A verdict outranks files.
  AND NOT EXISTS {
    (s)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(c)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = s)
  }
WITH s, c, min(r.since) AS since, CASE count(r.until) WHEN count(r) THEN max(r.until) END AS until
RETURN s.name AS supplier, c.name AS customer, since, until, 'known' AS basis
ORDER BY supplier, customer
LIMIT toInteger(coalesce($limit, 100))
