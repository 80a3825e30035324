// name: count
MATCH ()-[r:DESCRIBED_LIKE]->() RETURN count(r)

// name: all
MATCH (a:Company) WHERE a.id IS :: STRING NOT NULL
RETURN a.id, [(a)-[r:DESCRIBED_LIKE]->(b:Company) WHERE b.id IS :: STRING NOT NULL | [b.id, toFloatOrNull(r.similarity)]]

// name: write
UNWIND $rows AS row
MATCH (a:Company {id: row[0]}), (b:Company {id: row[1]})
MERGE (a)-[r:DESCRIBED_LIKE]->(b)
SET r.similarity = row[2]
RETURN count(*) AS done

// name: delete
UNWIND $rows AS row
MATCH (:Company {id: row[0]})-[r:DESCRIBED_LIKE]->(:Company {id: row[1]})
DELETE r
RETURN count(*) AS done
