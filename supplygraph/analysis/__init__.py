"""Questions about the network as a whole: spend, risk and history. Nothing here reads the graph."""
