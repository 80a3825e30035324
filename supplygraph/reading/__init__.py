"""Reading relationships out of prose.

`passages` cuts pages into sentences and table rows, `names` finds the companies in them, and a `Reader` says what each
is to the document's author. `claims` runs the three in turn. The default reader is `cues`.
"""
