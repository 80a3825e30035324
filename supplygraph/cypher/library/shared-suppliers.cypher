// Known suppliers that a company shares with its known or inferred competitors.
// $company: a company's id or name
// $min_confidence = 0.0: leave out inferences below this
MATCH (c:Company) WHERE c.id = $company OR c.name = $company
MATCH (c)-[ours:SUPPLIES|CONSUMES]-(supplier:Company)-[theirs:SUPPLIES|CONSUMES]-(rival:Company)
WHERE (type(ours) = 'CONSUMES') = (startNode(ours) = c)
  AND (type(theirs) = 'CONSUMES') = (startNode(theirs) = rival)
  AND rival <> c AND NOT supplier IN [c, rival]
MATCH (c)-[r:COMPETES|INFERRED_COMPETES]-(rival)
WHERE coalesce(r.confidence, 1) >= $min_confidence
  // A verdict outranks files.
  AND NOT EXISTS { (c)-[no:NOT_COMPETES]-(rival) WHERE 'review' IN no.sources }
  AND NOT EXISTS {
    (supplier)-[no:NOT_SUPPLIES|NOT_CONSUMES]-(buyer)
    WHERE buyer IN [c, rival] AND 'review' IN no.sources
      AND (type(no) = 'NOT_SUPPLIES') = (startNode(no) = supplier)
  }
RETURN supplier.id AS id, supplier.name AS supplier,
       collect(DISTINCT CASE type(r) WHEN 'COMPETES' THEN rival.name END) AS known_competitors,
       collect(DISTINCT CASE type(r) WHEN 'INFERRED_COMPETES' THEN rival.name END) AS inferred_competitors
ORDER BY size(known_competitors) DESC, size(inferred_competitors) DESC, supplier
