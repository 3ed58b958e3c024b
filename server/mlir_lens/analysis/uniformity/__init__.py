"""Which values are the same for all the threads of a workgroup or subgroup, and what range they lie in."""
