"""The local Neo4j: download, configure, start, stop, back up."""
