// A list's node holds its entries. A hit's node says when a screening first found it, and a verdict's who cleared it.

// name: lists
MATCH (l:SupplyGraphList) RETURN l.title, l.files, l.date, l.entries, l.skipped ORDER BY l.title

// name: titles
MATCH (l:SupplyGraphList) RETURN l.title ORDER BY l.title

// name: save_list
MERGE (l:SupplyGraphList {title: $list.title}) SET l = $list

// name: delete_list
CALL () { MATCH (h:SupplyGraphHit {title: $title}) DELETE h }
MATCH (l:SupplyGraphList {title: $title}) DELETE l

// name: hits
MATCH (h:SupplyGraphHit) RETURN h.title, h.company, h.hit, h.first_seen, h.json

// name: replace_hits
CALL () { MATCH (h:SupplyGraphHit) WHERE h.title IN $titles DELETE h }
UNWIND $rows AS row
CREATE (h:SupplyGraphHit) SET h = row

// name: verdicts
MATCH (v:SupplyGraphHitVerdict) RETURN v.company, v.hit, v.holds, v.person, v.by, v.at, v.comment ORDER BY v.at

// name: add_verdicts
UNWIND $rows AS row
MERGE (v:SupplyGraphHitVerdict {company: row.company, hit: row.hit, person: row.person, at: row.at}) SET v = row
