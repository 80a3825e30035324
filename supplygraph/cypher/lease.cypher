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
// It ends every transaction that takes the lease's lock. `epoch` tells these counters from an earlier node's.
// `$entries` has the commit's entry for the journal, or nothing if it wrote only derived data.
MATCH (lease:SupplyGraphLease {name: 'writer'})
SET lease.recent_commits = [$commit] + coalesce(lease.recent_commits, [])[..31],
    lease.epoch = coalesce(lease.epoch, $commit),
    lease.derived_commits = coalesce(lease.derived_commits, 0) + 1 - size($entries)
FOREACH (entry IN $entries |
  SET lease.content_commits = coalesce(lease.content_commits, 0) + 1,
      lease.journal = [entry] + coalesce(lease.journal, [])[..$length - 1]
)

// name: has_commit
MATCH (lease:SupplyGraphLease {name: 'writer'})
SET lease._lock = true REMOVE lease._lock
WITH lease WHERE $commit IN lease.recent_commits
RETURN true

// name: commits
OPTIONAL MATCH (lease:SupplyGraphLease {name: 'writer'})
RETURN lease.epoch, coalesce(lease.derived_commits, 0), coalesce(lease.content_commits, 0)

// name: journal
// The entries of the commits after number `$after`, if they are all still there. The latest may be newer than asked for.
MATCH (lease:SupplyGraphLease {name: 'writer'}) WHERE lease.content_commits - $after <= size(lease.journal)
RETURN lease.journal[..lease.content_commits - $after]
