// The dummy write to `_lock` takes the node's lock before anything is read from it.

// name: acquire
MERGE (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
WITH lease, datetime.realtime() AS now
WHERE lease.expires IS NULL OR lease.expires < now
SET lease.token = coalesce(lease.token, 0) + 1, lease.holder = $holder, lease.judged = [],
    lease.expires = now + duration({milliseconds: $lifetime})
RETURN lease.token

// name: lock
MERGE (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
RETURN true

// name: holder
MATCH (lease:SupplyGraphLease {name: 'writer'}) WHERE lease.expires > datetime.realtime()
RETURN lease.holder

// name: token
MATCH (lease:SupplyGraphLease {name: 'writer'}) RETURN lease.token

// name: fence
MATCH (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
WITH lease WHERE lease.token = $token
CALL (lease) {
<BODY>
}
RETURN done

// name: renew
SET lease.expires = datetime.realtime() + duration({milliseconds: $lifetime})
RETURN 1 AS done

// name: release
REMOVE lease.expires, lease.holder, lease.judged
RETURN 1 AS done

// name: note_commit
// It ends every transaction that takes the lease's lock. `epoch` tells this counter from an earlier node's.
MATCH (lease:SupplyGraphLease {name: 'writer'})
SET lease.recent_commits = [$commit] + coalesce(lease.recent_commits, [])[..31],
    lease.epoch = coalesce(lease.epoch, $commit),
    lease.derived_commits = coalesce(lease.derived_commits, 0) + $derived

// name: has_commit
MATCH (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
WITH lease WHERE $commit IN lease.recent_commits
RETURN true

// name: derived_commits
OPTIONAL MATCH (lease:SupplyGraphLease {name: 'writer'}) RETURN lease.epoch, coalesce(lease.derived_commits, 0)
