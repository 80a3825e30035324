// The latest checkpoint holds every claim. Each earlier one holds only those that the next changed, as they stood.

// name: checkpoints
MATCH (c:SupplyGraphCheckpoint) RETURN c.number, c.run, c.at ORDER BY c.number

// name: claims
MATCH (c:SupplyGraphCheckpoint) WHERE c.number >= $number RETURN c.claims ORDER BY c.number

// name: latest
MATCH (c:SupplyGraphCheckpoint) RETURN c.claims ORDER BY c.number DESC LIMIT 1

// name: add
OPTIONAL MATCH (last:SupplyGraphCheckpoint)
WITH last ORDER BY last.number DESC LIMIT 1
SET last.claims = $step_back, last.bytes = $step_bytes
CREATE (:SupplyGraphCheckpoint {number: coalesce(last.number, 0) + 1, run: $run, at: $at, claims: $claims, bytes: 0})
RETURN 1 AS done

// name: prune
MATCH (c:SupplyGraphCheckpoint)
WITH c ORDER BY c.number DESC
WITH collect(c) AS every
WITH every, reduce(totals = [0], c IN every | totals + (totals[-1] + c.bytes)) AS totals
UNWIND range(3, size(every) - 1) AS place
WITH every[place] AS c WHERE place >= $keep OR totals[place + 1] > $bytes
DELETE c
RETURN count(*) AS done
