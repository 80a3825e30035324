// name: all
// Starting from the edges passes over the companies that have only inferred ones.
MATCH (a:Company)-[:<KNOWN>]->()
WITH DISTINCT a WHERE a.id IS :: STRING NOT NULL
RETURN a.id, [(a)-[r:<KNOWN>]->(b:Company) WHERE b.id IS :: STRING NOT NULL | [b.id, type(r), properties(r)]]

// name: without_lists
// The lists of payments are most of the reading, and the records have them too. `dates` says only that there is one.
MATCH (a:Company)-[:<KNOWN>]->()
WITH DISTINCT a WHERE a.id IS :: STRING NOT NULL
RETURN a.id, [(a)-[r:<KNOWN>]->(b:Company) WHERE b.id IS :: STRING NOT NULL |
              [b.id, type(r), r {.*, dates: r.dates IS NOT NULL, amounts: null, categories: null}]]

// name: touching
UNWIND $ids AS id
MATCH (:Company {id: id})-[r:<KNOWN>]-(other:Company) WHERE other.id IS :: STRING NOT NULL
WITH DISTINCT r
RETURN startNode(r).id, [[endNode(r).id, type(r), properties(r)]]

// name: between
UNWIND $pairs AS pair
MATCH (a:Company {id: pair[0]}), (b:Company {id: pair[1]})
MATCH (a)-[r:<KNOWN>]-(b)
WITH DISTINCT r
RETURN startNode(r).id, [[endNode(r).id, type(r), properties(r)]]

// name: around
// A company's known edges, its own inferred lists, and guesses at its owners. The lists of payments are left out.
MATCH (c:Company {id: $id})-[r:<KNOWN>|<ANY_INFERRED>]-(other:Company)
WHERE (NOT (r:<INFERRED>) OR startNode(r) = c OR other.id = $only)
  AND other <> c AND other.id IS :: STRING NOT NULL AND other.id = coalesce($only, other.id)
RETURN coalesce(toStringOrNull(other.name), other.id), startNode(r).id, endNode(r).id, type(r), r.sources,
       r {.amount, .confidence, .calibration, .reason, .quotes, .documents, .pages,
          last_seen: coalesce(last([] + r.dates), r.until, r.since)}

// name: have_property
RETURN EXISTS { MATCH (:Company)-[r:<KNOWN>]->(:Company) WHERE any(key IN $keys WHERE r[key] IS NOT NULL) }

// name: property_names
MATCH (:Company)-[r:<KNOWN>]->(:Company) UNWIND keys(r) AS key RETURN DISTINCT key

// name: ownership
MATCH (a:Company)-[r:<OWNERSHIP>]->(b:Company) WHERE a.id IS :: STRING NOT NULL AND b.id IS :: STRING NOT NULL
RETURN a.id, [[b.id, type(r), properties(r)]]
