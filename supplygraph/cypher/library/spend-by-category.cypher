// What a company has spent on each category, in all years or between two dates.
// $company: a company's id, name or alias, in any case
// $since = "all": the first day, such as 2025-01-01
// $until = "all": the last day
// An amount with no date is in the category 'not known', and in no period.
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
WITH c, [day IN [$since, $until] | CASE WHEN coalesce(day, 'all') <> 'all' THEN date(day) END] AS period
MATCH (c)-[r:SUPPLIES|CONSUMES]-(s:Company)
WHERE (type(r) = 'CONSUMES') = (startNode(r) = c) AND s <> c
  // A verdict outranks files.
  AND NOT EXISTS {
    (s)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(c)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = s)
  }
WITH period, s, r, round(r.amount - reduce(dated = 0, paid IN coalesce(r.amounts, []) | dated + paid), 2) AS undated
UNWIND [i IN range(0, coalesce(size(r.dates), 0) - 1) | [r.dates[i], r.amounts[i], r.categories[i]]]
  + CASE WHEN undated <> 0 THEN [[null, undated, '']] ELSE [] END AS dealing
WITH period, s, r, dealing[0] AS day, dealing[1] AS paid,
     CASE coalesce(dealing[2], '') WHEN '' THEN 'not known' ELSE dealing[2] END AS category
WHERE (period[0] IS NULL OR day >= period[0]) AND (period[1] IS NULL OR day <= period[1])
// Across the two spellings, a dealing counts as often as in the one that has most.
WITH s, r, day, paid, category, count(*) AS times
WITH s, day, paid, category, max(times) AS times, max(r.currency) AS currency
RETURN category, round(sum(paid * times), 2) AS amount, max(currency) AS currency, count(DISTINCT s) AS suppliers,
       toString(min(day)) AS first_date, toString(max(day)) AS last_date, 'known' AS basis
ORDER BY amount DESC, category
