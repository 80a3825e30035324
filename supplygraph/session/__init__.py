"""What operations share: the connection, snapshots of the graph, fitted models, the cache and the queue of writers."""
