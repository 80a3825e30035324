// name: all
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL AND c.embedding IS NOT NULL
RETURN c.id, c.embedding

// name: by_ids
UNWIND $ids AS id
MATCH (c:Company {id: id}) WHERE c.embedding IS NOT NULL
RETURN c.id, c.embedding

// name: write
UNWIND $rows AS row
MATCH (c:Company {id: row.id})
CALL db.create.setNodeVectorProperty(c, 'embedding', row.vector)
SET c.embedding_of = row.stamp
RETURN count(*) AS done

// name: clear
UNWIND $rows AS id
MATCH (c:Company {id: id})
REMOVE c.embedding, c.embedding_of
RETURN count(*) AS done

// name: fingerprints
MATCH (c:Company) WHERE c.id IS :: STRING NOT NULL AND c.embedding IS NOT NULL
RETURN collect(c.id), collect(vector.similarity.cosine(c.embedding, $probe))
