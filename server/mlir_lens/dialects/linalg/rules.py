"""The rules that all structured ops share, and those of the ops in their regions."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.linalg.bodies import element_or_self
from mlir_lens.dialects.linalg.structured import (
    hides_its_output,
    indexing_maps,
    input_count,
    loop_count,
    outputs_of,
    shape_of,
)
from mlir_lens.interfaces.memory import (
    Effect,
    MemoryEffects,
)
from mlir_lens.ir import DYNAMIC, Attribute, Operation, Unknowable
from mlir_lens.ir.affine import AffineMapAttr, Constant, Dim, Expr

dialect = Dialect("linalg")

_WINOGRAD = ("linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform")


def _structured_parent(op: Operation) -> Operation | None:
    parent = op.parent
    if parent and not parent.kind.is_registered:
        raise Unknowable
    return parent if parent and parent.has_trait("LinalgOp") else None


@dialect.verifies("linalg.index")
def names_a_loop(op: Operation) -> Faults:
    if (parent := _structured_parent(op)) is None:
        yield "expected parent op with LinalgOp interface"
    elif (dim := op.integer("dim")) >= (loops := loop_count(parent)):
        yield f"expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"


@dialect.verifies("linalg.yield")
def yields_an_element_of_each_output(op: Operation) -> Faults:
    if (parent := _structured_parent(op)) is None:
        has_one_region = op.parent and len(op.parent.regions) == 1
        yield f"expected {'parent op with LinalgOp interface' if has_one_region else 'single non-empty parent region'}"
        return
    if parent.name == "linalg.fill" and op.origin is None and parent.origin is not None:
        return  # the body is implied, and the op's own rule judges its value
    outputs = outputs_of(parent)
    if len(outputs) != len(op.operands):
        yield (
            f"expected number of yield values ({len(op.operands)}) to match the number of inits / outs operands"
            f" of the enclosing LinalgOp ({len(outputs)})"
        )
    for number, (given, output) in enumerate(zip(op.operand_types, outputs, strict=True), 1):
        if given is not (wanted := element_or_self(output.type)) and not isinstance(output.type, ir.OpaqueType):
            yield (
                f"type of yield operand {number} ({given!r}) doesn't match the element type"
                f" of the enclosing linalg.generic op ({wanted!r})"
            )


@dialect.verifies_last("LinalgOp", "linalg.softmax", *_WINOGRAD)
def results_are_the_tensor_outputs(op: Operation) -> Faults:
    outputs = list(enumerate(op.operand_types))[input_count(op) :]
    if any(isinstance(type, ir.OpaqueType) for _, type in outputs):
        raise Unknowable
    for at, type in outputs:
        if not isinstance(type, ir.TensorType | ir.MemRefType):
            yield f"expected that operand #{at} is a tensor or a memref"
    tensors = [(at, type) for at, type in outputs if isinstance(type, ir.TensorType)]
    if len(tensors) != len(op.results):
        yield (
            f"expected the number of tensor results ({len(op.results)}) to be equal to"
            f" the number of output tensors ({len(tensors)})"
        )
    for (at, type), result in zip(tensors, op.result_types, strict=True):
        if type is not result:
            yield f"expected type of operand #{at} ({type!r}) to match type of corresponding result ({result!r})"


@dialect.verifies_last("LinalgOp")
def does_not_mix_tensors_and_buffers(op: Operation) -> Faults:
    if {ir.TensorType, ir.MemRefType} <= set(map(type, op.operand_types)):
        yield "expected to have pure tensor or buffer semantics"


def _evaluate(expr: Expr, point: Sequence[int]) -> int:
    if not isinstance(value := expr.substitute(list(map(Constant, point)), ()), Constant):
        raise Unknowable
    return value.value


def _stays_in_bounds(at: int, map: AffineMapAttr, shape: Sequence[int], extents: Sequence[int]) -> Faults:
    corners = [0] * len(extents), [extent - 1 for extent in extents]
    for dimension, (expr, size) in enumerate(zip(map.results, shape, strict=True)):
        if size in (DYNAMIC, 0):
            continue
        low, high = sorted(_evaluate(expr, corner) for corner in corners)
        if low < 0:
            yield f"unexpected result less than 0 at expression #{dimension} in {map.spell()}"
        is_exact = isinstance(expr, Dim)
        if high >= size or (is_exact and high + 1 != size):
            yield (
                f"inferred input/output operand #{at} has shape's dimension #{dimension} to be"
                f" {'' if is_exact else 'greater than or equal to '}{high + 1}, but found {size}"
            )


@dialect.verifies_last("LinalgOp")
def maps_fit_the_operands(op: Operation) -> Faults:
    maps = indexing_maps(op)
    if len(maps) != len(op.operands):
        yield (
            f"expected the number of indexing_map ({len(maps)}) to be equal to"
            f" the number of input/output operands ({len(op.operands)})"
        )
    shapes = list(map(shape_of, op.operand_types))
    sizes: dict[Expr, int] = {}
    for at, (each, shape) in enumerate(zip(maps, shapes, strict=True)):
        if each.symbols:
            yield f"unexpected symbols in indexing_map #{at}"
        if (rank := len(each.results)) != len(shape):
            yield f"expected operand #{at} rank ({len(shape)}) to match the result rank of indexing_map ({rank})"
        for expr, size in zip(each.results, shape, strict=True):
            sizes.setdefault(expr, size)
    loops = [Dim(position) for position in range(max((each.dims for each in maps), default=0))]
    if not sizes.keys() >= set(loops):
        joined = AffineMapAttr(len(loops), 0, tuple(expr for each in maps for expr in each.results))
        yield f"invalid indexing maps are non-invertible: ({joined.spell()})"
    if DYNAMIC not in (extents := [sizes[loop] for loop in loops]):
        for at, (each, shape) in enumerate(zip(maps, shapes, strict=True)):
            yield from _stays_in_bounds(at, each, shape, extents)
    for at, each in enumerate(maps):
        if each.dims != loop_count(op):
            yield f"expected indexing_map #{at} to have {loop_count(op)} dim(s) to match the number of loops"


@dialect.verifies_last("LinalgOp")
def block_takes_an_element_of_each_operand(op: Operation) -> Faults:
    if not op.regions[0].blocks:
        yield "expects to have 1 region with 1 block"
    arguments = op.regions[0].entry.argument_types
    if len(arguments) != len(op.operands) - hides_its_output(op.kind):
        yield "expected as many non-induction variable region arguments as the number of input/output operands"
    # A map's argument for its output may have any type.
    operands = op.operand_types[:-1] if op.name == "linalg.map" else op.operand_types
    for at, (argument, operand) in enumerate(zip(arguments, operands, strict=False)):
        if argument is not (wanted := element_or_self(operand)):
            yield (
                f"expected type of bb argument #{at} ({argument!r}) to match element or self type"
                f" of the corresponding operand ({wanted!r})"
            )


@dialect.verifies_attribute("linalg")
def has_no_attribute_but_its_cache(op: Operation, value: Attribute) -> Faults:
    for name in op.attributes:
        if name.startswith("linalg.") and name != "linalg.memoized_indexing_maps":
            yield plain(f"attribute '\"{name}\"' not supported by the linalg dialect")


@dialect.implements(MemoryEffects, "LinalgOp", "linalg.softmax")
def none_on_tensors(op: Operation) -> list[Effect] | None:
    return None if any(isinstance(type, ir.MemRefType) for type in op.operand_types) else []
