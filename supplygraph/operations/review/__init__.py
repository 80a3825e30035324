"""`review`, `accept` and `reject`: choosing questions, and taking verdicts."""
