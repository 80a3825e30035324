// The same group as `group` gives, for the Browser.
// $company: a company's id, name or alias, in any case
// Stakes are not added up here, so a company that members control only together is missing. `supplygraph group` has it.
WITH COLLECT { MATCH (x:Company) WHERE x.id = $company OR x.name = $company RETURN x } AS exact
UNWIND CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (x:Company)
  WHERE toLower(toString($company)) IN [n IN [x.id, x.name] + coalesce(x.aliases, []) | toLower(toStringOrNull(n))]
  RETURN x
} END AS c
// An owner is in control with over half, or with an unstated stake that no other owner's outweighs.
WITH c, COLLECT {
  MATCH up = (c) ((owned)<-[o:OWNS]-(owner:Company)
    WHERE NOT EXISTS { (owner)-[no:NOT_OWNS]->(owned) WHERE 'review' IN no.sources } AND coalesce(o.stake > 0.5, NOT EXISTS {
      (rival)-[more:OWNS]->(owned) WHERE rival <> owner AND coalesce(more.stake, 1) >= 0.5
        AND NOT EXISTS { (rival)-[nor:NOT_OWNS]->(owned) WHERE 'review' IN nor.sources }
    })
  ){0,20} (top)
  RETURN top ORDER BY length(up) DESC, top.id
}[0] AS top
MATCH down = (top) ((owner)-[o:OWNS]->(owned:Company)
  WHERE NOT EXISTS { (owner)-[no:NOT_OWNS]->(owned) WHERE 'review' IN no.sources } AND coalesce(o.stake > 0.5, NOT EXISTS {
    (rival)-[more:OWNS]->(owned) WHERE rival <> owner AND coalesce(more.stake, 1) >= 0.5
      AND NOT EXISTS { (rival)-[nor:NOT_OWNS]->(owned) WHERE 'review' IN nor.sources }
  })
){0,20} (member)
WITH top, member, min(length(down)) AS depth
// Each member brings its own owners, and the likely owners and subsidiaries that nobody has judged yet.
CALL (top, member) {
  MATCH path = (member) WHERE member = top RETURN path, member AS company, null AS r
  UNION
  MATCH path = (owner:Company)-[r:OWNS]->(member)
  WHERE NOT EXISTS { (owner)-[no:NOT_OWNS]->(member) WHERE 'review' IN no.sources }
  RETURN path, member AS company, r
  UNION
  MATCH path = (member)-[r:INFERRED_OWNS]-(other:Company) WHERE NOT EXISTS { (member)-[:OWNS|NOT_OWNS]-(other) }
  RETURN path, endNode(r) AS company, r
}
WITH company, r, collect(path)[0] AS path, min(depth) AS depth,
  CASE WHEN r IS NULL OR type(r) = 'OWNS' THEN 'known' WHEN r.calibration = 'read' THEN 'read' ELSE 'inferred' END AS basis
RETURN company.name AS name, startNode(r).name AS owner, basis, path
ORDER BY basis = 'known' DESC, depth, r IS NULL DESC, name, owner
