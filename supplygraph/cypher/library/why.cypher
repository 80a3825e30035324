// Why one of a company's partners is listed: the reason, the quote or the sources.
// $company: a company's id, name or alias, in any case
// $relation = "suppliers": customers, suppliers or competitors
// $partner = "": part of the partner's name; by default, the likeliest that is not known yet
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH path = (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED
  |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other:Company)
UNWIND CASE WHEN type(r) = 'UNRELATED' THEN ['customers', 'suppliers', 'competitors']
  WHEN type(r) ENDS WITH 'COMPETES' THEN ['competitors']
  WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN ['customers'] ELSE ['suppliers'] END AS relation
WITH c, path, r, other, relation,
  CASE WHEN type(r) =~ 'NOT_.*|UNRELATED' THEN 'rejected' WHEN NOT type(r) STARTS WITH 'INFERRED_' THEN 'known'
  WHEN r.calibration = 'read' THEN 'read' ELSE 'inferred' END AS basis
WHERE relation = coalesce($relation, 'suppliers')
// One edge decides each claim: a verdict outranks files, and files outrank what was read or inferred.
WITH c, path, r, other, relation, basis
ORDER BY coalesce('review' IN r.sources, false) DESC, basis = 'known' DESC, basis = 'rejected' DESC, basis = 'read' DESC,
  r.confidence DESC, startNode(r) = c DESC
WITH c, other, relation, collect(path)[0] AS path, collect(r)[0] AS r, collect(basis)[0] AS basis
WITH c, other, relation, path, r, basis, toLower(trim(coalesce($partner, ''))) AS typed,
     [n IN [other.id, other.name] + coalesce(other.aliases, []) | toLower(toStringOrNull(n))] AS names
WHERE CASE typed WHEN '' THEN basis <> 'rejected' ELSE names[0] = typed OR any(n IN names[1..] WHERE n CONTAINS typed) END
WITH c, other, relation, path, r, basis
ORDER BY typed IN names DESC, basis = 'read' DESC, basis = 'inferred' DESC, basis = 'known' DESC, r.confidence DESC, other.name
LIMIT 1
RETURN other.name AS name, basis, CASE WHEN basis IN ['read', 'inferred'] THEN r.confidence END AS confidence,
       coalesce(r.reason, 'Stated ' + CASE basis WHEN 'known' THEN 'true' ELSE 'false' END + ' by ' + coalesce(
         r.reviewed_by, reduce(text = r.sources[0], source IN r.sources[1..] | text + ', ' + source), 'an edge made in Cypher'
       )) AS reason,
       r.quotes[0] AS quote, r.documents[0] AS document, relation, c.name AS company
