"""In the last step of a load, the names in the rows become the ids of companies."""
