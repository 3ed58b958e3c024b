"""What a kernel's accesses cost: bank conflicts in workgroup memory, and sectors in global memory.

`counting.py` has the arithmetic for one subgroup, and `kernels.py` applies it to what `analysis/accesses` finds.
"""
