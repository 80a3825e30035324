"""Tables, exports and plots of the values that jobs return."""
