"""Vectors and known edges in, ranked targets with routes and confidence out. Arrays only."""
