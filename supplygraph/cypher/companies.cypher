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

// name: left_out
MATCH (c:Company) WHERE NOT c.id IS :: STRING NOT NULL
RETURN coalesce(toStringOrNull(c.name), toStringOrNull(c.id), elementId(c))

// name: anchored
// Companies that somebody's own labels or edges depend on.
UNWIND $ids AS id
MATCH (c:Company {id: id})
WHERE size(labels(c)) > 1
   OR EXISTS { (c)-[:!(<KNOWN>|<INFERRED>|DESCRIBED_LIKE)]-() }
   OR EXISTS { (c)-[:<KNOWN>]-(other) WHERE NOT (other:Company AND other.id IS :: STRING NOT NULL) }
RETURN c.id

// name: write
UNWIND $rows AS row
MERGE (c:Company {id: row.id})
SET c += row.properties
RETURN count(*) AS done

// name: delete
UNWIND $rows AS id
MATCH (c:Company {id: id})
WHERE NOT EXISTS { (c)-[:!(<INFERRED>|DESCRIBED_LIKE)]-() }
DETACH DELETE c
RETURN count(*) AS done
