"""Patterns and passes that are not ours. They change IR only through a builder, so that any change can be undone."""
