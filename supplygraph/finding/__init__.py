"""This package finds the companies that make or do what a phrase says, by words and by meaning."""
