"""How trunk differs from the newest release, as far as iree-opt shows it: one module or package a dialect."""
