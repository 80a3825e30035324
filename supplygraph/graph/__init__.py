"""Neo4j: connection, schema, reads, writes and the lease. The only importer of the driver."""
