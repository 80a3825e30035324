// Only a company whose id is a string takes part. No vector is returned unless it was asked for.

// name: count
MATCH (c:Company) RETURN count(c)

// name: all
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL
RETURN c {.*, embedding: c.embedding IS NOT NULL}

// name: by_ids
UNWIND $ids AS id
MATCH (c:Company {id: id})
RETURN c {.*, embedding: c.embedding IS NOT NULL}

// name: by_name
MATCH (c:Company {name: $name}) WHERE c.id IS :: STRING NOT NULL
RETURN c {.*, embedding: c.embedding IS NOT NULL}

// name: names
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL
RETURN c.id, coalesce(toStringOrNull(c.name), c.id)

// name: aliases
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL
RETURN c.id, coalesce(toStringOrNull(c.name), c.id), c.aliases

// name: left_out
// With a predicate on `c.id` itself the planner uses the index, which lacks the nodes that have no id.
MATCH (c:Company) WHERE valueType(c.id) <> 'STRING NOT NULL'
RETURN coalesce(toStringOrNull(c.name), toStringOrNull(c.id), elementId(c))

// name: briefest
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL AND c.embedding IS NOT NULL
  AND coalesce(c.description, c.paid_for) IS :: STRING NOT NULL
WITH c LIMIT 200
RETURN c {.*, embedding: true} ORDER BY size(coalesce(c.description, c.paid_for))

// name: any
RETURN EXISTS { MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL }

// name: have_property
RETURN EXISTS { MATCH (c:Company) WHERE any(key IN $keys WHERE c[key] IS NOT NULL) }

// name: property_names
MATCH (c:Company) UNWIND keys(c) AS key WITH DISTINCT key WHERE NOT key IN ['embedding', 'embedding_of'] RETURN key

// name: anchored
// Companies that somebody's own labels or edges depend on.
UNWIND $ids AS id
MATCH (c:Company {id: id})
WHERE size(labels(c)) > 1
   OR EXISTS { (c)-[:!(<KNOWN>|<ANY_INFERRED>|DESCRIBED_LIKE)]-() }
   OR EXISTS { (c)-[:<KNOWN>]-(other) WHERE NOT (other:Company AND other.id IS :: STRING NOT NULL) }
RETURN c.id

// name: delete
UNWIND $rows AS id
MATCH (c:Company {id: id})
WHERE NOT EXISTS { (c)-[:!(<ANY_INFERRED>|DESCRIBED_LIKE)]-() }
DETACH DELETE c
RETURN count(*) AS done

// name: any_category
// An undated dealing has its category only in its record, and an edge that was made in Cypher has no record.
RETURN EXISTS { MATCH (r:SupplyGraphRecord) WHERE r.edges CONTAINS '"category"' }
    OR EXISTS {
      MATCH (:Company)-[r:<KNOWN>]->(:Company)
      WHERE r.category IS NOT NULL OR r.Category IS NOT NULL OR any(category IN r.categories WHERE category <> '')
    }

// name: paid_for
MATCH (c:Company) WHERE c.paid_for STARTS WITH $opening AND c.id IS :: STRING NOT NULL
RETURN c.id, c.paid_for

// name: write_paid_for
UNWIND $rows AS row
MATCH (c:Company {id: row.id})
SET c.paid_for = row.text
RETURN count(*) AS done
