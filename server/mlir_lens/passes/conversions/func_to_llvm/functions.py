"""`func.func`."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Attribute, Block, Operation, Type, Value
from mlir_lens.passes.conversions.func_to_llvm.attributes import (
    LINKAGE,
    READ_NONE,
    argument_attributes,
    is_variadic,
    kept_attributes,
    takes_bare_pointers,
)
from mlir_lens.passes.conversions.func_to_llvm.c_interface import add_c_interface
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, signatures
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


def _passed_in_memory(op: Operation, build: LlvmConverter, *, bare: bool) -> dict[int, Type]:
    """The `llvm.byval` and `llvm.byref` arguments that are not pointers yet, with the types that they are loaded as."""
    found = {}
    for at, type in enumerate(signature_of(op).inputs):
        attributes = attributes_at(op, "arg_attrs", at)
        if isinstance(pointee := attributes.get("llvm.byval") or attributes.get("llvm.byref"), ir.TypeAttr):
            first, *others = signatures.argument_types(build, type, bare=bare)
            if not others and not llvm.is_pointer(first):
                found[at] = build.convert_type(pointee.value)
    return found


def _load_arguments(build: LlvmConverter, entry: Block, types: dict[int, Type]) -> None:
    old = entry.arguments
    entry.set_arguments(Value(llvm.pointer()) if at in types else argument for at, argument in enumerate(old))
    with build.excursion():
        build.move_to_start(entry)
        for at, type in types.items():
            build.replace_value(old[at], build.load(type, entry.arguments[at]))


def _linkage(op: Operation) -> Attribute | None:
    linkage = op.attributes.get(LINKAGE)
    if linkage and not ir.is_dialect_attr(linkage, LINKAGE):
        raise Refusal(f"'{LINKAGE}' must be a #llvm.linkage attribute")
    return linkage


def _memory_effects(op: Operation, build: LlvmConverter) -> Attribute | None:
    if READ_NONE not in op.attributes:
        return None
    if op.attributes[READ_NONE] is not ir.UNIT:
        raise Refusal(f"'{READ_NONE}' must be a unit attribute")
    definition = build.context.attr_or_type_def("#llvm.memory_effects")
    assert definition
    effects: Attribute = definition.make(*["none"] * len(definition.parameter_names))
    return effects


@patterns.lowers("func.func")
def function(op: Operation, build: LlvmConverter) -> None:
    bare, signature = takes_bare_pointers(build, op), signature_of(op)
    has_c_interface = not bare and op.attributes.get("llvm.emit_c_interface") is ir.UNIT
    if has_c_interface and is_variadic(op):
        raise Refusal("a variadic function cannot have a C interface")
    in_memory = _passed_in_memory(op, build, bare=bare)
    inputs = tuple(llvm.pointer() if at in in_memory else type for at, type in enumerate(signature.inputs))
    type = signatures.function_type(
        build, ir.FunctionType(inputs, signature.results), bare=bare, is_variadic=is_variadic(op)
    )
    inherent = {
        "linkage": _linkage(op),
        "memory_effects": _memory_effects(op, build),
        "arg_attrs": argument_attributes(build, op, inputs, bare=bare),
        "res_attrs": op.attributes.get("res_attrs") if len(signature.results) == 1 else None,
    }
    attributes = kept_attributes(op) | {name: value for name, value in inherent.items() if value}
    new = build.op("llvm.func", attributes=attributes, sym_name=op.symbol_name, function_type=type)

    body = new.regions[0]
    build.move_blocks(op.regions[0], body)
    if body.blocks:
        _load_arguments(build, body.entry, in_memory)
        signatures.convert_entry_block(build, body.entry, len(inputs), bare=bare)
    if has_c_interface:
        add_c_interface(build, op, new, ir.FunctionType(inputs, signature.results))
