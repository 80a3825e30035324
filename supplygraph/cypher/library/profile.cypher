// A company's description, properties, and how many partners are known, inferred and rejected.
// The inferred include those that were read in a document, which `read_partners` counts too.
// $company: a company's id, name or alias, in any case
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
CALL (c) {
  MATCH (c)-[r:SUPPLIES|CONSUMES|COMPETES|NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES|UNRELATED
    |INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other:Company)
  UNWIND CASE WHEN type(r) = 'UNRELATED' THEN ['customers', 'suppliers', 'competitors']
    WHEN type(r) ENDS WITH 'COMPETES' THEN ['competitors']
    WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN ['customers'] ELSE ['suppliers'] END AS relation
  WITH r, other, relation,
    CASE WHEN type(r) =~ 'NOT_.*|UNRELATED' THEN 'rejected' WHEN NOT type(r) STARTS WITH 'INFERRED_' THEN 'known'
    WHEN r.calibration = 'read' THEN 'read' ELSE 'inferred' END AS basis
  WHERE other <> c
  // One edge decides each claim: a verdict outranks files, and files outrank what was read or inferred.
  WITH r, other, relation, basis
  ORDER BY coalesce('review' IN r.sources, false) DESC, basis = 'known' DESC, basis = 'rejected' DESC, basis = 'read' DESC
  WITH other, relation, collect(basis)[0] AS basis
  RETURN collect(replace(basis, 'read', 'inferred') + ' ' + relation) AS kinds,
         count(DISTINCT CASE basis WHEN 'read' THEN other END) AS read_partners,
         count(DISTINCT CASE basis WHEN 'rejected' THEN other END) AS rejected_partners
}
RETURN c.id AS id, c.name AS name, c.description AS description, c.sources AS sources,
       [key IN keys(c) WHERE NOT key IN ['id', 'name', 'description', 'sources', 'embedding', 'embedding_of']
        | key + ': ' + coalesce(toStringOrNull(c[key]), '(a list)')] AS properties,
       size([kind IN kinds WHERE kind = 'known customers']) AS known_customers,
       size([kind IN kinds WHERE kind = 'known suppliers']) AS known_suppliers,
       size([kind IN kinds WHERE kind = 'known competitors']) AS known_competitors,
       size([kind IN kinds WHERE kind = 'inferred customers']) AS inferred_customers,
       size([kind IN kinds WHERE kind = 'inferred suppliers']) AS inferred_suppliers,
       size([kind IN kinds WHERE kind = 'inferred competitors']) AS inferred_competitors,
       read_partners, rejected_partners
