"""Transforms of scf and affine loops."""

from mlir_lens.passes.transforms.loops.affine_parallelize import parallelize as parallelize
from mlir_lens.passes.transforms.loops.affine_tile import tile_nests as tile_nests
from mlir_lens.passes.transforms.loops.affine_unroll import unroll_loops as unroll_loops
from mlir_lens.passes.transforms.loops.forall_to_parallel import forall_to_parallel as forall_to_parallel
from mlir_lens.passes.transforms.loops.invariant_code import hoist_invariant_code as hoist_invariant_code
