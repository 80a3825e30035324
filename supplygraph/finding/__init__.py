"""Who makes or does what a phrase says: by the words of descriptions, and the meaning of single sentences."""
