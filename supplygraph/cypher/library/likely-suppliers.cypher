// A company's inferred suppliers, from its own list and from theirs, each once at the higher confidence.
// $company: a company's id or name
// $min_confidence = 0.0: leave out inferences below this
MATCH (c:Company) WHERE c.id = $company OR c.name = $company
MATCH (c)-[r:INFERRED_SUPPLIES|INFERRED_CONSUMES]-(other:Company)
WHERE (type(r) = 'INFERRED_CONSUMES') = (startNode(r) = c) AND r.confidence >= $min_confidence
WITH other, r ORDER BY r.confidence DESC, r.rank
WITH other, head(collect(r)) AS best
RETURN other.id AS id, other.name AS name, best.confidence AS confidence, best.calibration AS calibration,
       startNode(best).name AS inferred_for, best.reason AS reason
ORDER BY confidence DESC, best.rank, name
