"""convert-vector-to-scf"""

from dataclasses import dataclass
from functools import partial

from mlir_lens.ir import MemRefType, Operation
from mlir_lens.passes.conversions.vector_to_llvm.building import leading_size, masked_op, require_unmasked
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import in_place, reshaping, slices, transfers
from mlir_lens.passes.conversions.vector_to_scf import loops, permutations, printing, scalable, unrolled
from mlir_lens.passes.conversions.vector_to_scf.rows import Transfer
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Patterns, Refusal, Replacement
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of


@dataclass(frozen=True)
class Options:
    full_unroll: bool = False
    target_rank: int = 1
    lower_tensors: bool = False
    lower_scalable: bool = False
    lower_rows: bool = False
    """Ours, for the pipelines that have no convert-vector-to-llvm: what is left becomes loads and stores."""


def _by_rows(options: Options, op: Operation, build: Rewriter) -> Replacement:
    transfer = Transfer.of(op)
    require_unmasked(op)
    if transfer.type.rank <= options.target_rank or not transfer.moves_scalars:
        raise Refusal
    if not (options.lower_tensors or isinstance(transfer.base.type, MemRefType)):
        raise Refusal("a transfer on a tensor is lowered only with the option lower-tensors")
    leading_size(transfer.type)
    if transfer.mask and not transfer.is_in_memory_order:
        return permutations.in_memory_order(op, build)
    return (unrolled.by_rows if options.full_unroll else loops.by_rows)(op, build, options.target_rank)


def _patterns(options: Options) -> Patterns[Rewriter]:
    # A mask stays, as in mlir-opt: a pipeline that fails there for it must not work here.
    of_rows = transfers.patterns, reshaping.patterns, slices.patterns
    patterns = Patterns[Rewriter](printing.patterns, *(of_rows if options.lower_rows else ()))
    patterns.lowers(*transfers.TRANSFERS)(partial(_by_rows, options))
    if options.lower_scalable:
        patterns.lowers("vector.transfer_write")(scalable.transposed_write)
    if options.target_rank == 1:
        patterns.lowers(*transfers.TRANSFERS)(loops.by_elements)
    return patterns


def _unmasking(options: Options) -> Patterns[Rewriter]:
    # No pass after `lower_rows` would lower their broadcasts.
    patterns = Patterns[Rewriter](*([] if options.lower_rows else [permutations.patterns]))

    @patterns.lowers("vector.mask")
    def around_rows(op: Operation, build: Rewriter) -> Operation:
        """There is no room for loops in its region."""
        transfer = Transfer.of(masked_op(op, *transfers.TRANSFERS))
        has_rows = transfer.type.rank > options.target_rank and isinstance(transfer.base.type, MemRefType)
        if not (has_rows or options.lower_rows):
            raise Refusal
        return in_place.mask_becomes_an_operand(op, build)

    return patterns


@defines_pass("convert-vector-to-scf", options=Options)
def convert_vector_to_scf(root: Operation, options: Options) -> None:
    """Transfer vectors row by row, and print them element by element."""
    build = Rewriter(context_of(root))
    apply_greedily(root, _unmasking(options), build)
    apply_greedily(root, _patterns(options), build)
