"""This package links a name to a company by its spelling, and suggests similar names for a person to check."""
