// A company's current suppliers that are alone in their trade, beside at least three whose trade is known to differ.
// $company: a company's id, name or alias, in any case
// $min_confidence = 0.5: an inferred competitor counts from this confidence
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[r:SUPPLIES|CONSUMES]-(s:Company)
WHERE (type(r) = 'CONSUMES') = (startNode(r) = c) AND s <> c
  AND coalesce(r.since <= date(), true) AND coalesce(r.until >= date(), true)
  // A verdict outranks files.
  AND NOT EXISTS {
    (s)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(c)
    WHERE 'review' IN no.sources AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = s)
  }
WITH c, s, max(r.amount) AS amount,
     reduce(every = [], listed IN collect([] + coalesce(r.categories, r.category, [])) | every + listed) AS categories
// A label such as "Other" names no trade, and a withheld name stands for many payees.
WITH c, s, amount, categories,
     '(?i)((other|general|misc(ellaneous)?|sundry|unknown|unclassified|uncategori.ed|n/a|services|expenses) ?)*' AS vague
WHERE NOT coalesce(toStringOrNull(s.name), '') =~ '(?i).*(redacted|withheld).*'
WITH c, collect({
  node: s, amount: amount, vector: s.embedding,
  categories: COLLECT {
    UNWIND categories AS category WITH toLower(trim(toStringOrNull(category))) AS text WHERE NOT text =~ vague
    RETURN DISTINCT text
  },
  industry: [text IN [toLower(toStringOrNull(s.industry))] WHERE NOT text =~ vague][0],
  sector: [text IN [toLower(toStringOrNull(s.sector))] WHERE NOT text =~ vague][0],
  rivals: COLLECT {
    MATCH (s)-[r:COMPETES|INFERRED_COMPETES]-(rival)
    WHERE coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.5)
      AND NOT EXISTS { (s)-[no:NOT_COMPETES]-(rival) WHERE 'review' IN no.sources }
    RETURN rival
  },
  denied: COLLECT { MATCH (s)-[:NOT_COMPETES]-(other) RETURN other }
}) AS suppliers
UNWIND suppliers AS s
// Labels are compared first, as they are cheap and settle most suppliers.
WITH s, suppliers WHERE none(o IN suppliers WHERE o.node <> s.node AND (
  o.node IN s.rivals OR NOT o.node IN s.denied AND (
    any(category IN s.categories WHERE category IN o.categories)
    OR coalesce(s.industry = o.industry, s.sector = o.sector, false)
  )
))
// Descriptions at a cosine of 0.4 may be of one trade, or at 0.6 where labels differ. Neo4j gives (1 + cosine) / 2.
WITH s, COLLECT {
  UNWIND suppliers AS o
  WITH s, o WHERE o.node <> s.node
  WITH s, o, 2 * vector.similarity.cosine(s.vector, o.vector) - 1 AS cosine,
       (s.categories <> [] AND o.categories <> [])
       OR coalesce(s.industry <> o.industry, s.sector <> o.sector, false) AS labelled_apart
  RETURN CASE
    WHEN o.node IN s.denied THEN 'different'
    WHEN cosine >= CASE WHEN labelled_apart THEN 0.6 ELSE 0.4 END THEN 'alike'
    WHEN labelled_apart OR cosine IS NOT NULL THEN 'different'
    ELSE 'unknown'
  END
} AS trades
WHERE NOT 'alike' IN trades AND size([trade IN trades WHERE trade = 'different']) >= 3
RETURN s.node.id AS id, s.node.name AS supplier, s.amount AS amount, 'known' AS basis
ORDER BY amount IS NULL, amount DESC, supplier
