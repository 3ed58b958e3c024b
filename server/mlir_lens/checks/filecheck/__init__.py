"""FileCheck, with the place of each directive, variable and match. docs/lit.md says why it is our own."""
