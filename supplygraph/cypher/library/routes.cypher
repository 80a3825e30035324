// The stored routes behind the inferences between two companies, as a table.
// $company: a company's id or name
// $other: the other company's id or name
MATCH (c:Company) WHERE c.id = $company OR c.name = $company
MATCH (other:Company) WHERE other.id = $other OR other.name = $other
MATCH (c)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES]-(other)
UNWIND range(0, size(r.route_similar) - 1) AS i
MATCH (similar:Company {id: r.route_similar[i]}), (related:Company {id: r.route_related[i]})
RETURN startNode(r).name AS company, type(r) AS type, endNode(r).name AS target, r.confidence AS confidence,
       similar.name AS similar, related.name AS related, r.route_strength[i] AS strength
ORDER BY confidence DESC, company, type, i
