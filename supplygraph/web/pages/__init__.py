"""The pages. Each function turns an address or a form into operations, and their results into HTML."""
