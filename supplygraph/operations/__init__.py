"""One module or package for each use case. A job joins the parts, and names no Cypher statement."""
