"""The operations that several dialects have under names of their own."""
