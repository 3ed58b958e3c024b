"""`gpu.binary`, and the attributes that describe targets and compiled objects."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer, Reader
from mlir_lens.ir import Attribute, Operation, Show, Unknowable
from mlir_lens.syntax.context import context_of
from mlir_lens.verifier.rules import TargetRule

dialect = Dialect("gpu")

_TARGETS = ("nvvm.target", "rocdl.target", "spirv.target_env", "xevm.target")
_DEFAULT_FORMAT = "fatbin"
_FORMATS = ("offload", "assembly", "bin", _DEFAULT_FORMAT)


def _is_one_of(attribute: object, names: Sequence[str]) -> bool:
    if isinstance(attribute, ir.OpaqueAttr):
        raise Unknowable
    return isinstance(attribute, ir.DialectAttr) and attribute.name in names


@dialect.class_test("gpu.TargetAttrInterface")
def is_target(attribute: object) -> bool:
    return _is_one_of(attribute, _TARGETS)


@dialect.class_test("gpu.OffloadingTranslationAttrTrait")
def is_offloading_handler(attribute: object) -> bool:
    return _is_one_of(attribute, ("gpu.select_object",))


def _may_be_target(attribute: Attribute) -> bool:
    return isinstance(attribute, ir.OpaqueAttr) or is_target(attribute)


@dialect.parses_directive("gpu.OffloadingHandler")
def parse_handler(p: OpParser) -> tuple[Attribute]:
    if not p.accept("<"):
        return (p.context.make("#gpu.select_object", ()),)
    handler = p.attribute()
    p.expect(">")
    return (handler,)


@dialect.prints_directive("gpu.OffloadingHandler")
def print_handler(p: Printer, op: Operation, handler: Attribute | None) -> None:
    if handler and not (ir.is_dialect_attr(handler, "gpu.select_object") and handler["target"] is None):
        p.write(f"<{p.show(handler)}>")


@dialect.verifies_parameters("#gpu.select_object")
def selection_fault(target: Attribute | None) -> str | None:
    if isinstance(target, ir.IntegerAttr):
        return "the object index must be positive" if target.value < 0 else None
    return None if target is None or _may_be_target(target) else "the target attribute must be a GPU Target attribute"


@dialect.parses_parameter_directive("gpu.Object")
def parse_object(p: Reader) -> tuple[str, Attribute]:
    start = p.pos
    format = p.optional_keyword()
    if format and format not in _FORMATS:
        raise p.misspelt("expected keyword for GPU object format", start, _FORMATS)
    if format:
        p.expect("=")
    return format or _DEFAULT_FORMAT, p.attribute_of_class(ir.StringAttr)


@dialect.prints_parameter_directive("gpu.Object")
def spell_object(show: Show, format: str, contents: Attribute) -> str:
    return show(contents) if format == _DEFAULT_FORMAT else f"{format} = {show(contents)}"


@dialect.verifies_parameters("#gpu.object")
def object_fault(target: Attribute, *_: object) -> str | None:
    if _may_be_target(target):
        return None
    return "the target attribute must implement or promise the `gpu::TargetAttrInterface`"


@dialect.verifies_parameters("#gpu.kernel_metadata")
def kernel_fault(name: ir.StringAttr, type: ir.Type, arguments: ir.ArrayAttr | None, metadata: object) -> str | None:
    if not name.value:
        return "the kernel name can't be empty"
    if arguments and not all(isinstance(each, ir.DictionaryAttr) for each in arguments):
        return "all attributes in the array must be a dictionary attribute"
    return None


@dialect.parses_parameters("#gpu.kernel_table")
def parse_kernel_table(p: Reader) -> Sequence[Any]:
    """The table is kept in the order of the kernels' names."""

    def kernel() -> ir.DialectAttr:
        start, definition = p.pos, p.context.attr_or_type_def("#gpu.kernel_metadata")
        assert definition
        found = p.attribute() if p.at("#") else definition.parse_stripped(p)
        if not ir.is_dialect_attr(found, definition.name):
            raise p.error("invalid kind of attribute specified", start)
        return found

    p.expect("<")
    kernels = p.bracketed("[", kernel) if p.at("[") else []
    p.expect(">")
    return [tuple(sorted(kernels, key=lambda each: each["name"].value))]


@dialect.prints_parameters("#gpu.kernel_table")
def spell_kernel_table(show: Show, kernels: tuple[Attribute, ...]) -> str:
    return f"<[{', '.join(map(show, kernels))}]>" if kernels else "<>"


@dialect.verifies_parameters("#gpu.kernel_table")
def kernel_table_fault(kernels: tuple[ir.DialectAttr, ...]) -> str | None:
    is_unique = len({kernel["name"] for kernel in kernels}) == len(kernels)
    return None if is_unique else "expected all kernels to be uniquely named"


@dialect.verifies("gpu.module")
def targets_accept_it(op: Operation) -> Faults:
    for target in op.optional_attr("targets", ir.ArrayAttr) or ():
        if isinstance(target, ir.DialectAttr) and (rule := context_of(op).hook(TargetRule, f"#{target.name}")):
            yield from rule(target)
