"""The `evidence` scorer: a weighted sum of named signals, fitted on the graph's own labels."""
