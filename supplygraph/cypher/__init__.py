"""Every Cypher statement: the product's own beside this file, and the users' queries in `library/`."""
