"""`screen`: which companies are on a watch list, or are owned by those that are."""
