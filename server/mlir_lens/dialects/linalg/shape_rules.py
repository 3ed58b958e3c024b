"""The rules of fill, map, reduce, transpose, broadcast and softmax."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.linalg.structured import hides_its_output, inputs_of, outputs_of, shape_of
from mlir_lens.ir import Operation, Value

dialect = Dialect("linalg")


def _listed(sizes: Sequence[int]) -> str:
    return ", ".join(map(str, sizes))


def _shapes(values: Sequence[Value]) -> list[tuple[int, ...]]:
    return [shape_of(value.type) for value in values]


@dialect.verifies("linalg.fill")
def fills_with_an_element(op: Operation) -> Faults:
    if len(inputs_of(op)) != 1 or len(outputs_of(op)) != 1:
        yield plain("expected op with 1 input and 1 output")
    value, output = op.operand_types
    if isinstance(value, ir.TensorType | ir.MemRefType):
        yield plain("expected op with scalar input")
    if isinstance(output, ir.ShapedType) and value is not output.element and op.kind.release >= 22:
        yield f"expected fill value type ({value!r}) to match output element type ({output.element!r})"


@dialect.verifies("linalg.map")
def maps_equal_shapes(op: Operation) -> Faults:
    arguments = op.regions[0].entry.argument_types
    if len(arguments) != (count := len(op.operands) - hides_its_output(op.kind)):
        counts = f"{count} and {len(arguments)}"
        yield f"expects number of operands to match the arity of mapper, but got: {counts}"
    for input, argument in zip(inputs_of(op), arguments, strict=False):
        if (element := ir.element_of(input.type)) is not argument:
            yield f"expected element type of input {element!r} to match bbArg type {argument!r}"
    *inputs, output = _shapes(op.operands)
    for shape in inputs:
        if shape != output:
            yield f"expected shape of input ({_listed(shape)}) to match shape of output ({_listed(output)})"


@dialect.verifies("linalg.reduce")
def drops_the_reduced_dimensions(op: Operation) -> Faults:
    inputs, outputs = _shapes(inputs_of(op)), _shapes(outputs_of(op))
    if not inputs:
        return
    for what, shapes in (("input", inputs), ("output", outputs)):
        for at, shape in enumerate(shapes):
            if shape != shapes[0]:
                yield (
                    f"expects all {what}s to have the same shapes."
                    f" Shape at {what}-index {at} is not equal to the shape at {what}-index 0."
                )
    input, output, dimensions = inputs[0], outputs[0], op.integers("dimensions")
    if list(dimensions) != sorted(set(dimensions)):
        constraint = "i64 dense array attribute should be in increasing order"
        yield f"attribute 'dimensions' failed to satisfy constraint: {constraint}"
    if any(not 0 <= dimension < len(input) for dimension in dimensions):
        yield f"dimensions for reduction should be in the range [0, {len(input) - 1}]."
    kept = tuple(size for at, size in enumerate(input) if at not in dimensions)
    if len(kept) != len(output):
        yield f"number of dimensions after reduction {len(kept)} doesn't match the init rank {len(output)}"
    if kept != output:
        yield f"init dimensions [{_listed(output)}] doesn't match input dimensions after reduction [{_listed(kept)}]"


@dialect.verifies("linalg.reduce")
def combiner_takes_the_elements(op: Operation) -> Faults:
    arguments = op.regions[0].entry.argument_types
    if len(arguments) != len(op.operands):
        yield "mismatching number of operands and block arguments"
    for at, (operand, argument) in enumerate(zip(op.operand_types, arguments, strict=True)):
        if (element := ir.element_of(operand)) is not argument:
            what = "input" if at < len(inputs_of(op)) else "output"
            yield f"{what} element type {element!r} does not match corresponding block argument type {argument!r}"


@dialect.verifies("linalg.transpose")
def permutes_the_shape(op: Operation) -> Faults:
    (input, output), permutation = _shapes(op.operands), op.integers("permutation")
    if sorted(permutation) != list(range(len(permutation))):
        yield "permutation is not valid"
    if len(input) != len(output):
        yield f"input rank {len(input)} does not match init rank {len(output)}"
    if len(permutation) != len(input):
        yield f"size of permutation {len(permutation)} does not match the argument rank {len(input)}"
    for at, source in enumerate(permutation):
        if output[at] != input[source]:
            yield f"dim(result, {at}) = {output[at]} doesn't match dim(input, permutation[{at}]) = {input[source]}"


@dialect.verifies("linalg.broadcast")
def adds_its_dimensions(op: Operation) -> Faults:
    (input, output), added = _shapes(op.operands), op.integers("dimensions")
    if len(input) + len(added) != len(output):
        yield (
            "input rank plus added dimensions does not match init rank."
            f" input rank: {len(input)}, dimensions size: {len(added)}, init rank: {len(output)}"
        )
    for at, dimension in enumerate(added):
        if not 0 <= dimension < len(output):
            yield f"dimension {at} is out of range. expected range: [0, {len(output) - 1}], got: {dimension}"
    kept = (dimension for dimension in range(len(output)) if dimension not in added)
    for at, (size, dimension) in enumerate(zip(input, kept, strict=False)):
        if size != output[dimension]:
            yield f"input dim {at} should match init dim {dimension}. input: {size}, init: {output[dimension]}"


@dialect.verifies("linalg.softmax")
def keeps_the_shape(op: Operation) -> Faults:
    input = shape_of(op.operand("input").type)
    if not ir.have_compatible_shapes(op.operand_types):
        yield "incompatible output shape"
    if not 0 <= op.integer("dimension") < len(input):
        yield "incorrect dimension specified"
