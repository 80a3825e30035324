// A company's description, properties, and how many partners are known and inferred.
// $company: a company's id, name or alias, in any case
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
CALL (c) {
  MATCH (c)-[r:SUPPLIES|CONSUMES|COMPETES|INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other:Company)
  WHERE other <> c
  WITH other, type(r) STARTS WITH 'INFERRED_' AS inferred,
       CASE WHEN type(r) ENDS WITH 'COMPETES' THEN 'competitors'
            WHEN (type(r) ENDS WITH 'SUPPLIES') = (startNode(r) = c) THEN 'customers'
            ELSE 'suppliers' END AS relation
  // A verdict outranks files.
  WHERE NOT EXISTS {
    (c)-[no:NOT_SUPPLIES|NOT_CONSUMES|NOT_COMPETES]-(other)
    WHERE 'review' IN no.sources
      AND relation = CASE WHEN type(no) = 'NOT_COMPETES' THEN 'competitors'
                          WHEN (type(no) = 'NOT_SUPPLIES') = (startNode(no) = c) THEN 'customers'
                          ELSE 'suppliers' END
  }
  WITH DISTINCT other, CASE WHEN inferred THEN 'inferred ' ELSE 'known ' END + relation AS kind
  RETURN collect(kind) AS kinds
}
RETURN c.id AS id, c.name AS name, c.description AS description, c.sources AS sources,
       [key IN keys(c) WHERE NOT key IN ['id', 'name', 'description', 'sources', 'embedding', 'embedding_of']
        | key + ': ' + coalesce(toStringOrNull(c[key]), '(a list)')] AS properties,
       size([kind IN kinds WHERE kind = 'known customers']) AS known_customers,
       size([kind IN kinds WHERE kind = 'known suppliers']) AS known_suppliers,
       size([kind IN kinds WHERE kind = 'known competitors']) AS known_competitors,
       size([kind IN kinds WHERE kind = 'inferred customers']) AS inferred_customers,
       size([kind IN kinds WHERE kind = 'inferred suppliers']) AS inferred_suppliers,
       size([kind IN kinds WHERE kind = 'inferred competitors']) AS inferred_competitors
