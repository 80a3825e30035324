"""In the third step of a load, a table is recognised, and read as companies, relationships or verdicts."""
