"""Static sizes that spread among the operands of a linalg op, and the casts that hide them."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.structured import structure_of
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, TensorType, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.folds.tensor import is_as_static, uncast
from mlir_lens.passes.patterns import Kept, Refusal, updated_if_different
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, retyped

dialect = Dialect("linalg")


def init_of(result: Value) -> Value | None:
    """The operand that a result of a linalg op is a new version of."""
    op = result.defining_op
    if op is None or op.is_opaque or op.kind.dialect != "linalg" or not op.has_trait("DestinationStyleOpInterface"):
        return None
    return op.operands[result.index - len(op.results)] if op.has_trait("LinalgOp") else op.operands[1]


def with_operands(op: Operation, operands: Sequence[Value], build: Rewriter) -> Kept:
    """Its results take the types of their new inits."""
    if updated_if_different(op, operands) is None:
        raise Refusal
    for result in reversed(op.results):
        if (init := init_of(result)) and init.type is not result.type:
            retyped(result, init.type, build)
    return Kept.CHANGED


def _fit_together(op: Operation, types: Sequence[ir.Type]) -> bool:
    """Sizes that disagree are a fault when the program runs, and would be one in the IR if they were static."""
    if (structure := structure_of(op)) is None:
        return True
    shapes = [
        type.shape if isinstance(type, TensorType) else old for type, old in zip(types, structure.shapes, strict=True)
    ]
    sizes = structure.loop_sizes(shapes)
    return all(
        size in (DYNAMIC, sizes[index.position])
        for map, shape in zip(structure.maps, shapes, strict=True)
        for index, size in zip(map.results, shape, strict=True)
        if isinstance(index, Dim)
    )


@dialect.implements(patterns, "LinalgOp")
def loops_over_an_empty_buffer(op: Operation, build: Rewriter) -> None:
    if op.results or not any(isinstance(type, MemRefType) and 0 in type.shape for type in op.operand_types):
        raise Refusal


@dialect.implements(patterns, "LinalgOp")
def sizes_that_other_operands_have(op: Operation, build: Rewriter) -> Kept:
    structure = structure_of(op)
    if not (structure and op.results) or any(isinstance(type, MemRefType) for type in op.operand_types):
        raise Refusal
    loops = [[index.position for index in map.results if isinstance(index, Dim)] for map in structure.maps]
    if any(len(set(each)) != len(map.results) for each, map in zip(loops, structure.maps, strict=True)):
        raise Refusal
    sizes, operands = structure.loop_sizes(), []
    for operand, positions in zip(op.operands, loops, strict=True):
        if isinstance(type := operand.type, TensorType):
            type = type.with_shape(
                sizes[at] if size == DYNAMIC else size for at, size in zip(positions, type.shape, strict=True)
            )
        operands.append(cast_to(build, operand, type))
    return with_operands(op, operands, build)


@dialect.implements(patterns, "LinalgOp", "linalg.softmax")
def operands_that_were_cast(op: Operation, build: Rewriter) -> Kept:
    operands = [uncast(operand) for operand in op.operands]
    if not _fit_together(op, [operand.type for operand in operands]):
        raise Refusal
    return with_operands(op, operands, build)


def result_that_is_cast(cast: Operation, build: Rewriter) -> Value:
    """For a `tensor.cast` that adds sizes: the op gets an init of that type instead."""
    result, type = cast.operands[0], cast.result.type
    op, init = result.defining_op, init_of(result)
    if not (op and init and op.has_trait("LinalgOp") and op.block is cast.block and is_as_static(type, result.type)):
        raise Refusal
    at = len(op.operands) - len(op.results) + result.index
    if type is result.type or not _fit_together(op, [*op.operand_types[:at], type, *op.operand_types[at + 1 :]]):
        raise Refusal
    build.move_before(op)
    with_operands(op, [*op.operands[:at], cast_to(build, init, type), *op.operands[at + 1 :]], build)
    build.made.append(op)  # so that the sizes spread further
    return result
