// All that a company has spent with each known supplier, past ones too. `exposure` counts only what is in force.
// $company: a company's id, name or alias, in any case
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[r:SUPPLIES|CONSUMES]-(s:Company)
WHERE (type(r) = 'CONSUMES') = (startNode(r) = c) AND s <> c
  // A verdict outranks files.
  AND NOT EXISTS {
    (s)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(c)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = s)
  }
// Across the two spellings, a date and amount count as often as in the one that has most.
WITH s, collect(r) AS edges, max(r.amount) AS most, min(r.since) AS since,
     CASE count(r.until) WHEN count(r) THEN max(r.until) END AS until
WITH s, since, until, most, [r IN edges WHERE r.dates IS NOT NULL] AS dated
CALL (dated) {
  UNWIND dated AS r
  UNWIND range(0, size(r.dates) - 1) AS i
  WITH r, r.dates[i] AS day, r.amounts[i] AS paid, count(*) AS times
  WITH day, paid, max(times) AS times
  RETURN sum(paid * times) AS together
}
WITH s, since, until, CASE WHEN size(dated) < 2 THEN coalesce(dated[0].amount, most) ELSE together END AS amount
WITH collect([s, amount, since, until]) AS rows, sum(CASE WHEN amount > 0 THEN amount END) AS total
UNWIND rows AS row
RETURN row[0].id AS id, row[0].name AS supplier, row[1] AS amount,
       CASE WHEN total > 0 AND row[1] >= 0 THEN round(toFloat(row[1]) / total, 4) END AS share,
       row[2] AS since, row[3] AS until, 'known' AS basis
ORDER BY amount IS NULL, amount DESC, supplier
