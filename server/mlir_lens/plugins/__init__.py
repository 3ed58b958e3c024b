"""The plug-ins that ship with the product. Each imports only `mlir_lens.api`."""
