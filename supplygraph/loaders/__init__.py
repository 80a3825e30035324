"""This package reads files into the companies and known edges that they state."""
