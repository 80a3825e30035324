"""Protocols and metrics over any scorer."""
