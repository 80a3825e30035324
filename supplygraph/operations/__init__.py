"""One module or package for each use case.

An operation is a function `(session, request, context) -> result`. Its request is declared in `requests`, which
imports no heavy library, so that a front end can describe every operation without loading any.
"""
