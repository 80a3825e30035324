// Known suppliers that a company shares with its known or inferred competitors.
// $company: a company's id, name or alias, in any case
// $min_confidence = 0.0: leave out inferences below this
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
MATCH (c)-[ours:SUPPLIES|CONSUMES]-(supplier:Company)-[theirs:SUPPLIES|CONSUMES]-(rival:Company)
WHERE (type(ours) = 'CONSUMES') = (startNode(ours) = c)
  AND (type(theirs) = 'CONSUMES') = (startNode(theirs) = rival)
  AND rival <> c AND NOT supplier IN [c, rival]
MATCH (c)-[r:COMPETES|INFERRED_COMPETES]-(rival)
WHERE coalesce(r.confidence, 1) >= coalesce($min_confidence, 0.0)
  // A verdict outranks files.
  AND NOT EXISTS { (c)-[no:NOT_COMPETES|UNRELATED]-(rival) WHERE 'review' IN no.sources OR type(r) <> 'COMPETES' }
  AND NOT EXISTS {
    (supplier)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(buyer)
    WHERE buyer IN [c, rival] AND 'review' IN no.sources
      AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = supplier)
  }
RETURN supplier.id AS id, supplier.name AS supplier,
       collect(DISTINCT CASE type(r) WHEN 'COMPETES' THEN rival.name END) AS known_competitors,
       collect(DISTINCT CASE type(r) WHEN 'INFERRED_COMPETES' THEN rival.name END) AS inferred_competitors,
       CASE WHEN max(type(r) = 'COMPETES') THEN 'known' WHEN max(r.calibration = 'read') THEN 'read' ELSE 'inferred' END AS basis
ORDER BY size(known_competitors) DESC, size(inferred_competitors) DESC, supplier
