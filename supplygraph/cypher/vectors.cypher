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

// name: from_index
// For each anchor, what the index finds, best first.
UNWIND $anchors AS anchor
RETURN COLLECT {
  CALL db.index.vector.queryNodes('company_embedding', $count, anchor) YIELD node, score
  WHERE node.id IS :: STRING NOT NULL
  RETURN [node.id, score]
}

// name: exact
MATCH (c:Company) WHERE c.id IN $ids AND c.embedding IS NOT NULL
WITH collect(c) AS pool
UNWIND $anchors AS anchor
RETURN COLLECT {
  UNWIND pool AS c
  RETURN c.id ORDER BY vector.similarity.cosine(c.embedding, anchor) DESC, c.id LIMIT $count
}

// name: search
// The same as `from_index`, for the releases that deprecate its procedure.
CYPHER 25
UNWIND $anchors AS anchor
RETURN COLLECT {
  MATCH (node:Company) SEARCH node IN (VECTOR INDEX company_embedding FOR anchor LIMIT $count) SCORE AS score
  WITH node, score WHERE node.id IS :: STRING NOT NULL
  RETURN [node.id, score] ORDER BY score DESC
}
