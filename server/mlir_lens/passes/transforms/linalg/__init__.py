"""The passes on structured ops. Each imports its code when it runs, since listing the passes need not load it."""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.registry import NoOptions, defines_pass


@defines_pass("linalg-generalize-named-ops")
def generalize_named_ops(root: Operation, options: NoOptions) -> None:
    """Write each named op, such as `linalg.matmul`, as a `linalg.generic`."""
    from mlir_lens.passes.transforms.linalg import generalizing

    generalizing.generalize_all(root)


@defines_pass("convert-linalg-to-loops")
def convert_to_loops(root: Operation, options: NoOptions) -> None:
    """Turn each linalg op on memrefs into a nest of `scf.for` loops."""
    from mlir_lens.passes.transforms.linalg import loops

    loops.lower_all(root, loops.SEQUENTIAL)


@defines_pass("convert-linalg-to-parallel-loops")
def convert_to_parallel_loops(root: Operation, options: NoOptions) -> None:
    """Turn each linalg op on memrefs into `scf.parallel` loops, and `scf.for` loops for its reductions."""
    from mlir_lens.passes.transforms.linalg import loops

    loops.lower_all(root, loops.PARALLEL)


@defines_pass("convert-linalg-to-affine-loops")
def convert_to_affine_loops(root: Operation, options: NoOptions) -> None:
    """Turn each linalg op on memrefs into a nest of `affine.for` loops."""
    from mlir_lens.passes.transforms.linalg import loops

    loops.lower_all(root, loops.AFFINE)


@dataclass(frozen=True)
class UnitOptions:
    use_rank_reducing_slices: bool = False


@defines_pass("linalg-fold-unit-extent-dims", options=UnitOptions)
def fold_unit_extent_dims(root: Operation, options: UnitOptions) -> None:
    """Drop the loops and the dimensions of size 1 from each `linalg.generic`."""
    from mlir_lens.passes.transforms.linalg import unit_dimensions

    unit_dimensions.drop_all(root, by_slices=options.use_rank_reducing_slices)


@defines_pass("linalg-fuse-elementwise-ops")
def fuse_elementwise_ops(root: Operation, options: NoOptions) -> None:
    """Compute an elementwise `linalg.generic` on tensors inside the one op that uses it."""
    from mlir_lens.passes.transforms.linalg import fusion

    fusion.fuse_all(root)
