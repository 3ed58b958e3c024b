"""The answers of our own dialects to `Computes`."""
