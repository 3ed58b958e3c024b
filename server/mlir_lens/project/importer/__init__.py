"""The child process that imports a project's `.td` files with the catalog's importer."""
