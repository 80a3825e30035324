"""`expand`: score every company, and write the lists that have changed."""
