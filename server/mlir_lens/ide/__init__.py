"""The editor's features: each a function from a document and a place to plain data."""
