"""Learning from the graph's own edges: hide some, weigh the signals to find them again, and count the hits."""
