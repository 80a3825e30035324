// The inferences whose stored routes use a known edge between two companies.
// $company: a company's id, name or alias, in any case
// $other: the other company's id, name or alias, in any case
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
WITH c, COLLECT { MATCH (x:Company) WHERE x.id = $other OR x.name = $other RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($other)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS other
UNWIND [[c, other], [other, c]] AS ends
WITH ends[0] AS similar, ends[1] AS related
// A route starts at the company itself, or at one described like it.
MATCH (similar)-[:DESCRIBED_LIKE]-{0,1}(a:Company)
WITH DISTINCT similar, related, a
MATCH (a)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]->(b:Company)
WHERE any(i IN range(0, coalesce(size(r.route_similar), 0) - 1)
          WHERE r.route_similar[i] = similar.id AND r.route_related[i] = related.id)
WITH DISTINCT a, r, b
RETURN a.name AS company, type(r) AS type, b.name AS target, r.confidence AS confidence,
       r.route_count AS route_count, CASE r.calibration WHEN 'read' THEN 'read' ELSE 'inferred' END AS basis
ORDER BY confidence DESC, company, target
