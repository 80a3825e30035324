"""Frozen values and errors that every other part shares."""
