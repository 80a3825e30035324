// name: ping
RETURN 1

// name: server
CALL dbms.components() YIELD name, versions, edition
WHERE name = 'Neo4j Kernel'
RETURN versions[0] AS version, edition

// name: server_started
CALL dbms.queryJmx('java.lang:type=Runtime') YIELD attributes RETURN attributes.StartTime.value

// name: databases_started
// For those who may not ask that. Only editions with privileges can stop one database, and only they update this.
SHOW DATABASES YIELD name, lastStartTime RETURN name, toString(lastStartTime) AS started ORDER BY name, started

// name: format
MATCH (f:SupplyGraphFormat) RETURN max(f.version)

// name: unique_companies
CREATE CONSTRAINT company_id IF NOT EXISTS FOR (c:Company) REQUIRE c.id IS UNIQUE

// name: unique_lease
CREATE CONSTRAINT supplygraph_lease IF NOT EXISTS FOR (l:SupplyGraphLease) REQUIRE l.name IS UNIQUE

// name: unique_format
CREATE CONSTRAINT supplygraph_format IF NOT EXISTS FOR (f:SupplyGraphFormat) REQUIRE f.version IS UNIQUE

// name: unique_records
CREATE CONSTRAINT supplygraph_record IF NOT EXISTS FOR (r:SupplyGraphRecord) REQUIRE r.of IS UNIQUE

// name: name_index
CREATE INDEX company_name IF NOT EXISTS FOR (c:Company) ON (c.name)

// name: verdict_company_index
CREATE INDEX supplygraph_verdict_company IF NOT EXISTS FOR (v:SupplyGraphVerdict) ON (v.company)

// name: verdict_other_index
CREATE INDEX supplygraph_verdict_other IF NOT EXISTS FOR (v:SupplyGraphVerdict) ON (v.other)

// name: declare_names
// Neo4j warns of a query that uses a name which nothing has had yet, as the library's queries may on any graph.
CALL () { UNWIND split('<KNOWN>|<OWNERSHIP>|<ANY_INFERRED>|DESCRIBED_LIKE', '|') AS type CALL db.createRelationshipType(type) }
UNWIND [
  'aliases', 'amount', 'amounts', 'calibration', 'categories', 'category', 'confidence', 'currency', 'dates',
  'description', 'documents', 'embedding', 'industry', 'quotes', 'rank', 'reason', 'reviewed_by', 'route_count',
  'route_related', 'route_similar', 'route_strength', 'same_group', 'sector', 'since', 'stake', 'until'
] AS key
CALL db.createProperty(key)

// name: set_format
MERGE (:SupplyGraphFormat {version: $version})
MERGE (:SupplyGraphLease {name: 'writer'})

// name: oldest_format
// During a migration, `migrating` is the format that it started from. Format 2 wrote true for 1.
MATCH (f:SupplyGraphFormat) RETURN min(CASE f.migrating WHEN true THEN 1 ELSE coalesce(f.migrating, f.version) END)

// name: begin_migration
MATCH (f:SupplyGraphFormat) SET f.migrating = coalesce(f.migrating, f.version), f.version = $version
RETURN count(*) AS done

// name: end_migration
CALL () { MATCH (s:SupplyGraphSource) REMOVE s.company_properties, s.edge_properties }
MATCH (f:SupplyGraphFormat) REMOVE f.migrating
RETURN count(*) AS done

// name: vector_index
CREATE VECTOR INDEX company_embedding IF NOT EXISTS FOR (c:Company) ON c.embedding OPTIONS $options

// name: drop_vector_index
DROP INDEX company_embedding IF EXISTS

// name: indexes
SHOW INDEXES YIELD name, type, state, labelsOrTypes, properties, owningConstraint

// name: vector_index_size
SHOW VECTOR INDEXES YIELD name, options WHERE name = 'company_embedding'
RETURN coalesce(options.indexConfig['vector.dimensions'], 0)

// name: property_keys
CALL db.propertyKeys()

// name: clashes
RETURN
  COLLECT {
    MATCH (c:Company) WHERE c.id IS NOT NULL
    WITH c.id AS id, count(*) AS copies WHERE copies > 1
    RETURN id LIMIT 5
  } AS repeated_ids,
  COUNT { MATCH (c:Company) WHERE c.embedding IS NOT NULL OR c.embedding_of IS NOT NULL } AS embeddings,
  COUNT { MATCH (c:Company) WHERE NOT c.sources IS :: LIST<STRING NOT NULL> } +
  COUNT { MATCH (:Company)-[r:<KNOWN>]->(:Company) WHERE NOT r.sources IS :: LIST<STRING NOT NULL> } AS sources,
  COUNT { ()-[:<INFERRED>|DESCRIBED_LIKE]->() } AS inferred

// name: count_edges
MATCH ()-[r:<TYPE>]->() RETURN count(r)

// name: count_known
MATCH (:Company)-[r:<KNOWN>]->(:Company) RETURN count(r)

// name: count_nodes
MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'SupplyGraph')
RETURN count(n) AS nodes,
       count(CASE WHEN n:Company AND any(source IN n.sources WHERE source IN $sources) THEN 1 END) AS stated
