"""What a module holds besides functions."""

from collections.abc import Callable, Iterator

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace, space_named
from mlir_lens.backends.llvm_ir import attributes
from mlir_lens.backends.llvm_ir.functions import placement
from mlir_lens.backends.llvm_ir.metadata import text
from mlir_lens.backends.llvm_ir.spelling import address_space, commas, flag, global_name, identifier, words
from mlir_lens.backends.llvm_ir.writer import ModuleState
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.llvm.globals import initial_value
from mlir_lens.ir import Operation, Type

_FLAG_BEHAVIORS = ("error", "warning", "require", "override", "append", "append_unique", "max", "min")


def _head(op: Operation, is_declaration: bool = False) -> str:
    return words(
        f"{global_name(op.string('sym_name'))} =",
        is_declaration and op.enum("linkage") == "external" and "external",
        attributes.linkage(op),
        flag(op, "thread_local_", "thread_local"),
        op.enum("unnamed_addr"),
    )


def _is_dynamic_shared_memory(op: Operation, shared: ModuleState) -> bool:
    """If it were defined, it would be an object of its own that ends where the next one starts."""
    type, space = op.type_attr("global_type", Type), space_named(op.attributes.get("addr_space"))
    is_shared = shared.triple.startswith(("nvptx", "amdgcn")) and space is MemorySpace.WORKGROUP
    return is_shared and types.is_array(type) and types.length_of(type) == 0


def _variable(op: Operation, shared: ModuleState) -> Iterator[str]:
    type, value = op.type_attr("global_type", Type), op.attributes.get("value")
    computed = initial_value(op) if op.regions[0].blocks else None
    is_declaration = op.enum("linkage") == "extern_weak" or (
        op.enum("linkage") == "external" and not (value or computed)
    )
    head = _head(op, is_declaration)
    if not is_declaration and _is_dynamic_shared_memory(op, shared):
        head, initial = f"{global_name(op.string('sym_name'))} = external", ""
    elif is_declaration:
        initial = ""
    elif computed:
        initial = shared.constants.of_value(computed)
    else:
        initial = shared.constants.of_attribute(value, type) if value else "undef"
    space = op.optional_attr("addr_space", ir.IntegerAttr)
    definition = words(
        head,
        space and address_space(space.value),
        flag(op, "externally_initialized", "externally_initialized"),
        flag(op, "constant", "constant") or "global",
        shared.type(type),
        initial,
    )
    yield commas([definition, *placement(op)])


def _alias(op: Operation, shared: ModuleState) -> Iterator[str]:
    aliasee = op.regions[0].entry.terminator.operands[0]
    address = shared.constants.of_value(aliasee)
    type = address.startswith("@") and shared.type(aliasee.type)  # an expression states its own
    yield words(_head(op), "alias", f"{shared.type(op.type_attr('alias_type', Type))},", type, address)


def _comdats(op: Operation, shared: ModuleState) -> Iterator[str]:
    for selector in op.regions[0].walk():
        yield f"${identifier(selector.string('sym_name'))} = comdat {selector.enum('comdat')}"


def _constructors(op: Operation, shared: ModuleState) -> Iterator[str]:
    """Or destructors."""
    kind = op.name.rpartition("_")[2]
    rows = zip(*(op.attr(name, ir.ArrayAttr) for name in ("priorities", kind, "data")), strict=True)
    table = ir.ArrayAttr(tuple(map(ir.ArrayAttr, rows)))
    type = types.array(len(table.items), types.struct(ir.I32, types.pointer(), types.pointer()))
    yield f"@llvm.global_{kind} = appending global {shared.type(type)} {shared.constants.of_attribute(table, type)}"


def _module_flags(op: Operation, shared: ModuleState) -> Iterator[str]:
    for entry in op.attr("flags", ir.ArrayAttr):
        match entry:
            case ir.DialectAttr(_, (behavior, ir.StringAttr(key), ir.IntegerAttr(value) | ir.StringAttr(value))):
                spelled = text(value) if isinstance(value, str) else f"i32 {value}"
                if key != "Debug Info Version":  # it goes with the line table
                    number = _FLAG_BEHAVIORS.index(behavior) + 1
                    shared.metadata.add_to("llvm.module.flags", f"i32 {number}", text(key), spelled)
    return iter(())


SYMBOLS: dict[str, Callable[[Operation, ModuleState], Iterator[str]]] = {
    "llvm.mlir.global": _variable,
    "llvm.mlir.alias": _alias,
    "llvm.comdat": _comdats,
    "llvm.mlir.global_ctors": _constructors,
    "llvm.mlir.global_dtors": _constructors,
    "llvm.module_flags": _module_flags,
}
