"""What ops mean: one module or package a dialect, and `common` for what several of them share."""
