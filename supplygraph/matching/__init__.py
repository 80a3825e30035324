"""Finding the company that a name means: by its spelling where that is safe, and by likeness for a person to check."""
