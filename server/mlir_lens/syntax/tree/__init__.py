"""The syntax tree of a text: how it is read, recovered after errors, and kept up to date through edits."""
