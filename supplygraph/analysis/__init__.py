"""Questions about the network as a whole, on a networkx graph."""
