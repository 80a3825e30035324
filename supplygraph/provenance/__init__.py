"""Which source stated which value."""
