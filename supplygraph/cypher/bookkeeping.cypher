// name: encoder
MATCH (e:SupplyGraphEncoder) RETURN e {.name, .revision, .dimensions, .long_texts, prompt: coalesce(e.prompt, '')}

// name: set_encoder
MERGE (e:SupplyGraphEncoder) SET e = $encoder
WITH e
OPTIONAL MATCH (m:SupplyGraphModel) DELETE m
RETURN count(*) AS done

// name: settings
MATCH (s:SupplyGraphSettings) RETURN s.json

// name: set_settings
MERGE (s:SupplyGraphSettings) SET s.json = $json
RETURN 1 AS done

// name: model
MATCH (m:SupplyGraphModel {relation: $relation, scorer: $scorer}) RETURN m.settings, m.archive

// name: set_model
MERGE (m:SupplyGraphModel {relation: $relation, scorer: $scorer})
SET m.settings = $settings, m.calibration = $calibration, m.archive = $archive
RETURN 1 AS done

// name: forget_results
// New vectors under the same stamps are the one change that neither a fingerprint nor a model would notice.
CALL () { MATCH (m:SupplyGraphModel) DELETE m }
CALL () { MATCH (run:SupplyGraphRun) REMOVE run.fingerprint }
RETURN 1 AS done

// name: sources
MATCH (s:SupplyGraphSource)
RETURN s.name, coalesce(s.files, '{}'), coalesce(s.attached, '[]'), s.currency, coalesce(s.spellings, '{}'),
       coalesce(s.unfinished, []), coalesce(s.company_properties, []), coalesce(s.edge_properties, [])

// name: set_source
MERGE (s:SupplyGraphSource {name: $name})
SET s.files = $files, s.attached = $attached, s.currency = $currency, s.spellings = $spellings,
    s.unfinished = $unfinished
RETURN 1 AS done

// name: delete_source
MATCH (s:SupplyGraphSource {name: $name}) DELETE s
RETURN count(*) AS done

// name: sheets
MATCH (s:SupplyGraphSheet) RETURN s.name, s.answers

// name: set_sheet
MERGE (s:SupplyGraphSheet {name: $name}) SET s.answers = $answers
RETURN 1 AS done

// name: denomination
MATCH (d:SupplyGraphDenomination) RETURN d.currency, d.scale, d.chosen, d.converting

// name: set_denomination
CALL () { MATCH (d:SupplyGraphDenomination) DELETE d }
FOREACH (values IN $values | CREATE (d:SupplyGraphDenomination) SET d = values)
RETURN 1 AS done
