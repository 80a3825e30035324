"""`load`, `add`, `attach` and `unload`: changing what sources state."""
