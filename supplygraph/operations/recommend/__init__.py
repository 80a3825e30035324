"""`recommend` and `explain`: scoring now, for one company or text, and writing nothing."""
