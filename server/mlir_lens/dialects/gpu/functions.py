"""`gpu.func` and `gpu.return`."""

from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.common import functions
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.gpu import attributions
from mlir_lens.dialects.gpu.attributions import Attributions
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.kernels import KernelFlag
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.ir.kinds import OpKind

dialect = Dialect("gpu")

KERNEL = "gpu.kernel"
KERNEL_PROPERTY = "kernel"
"""What the keyword stands for from MLIR 23 on. The attribute still counts there."""

dialect.implements(functions.ChecksOwnBody, "gpu.func")(True)


def has_kernel_mark(function: Operation) -> bool:
    return any(function.attributes.get(mark) is ir.UNIT for mark in (KERNEL, _keyword_attribute(function.kind)))


def _keyword_attribute(kind: OpKind) -> str:
    return KernelFlag.of(kind) or KERNEL


def parameters_of(function: Operation) -> tuple[Value, ...]:
    """The arguments of its body that the caller passes."""
    return function.regions[0].entry.arguments[: len(signature_of(function).inputs)]


def attributions_of(function: Operation) -> Attributions:
    return attributions.attributions_after(function, len(signature_of(function).inputs))


@dialect.parses("gpu.func")
def parse_function(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    start = p.pos
    signature = functions.parse_signature(p)
    if signature.inputs and not signature.arguments:
        raise p.error("gpu.func requires named arguments", start)
    op.attributes["function_type"] = ir.TypeAttr(signature.type)
    functions.set_attribute_lists(op, signature.input_attributes, signature.result_attributes)
    buffers = attributions.parse_attributions(p, op, with_attributes=True)
    if p.accept_keyword("kernel"):
        op.attributes[_keyword_attribute(op.kind)] = ir.UNIT
    op.attributes.update(p.optional_keyword_dictionary())
    op.regions.append(p.region([*signature.arguments, *buffers]))


@dialect.prints("gpu.func")
def print_function(p: Printer, op: Operation) -> None:
    p.write(f" {p.symbol(op.string('sym_name'))}")
    functions.print_signature(p, op, signature_of(op))
    attributions.print_attributions(p, op, attributions_of(op))
    if op.attributes.get(mark := _keyword_attribute(op.kind)) is ir.UNIT:
        p.write(" kernel")
    implied = (mark, attributions.WORKGROUP_COUNT, *attributions.ATTRIBUTE_LISTS.values())
    p.attributes(op, *functions.SIGNATURE_ATTRIBUTES, *implied, keyword=True)
    functions.print_body(p, op)


@dialect.verifies("gpu.func", since=23)
def known_sizes_are_positive(op: Operation) -> Faults:
    for name in ("known_block_size", "known_grid_size", "known_cluster_size"):
        if (sizes := op.optional_attr(name, ir.DenseArrayAttr)) and min(sizes.values) < 1:
            constraint = "i32 dense array attribute with 3 elements (if present) and all elements >= 1"
            yield f"attribute '{name}' failed to satisfy constraint: {constraint}"


@dialect.verifies("gpu.func")
def kernel_returns_nothing(op: Operation) -> Faults:
    if has_kernel_mark(op) and signature_of(op).results:
        yield "expected void return type for kernel function"


@dialect.verifies("gpu.func")
def body_takes_inputs_and_attributions(op: Operation) -> Faults:
    if not op.regions[0].blocks:
        yield "expected body with at least one block"
    inputs, arguments = signature_of(op).inputs, op.regions[0].entry.argument_types
    if len(arguments) < (least := len(inputs) + attributions.workgroup_count(op)):
        yield f"expected at least {least} arguments to body region"
    for at, (input, argument) in enumerate(zip(inputs, arguments, strict=False)):
        if input is not argument:
            yield f"expected body region argument #{at} to be of type {input!r}, got {argument!r}"
    yield from attributions.attribution_faults(attributions_of(op))


@dialect.verifies("gpu.return")
def returns_what_its_function_does(op: Operation) -> Faults:
    function = op.parent
    assert function
    results = signature_of(function).results
    if len(results) != len(op.operands):
        yield Fault(f"expected {len(results)} result operands", notes=((function, "return type declared here"),))
    for at, (wanted, given) in enumerate(zip(results, op.operand_types, strict=True)):
        if wanted is not given:
            yield f"unexpected type `{given!r}' for operand #{at}"


def _has_three_dimensions(name: str, op: Operation, sizes: Attribute) -> Faults:
    if not isinstance(sizes, ir.DenseArrayAttr) or sizes.element is not ir.I32:
        yield f"{name} must be a dense i32 array"
    elif len(sizes.values) != 3:
        yield f"{name} must contain exactly 3 elements"


for _name, _since in (("gpu.known_block_size", 19), ("gpu.known_grid_size", 19), ("gpu.known_cluster_size", 22)):
    dialect.verifies_attribute(_name, since=_since)(partial(_has_three_dimensions, _name))
