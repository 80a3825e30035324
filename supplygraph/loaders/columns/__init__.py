"""In the second step of a load, a column of text becomes numbers, dates or types of relationship."""
