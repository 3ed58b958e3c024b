"""The rules of the `dlti.*` attributes of an op, and of the data layout that a module declares."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.dlti.entries import entries_of
from mlir_lens.ir import Attribute, DialectAttr, Operation, Type

dialect = Dialect("dlti")

_LAYOUT = "dlti.dl_spec"
_ATTRIBUTES = (_LAYOUT, "dlti.map", "dlti.target_system_spec")
_ENDIANNESS = "dlti.endianness"
_KEYS = (
    _ENDIANNESS,
    "dlti.alloca_memory_space",
    "dlti.global_memory_space",
    "dlti.program_memory_space",
    "dlti.stack_alignment",
)
_KEYS_SINCE_21 = (
    *_KEYS,
    "dlti.default_memory_space",
    "dlti.function_pointer_alignment",
    "dlti.legal_int_widths",
    "dlti.mangling_mode",
)
_PREFERRED_BELOW_ABI = "preferred alignment is expected to be at least as large as ABI alignment"


def declares_layout(op: Operation) -> bool:
    return op.name == "builtin.module" or op.has_trait("DataLayoutOpInterface")


def layout_of(op: Operation) -> DialectAttr | None:
    """The op's own, without those of the ops around it."""
    layout = op.attributes.get(_LAYOUT)
    return layout if declares_layout(op) and ir.is_dialect_attr(layout, _LAYOUT) else None


@dialect.verifies_attribute("dlti", *_ATTRIBUTES)
def attributes_hold_their_namesakes(op: Operation, _: Attribute) -> Faults:
    for name, value in sorted(op.attributes.items()):
        if name in _ATTRIBUTES and not ir.is_dialect_attr(value, name):
            yield plain(f"'{name}' is expected to be a #{name} attribute")
        if name.startswith("dlti.") and name not in _ATTRIBUTES:
            yield plain(f"attribute '{name}' not supported by dialect")


def _integers(value: Attribute) -> tuple[int, ...] | None:
    if not isinstance(value, ir.DenseElementsAttr) or not isinstance(value.type.element, ir.IntegerType | ir.IndexType):
        return None
    return tuple(number % 2**64 for number in value.values)


def _has_i64_elements(value: Attribute) -> bool:
    return isinstance(value, ir.DenseElementsAttr) and value.type.element is ir.I64


def _scalar_fault(entry: DialectAttr) -> str | None:
    if (alignments := _integers(entry["value"])) is None or not _has_i64_elements(entry["value"]):
        return f"expected a dense i64 elements attribute in the data layout entry {entry}"
    if len(alignments) not in (1, 2):
        return f"expected 1 or 2 elements in the data layout entry {entry}"
    if alignments[-1] < alignments[0]:
        least = "greater than or equal to the abi alignment"
        return f"preferred alignment is expected to be {least} in data layout entry {entry}"
    return None


def _llvm_pointer_fault(type: ir.DialectType, value: Attribute) -> str | None:
    if (numbers := _integers(value)) is None or len(numbers) not in (3, 4):
        return f"expected layout attribute for {type!r} to be a dense integer elements attribute with 3 or 4 elements"
    if not _has_i64_elements(value):
        return f"expected i64 parameters for {type!r}"
    return _PREFERRED_BELOW_ABI if numbers[2] < numbers[1] else None


def _llvm_struct_fault(type: ir.DialectType, value: Attribute) -> str | None:
    if (alignments := _integers(value)) is None or len(alignments) not in (1, 2):
        return f"expected layout attribute for {type!r} to be a dense integer elements attribute of 1 or 2 elements"
    if not _has_i64_elements(value):
        return f"expected i64 entries for {type!r}"
    if type["body"]:
        return f"unexpected layout attribute for struct {type!r}"
    return _PREFERRED_BELOW_ABI if alignments[-1] < alignments[0] else None


def _pointer_fault(type: ir.DialectType, value: Attribute) -> str | None:
    if isinstance(value, ir.OpaqueAttr) or ir.is_dialect_attr(value, "ptr.spec"):
        return None
    return f"expected layout attribute for {type!r} to be a #ptr.spec attribute"


_FAULT_BY_TYPE: dict[str, Callable[[ir.DialectType, Attribute], str | None]] = {
    "llvm.ptr": _llvm_pointer_fault,
    "llvm.struct": _llvm_struct_fault,
    "ptr.ptr": _pointer_fault,
}


def _type_fault(entry: DialectAttr) -> str | None:
    type, value = entry.parameters
    match type:
        case ir.OpaqueType():
            return None
        case ir.IndexType():
            is_width = isinstance(value, ir.IntegerAttr)
            return None if is_width else f"expected integer attribute in the data layout entry for {type!r}"
        case ir.IntegerType() | ir.FloatType():
            return _scalar_fault(entry)
        case ir.DialectType() if type.name in _FAULT_BY_TYPE:
            return _FAULT_BY_TYPE[type.name](type, value)
        case ir.DialectType():
            has_layout = any(name.endswith("DataLayoutTypeInterface") for name in type.definition.classes)
            return None if has_layout else "data layout specified for a type that does not support it"
    return "unexpected data layout for a built-in type"


def _name_fault(entry: DialectAttr, release: int) -> str | None:
    name, keys = entry["key"].value, _KEYS_SINCE_21 if release >= 21 else _KEYS
    if name == _ENDIANNESS and entry["value"] not in (ir.StringAttr("big"), ir.StringAttr("little")):
        return f"'{name}' data layout entry is expected to be either 'big' or 'little'"
    return f"unknown data layout entry name: {name}" if name.startswith("dlti.") and name not in keys else None


@dialect.verifies_attribute(_LAYOUT)
def entries_suit_their_keys(op: Operation, _: Attribute) -> Faults:
    entries = layout["entries"] if (layout := layout_of(op)) else ()
    faults = [_type_fault(entry) for entry in entries if isinstance(entry["key"], Type)]
    faults += [_name_fault(entry, op.kind.release) for entry in entries if not isinstance(entry["key"], Type)]
    yield from map(plain, filter(None, faults))


@dialect.verifies_attribute(_LAYOUT)
def agrees_with_enclosing_layouts(op: Operation, _: Attribute) -> Faults:
    if (layout := layout_of(op)) is None:
        return
    own = entries_of(layout)
    enclosing = [ancestor for ancestor in op.ancestors() if declares_layout(ancestor)]
    for outer in filter(None, map(layout_of, enclosing)):
        named = {key: value for key, value in entries_of(outer).items() if not isinstance(key, Type)}
        if any(own.get(key, value) is not value for key, value in named.items()):
            notes = tuple((ancestor, "enclosing op with data layout") for ancestor in enclosing)
            yield plain("data layout does not combine with layouts of enclosing ops", notes=notes)
