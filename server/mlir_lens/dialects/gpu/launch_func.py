"""`gpu.launch_func`: the launch of a kernel by its name."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, Printer, plain
from mlir_lens.dialects.gpu.functions import KERNEL, KERNEL_PROPERTY, has_kernel_mark
from mlir_lens.dialects.gpu.launch import has_clusters, size_operands
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Attribute, Operation, Type, Unknowable, Value, symbols
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("gpu")

CONTAINER_MODULE = "gpu.container_module"


@dialect.parses_directive("gpu.LaunchDimType")
def parse_size_type(p: OpParser, cluster_size: Use | None) -> tuple[Type | None, ...]:
    type = p.type() if p.accept(":") else ir.INDEX
    return type, *[type if cluster_size else None] * 3


@dialect.prints_directive("gpu.LaunchDimType")
def print_size_type(p: Printer, op: Operation, type: Type, *_: object) -> None:
    if type is not ir.INDEX:
        p.write(f": {p.show(type)}")


@dialect.parses_directive("gpu.LaunchFuncOperands")
def parse_arguments(p: OpParser) -> tuple[list[Use], list[Type]]:
    if not p.accept_keyword("args"):
        return [], []
    arguments = p.bracketed("(", lambda: (p.use(), p.colon_type()), " in argument list")
    return [use for use, _ in arguments], [type for _, type in arguments]


@dialect.prints_directive("gpu.LaunchFuncOperands")
def print_arguments(p: Printer, op: Operation, arguments: Sequence[Value], types: Sequence[Type]) -> None:
    if arguments:
        p.write(f"args({', '.join(f'{p.name(argument)} : {p.show(argument.type)}' for argument in arguments)})")


def _is_container(op: Operation) -> bool:
    return op.name == "builtin.module" and op.attributes.get(CONTAINER_MODULE) is ir.UNIT


@dialect.verifies_attribute(CONTAINER_MODULE)
def marks_a_module(op: Operation, value: Attribute) -> Faults:
    if value is ir.UNIT and op.name != "builtin.module":
        yield plain(f"expected '{CONTAINER_MODULE}' attribute to be attached to 'builtin.module'")


@dialect.verifies("gpu.launch_func")
def names_a_kernel(op: Operation) -> Faults:
    """MLIR checks only the launches that stand directly in a function of the container."""
    module = op.parent and op.parent.parent
    if module is None or not _is_container(module):
        return
    name = op.attr("kernel", ir.SymbolRefAttr)
    if (container := symbols.lookup_in(module, name.path[0])) is None:
        yield f"kernel container '{name.path[0]}' is undefined"
    elif container.name == "gpu.module":
        yield from _kernel_faults(op, name, symbols.resolve_in(module, name))
    elif container.name != "gpu.binary":
        yield f"kernel module '{name.path[0]}' is undefined"


def _has_kernel_property(launch: Operation, function: Operation) -> bool:
    """Where no release is named, the function may have been read as one that lacks the property."""
    return launch.kind.release >= 23 and function.name == "gpu.func" and KERNEL_PROPERTY in function.attributes


def _kernel_faults(op: Operation, name: ir.SymbolRefAttr, kernel: Operation | None) -> Faults:
    if kernel is None:
        yield f"kernel function '{name}' is undefined"
    elif not kernel.kind.is_registered:
        raise Unknowable  # another project's function
    elif not kernel.has_trait("FunctionOpInterface"):
        notes = ((kernel, "see the kernel definition here"),)
        yield Fault(f"referenced kernel '{name}' is not a function", notes=notes)
    elif not (has_kernel_mark(kernel) or _has_kernel_property(op, kernel)):
        yield f"kernel function is missing the '{KERNEL}' attribute"
    elif kernel.name == "gpu.func":
        inputs, arguments = signature_of(kernel).inputs, op.operand_group("kernelOperands")
        if len(inputs) != len(arguments):
            yield f"got {len(arguments)} kernel operands but expected {len(inputs)}"
        for at, (input, argument) in enumerate(zip(inputs, arguments, strict=True)):
            if input is not argument.type:
                yield f"type of function argument {at} does not match"


@dialect.verifies("gpu.launch_func")
def is_in_a_container(op: Operation) -> Faults:
    if (module := op.enclosing("builtin.module")) is None:
        yield "expected to belong to a module"
    elif not _is_container(module):
        yield f"expected the closest surrounding module to have the '{CONTAINER_MODULE}' attribute"


@dialect.verifies("gpu.launch_func", since=23)
def waits_in_one_way(op: Operation) -> Faults:
    if op.operand_group("asyncDependencies") and op.operand_group("asyncObject"):
        yield "cannot have both async dependencies and an explicit async object"


@dialect.verifies("gpu.launch_func")
def cluster_sizes_have_one_type(op: Operation) -> Faults:
    if has_clusters(op) and len({size.type for size in size_operands(op, "cluster")}) > 1:
        yield "expects types of the cluster dimensions must be the same"
