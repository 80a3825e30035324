// name: start
// Whoever holds the lease is the only run, so any other that seems to be running has died.
CALL () {
  MATCH (dead:SupplyGraphRun {outcome: 'running'})
  SET dead.outcome = 'interrupted', dead.error = 'It was killed, or lost the database or the lease.'
}
CREATE (:SupplyGraphRun {id: $id, number: $token, settings: $settings, started: $started, outcome: 'running'})
RETURN 1 AS done

// name: finish
MATCH (run:SupplyGraphRun {id: $id})
SET run += $results, run.finished = datetime.realtime()
RETURN count(*) AS done

// name: prune
// Idle runs are pruned apart from the others, or a busy schedule would soon push out all that matter.
UNWIND [true, false] AS idle
CALL (idle) {
  MATCH (run:SupplyGraphRun) WHERE (run.outcome = 'nothing to do') = idle
  WITH run ORDER BY run.number DESC SKIP $keep
  DELETE run
}
RETURN count(*) AS done

// name: latest
MATCH (run:SupplyGraphRun)
RETURN properties(run) ORDER BY run.number DESC LIMIT $count
