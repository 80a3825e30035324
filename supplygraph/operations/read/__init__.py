"""`read`: finding claims in documents, and storing them as inferred edges with their quotes."""
