"""Which thread holds which element of a tensor. Plug-ins say it, and this package shows it."""
