// The likeliest inference between two companies in any relation, with its routes and any known edge, for the Browser.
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
MATCH path = (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED
  |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other)
UNWIND CASE WHEN type(r) = 'UNRELATED' THEN ['customers', 'suppliers', 'competitors']
  WHEN type(r) ENDS WITH 'COMPETES' THEN ['competitors']
  WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN ['customers'] ELSE ['suppliers'] END AS relation
WITH c, path, r, other, relation,
  CASE WHEN type(r) =~ 'NOT_.*|UNRELATED' THEN 'rejected' WHEN NOT type(r) STARTS WITH 'INFERRED_' THEN 'known'
  WHEN r.calibration = 'read' THEN 'read' ELSE 'inferred' END AS basis
// One edge decides each claim: a verdict outranks files, and files outrank what was read or inferred.
WITH c, path, r, other, relation, basis
ORDER BY coalesce('review' IN r.sources, false) DESC, basis = 'known' DESC, basis = 'rejected' DESC, basis = 'read' DESC,
  startNode(r) = c DESC, r.confidence DESC
WITH c, other, relation, collect(path)[0] AS path, collect(r)[0] AS r, collect(basis)[0] AS basis
// One inference is drawn, the company's own if it has one: two sets of routes make a tangle.
WITH other, basis IN ['read', 'inferred'] AS is_inference, [relation, basis, path, r] AS claim
ORDER BY startNode(r) = c DESC, r.confidence DESC
WITH other, is_inference, collect(claim) AS claims
UNWIND CASE WHEN is_inference THEN claims[..1] ELSE claims END AS claim
WITH other, claim[0] AS relation, claim[1] AS basis, claim[2] AS path, claim[3] AS r
WITH other, relation, basis, path AS direct, r, startNode(r) AS a, endNode(r) AS b
UNWIND [direct] + COLLECT {
  UNWIND range(0, coalesce(size(r.route_similar), 0) - 1) AS i
  UNWIND COLLECT { MATCH (x:Company {id: r.route_similar[i]}) RETURN x } AS similar
  MATCH (related:Company {id: r.route_related[i]})
  MATCH route = (a)-[:DESCRIBED_LIKE]-{0,1}(similar)-[edge:SUPPLIES|CONSUMES|COMPETES]-(related)
  WHERE CASE WHEN type(r) = 'INFERRED_COMPETES' THEN type(edge) = 'COMPETES'
        ELSE type(edge) <> 'COMPETES' AND ('INFERRED_' + type(edge) = type(r)) = (startNode(edge) = similar) END
    // A route's edge may have been rejected since the inference was made.
    AND NOT EXISTS {
      (similar)-[no:NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES]-(related)
      WHERE 'review' IN no.sources AND CASE type(edge) WHEN 'COMPETES' THEN type(no) = 'NOT_COMPETES'
        ELSE type(no) <> 'NOT_COMPETES' AND (type(no) = 'NOT_' + type(edge)) = (startNode(no) = startNode(edge)) END
    }
  MATCH last = (related)-[:DESCRIBED_LIKE]-{0,1}(b)
  UNWIND [route, last] AS part
  WITH part WHERE length(part) > 0
  RETURN part
} AS path
RETURN relation, other.name AS name, basis, CASE WHEN basis IN ['read', 'inferred'] THEN r.confidence END AS confidence,
       r.reason AS reason, r.quotes[0] AS quote, path
