"""Provenance: which source stated which value, so that a source can be taken back exactly.

An *item* is a company or a known edge. Beside each item the graph keeps a *record*: a list of *statements*, each of
which is what one source said of it. The item's properties are computed from those statements, and the latest wins.
Loading adds statements and unloading removes them, and both then compute the properties again. For example, if `crm`
says that a company's town is Ryde and `survey` later says Cowes, the node shows Cowes, and after `unload survey` it
shows Ryde.

A property that differs from what its record gives must have been set in Cypher. That is a *user's edit*: it stays,
whatever sources come and go.

The loaders hand over `Statements`, which is all that the files of one load say, in a `SaidOfCompany` or `SaidOfEdge`
for each item. `apply` turns each of those into the `Statement` that is stored.

A job that changes sources takes four steps, and only the last one writes:

1. `graph_state` reads the items and their records (`records`, stored as `serialization` says).
2. `apply` adds and removes statements, or `merging` moves them between companies.
3. `item` works out each item's new properties, leaving the user's edits alone.
4. `changes` collects the differences and writes each one together with its record.

A statement from a ledger also has that file's dealings with the pair. `counting` says which of them count when files
overlap, and `money` takes a load's dealings through `reloading`, `currencies`, `undated`, `doubts` and
`reconciliation`.

`migration` brings the records of an older format up to date first.
"""
