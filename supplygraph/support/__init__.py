"""Plumbing that knows nothing of companies: errors, the context of a call, wording, hashing and safe files."""
