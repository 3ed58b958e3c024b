"""Globals, aliases, comdats and the other ops that stand at the top of a module."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.common.functions import print_body
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.ir import Attribute, Operation, Type, Unknowable, Value, symbols
from mlir_lens.syntax.grammars.op_parser import RegionSyntax

dialect = Dialect("llvm")

_IN_SYNTAX = ("linkage", "visibility_", "thread_local_", "unnamed_addr", "sym_name")
_IFUNC_LINKAGES = ("private", "internal", "linkonce", "weak", "linkonce_odr", "weak_odr", "external")


def string_type(text: str) -> Type:
    """The array that holds its bytes."""
    return types.array(len(text.encode("utf-8", "surrogateescape")), ir.I8)


def holds_string(type: Type, text: str) -> bool:
    count = types.length_of(string_type(text))
    return any(type is types.array(count, ir.IntegerType(8, sign)) for sign in ("", "s", "u"))


def _qualifiers(release: int) -> tuple[str, ...]:
    """Those after the linkage, in their order. 19 and 20 print the later order, which they cannot read back."""
    last = ("thread_local_", "unnamed_addr")
    return "visibility_", *(last if release >= 21 else reversed(last))


def _parse_qualifiers(p: OpParser, op: OpState) -> None:
    for name in ("linkage", *_qualifiers(p.release)):
        if name == "thread_local_":
            keywords.parse_flag(p, op, "thread_local", name)
        else:
            keywords.parse_keywords(p, op, name)


def _print_qualifiers(p: Printer, op: Operation) -> None:
    p.write(f" {op.enum('linkage')}")
    for name in _qualifiers(op.kind.release):
        if name == "thread_local_":
            p.write(" thread_local" * (name in op.attributes))
        else:
            keywords.print_keywords(p, op, name)


def _parse_optional_type(p: OpParser, op: OpState) -> Type | None:
    listed = p.colon_types() if p.at(":") else []
    if len(listed) > 1:
        raise p.error("expected zero or one type", op.start)
    return next(iter(listed), None)


@dialect.parses("llvm.mlir.global")
def _parse_global(p: OpParser, op: OpState) -> None:
    _parse_qualifiers(p, op)
    keywords.parse_flag(p, op, "constant")
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    p.expect("(")
    if not p.at(")"):
        op.attributes["value"] = p.attribute()
    p.expect(")")
    keywords.parse_comdat(p, op)
    written = p.optional_dictionary()
    if type := _parse_optional_type(p, op):
        op.regions.append(p.optional_region())
    elif isinstance(value := op.attributes.get("value"), ir.StringAttr):
        type = string_type(value.value)
        op.regions.append(RegionSyntax())
    else:
        raise p.error("type can only be omitted for string globals", op.start)
    op.attributes["global_type"] = ir.TypeAttr(type)
    keywords.add_attributes(p, op, written)


@dialect.prints("llvm.mlir.global")
def _print_global(p: Printer, op: Operation) -> None:
    _print_qualifiers(p, op)
    value = op.attributes.get("value")
    p.write(" constant" * ("constant" in op.attributes))
    p.write(f" {p.symbol(op.string('sym_name'))}({p.show(value) if value else ''})")
    keywords.print_comdat(p, op)
    in_syntax = (*_IN_SYNTAX, "constant", "value", "comdat", "global_type")
    p.dictionary({name: each for name, each in op.attributes.items() if name not in in_syntax})
    if not isinstance(value, ir.StringAttr):
        p.write(f" : {p.show(op.attributes['global_type'])}")
        print_body(p, op)


@dialect.parses("llvm.mlir.alias")
def _parse_alias(p: OpParser, op: OpState) -> None:
    _parse_qualifiers(p, op)
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    written = p.optional_dictionary()
    if type := _parse_optional_type(p, op):
        op.attributes["alias_type"] = ir.TypeAttr(type)
    keywords.add_attributes(p, op, written)
    op.regions.append(p.region())


@dialect.prints("llvm.mlir.alias")
def _print_alias(p: Printer, op: Operation) -> None:
    _print_qualifiers(p, op)
    p.write(f" {p.symbol(op.string('sym_name'))}")
    p.attributes(op, *_IN_SYNTAX, "alias_type")
    p.write(f" : {p.show(op.attributes['alias_type'])}")
    print_body(p, op)


@dialect.parses_directive("llvm.LLVMLinkage")
def _parse_linkage(p: OpParser) -> tuple[Any, ...]:
    definition = p.context.attr_or_type_def("#llvm.linkage")
    assert definition and definition.enum
    return (definition.make(p.optional_keyword(definition.enum.cases) or "external"),)


dialect.prints_directive("llvm.LLVMLinkage")(lambda p, op, linkage: p.write(linkage["linkage"]))


def _can_be_stored(type: Type) -> bool:
    if isinstance(type, ir.OpaqueType):
        raise Unknowable
    return types.is_compatible_outer(type) and (types.can_be_member(type) or types.is_function(type))


@dialect.verifies("llvm.mlir.global")
def holds_an_llvm_type(op: Operation) -> Faults:
    if not _can_be_stored(op.type_attr("global_type", Type)):
        yield "expects type to be a valid element type for an LLVM global"


@dialect.verifies("llvm.mlir.global", "llvm.linker_options", "llvm.module_flags")
def is_in_a_module(op: Operation) -> Faults:
    parent = op.parent
    if parent and parent.kind.is_registered and not parent.kind.traits >= {"SymbolTable", "IsIsolatedFromAbove"}:
        yield "must appear at the module level"


def _is_zero(value: Attribute) -> bool:
    match value:
        case ir.IntegerAttr() | ir.FloatAttr():
            return value.value == 0
        case ir.SparseElementsAttr():
            return _is_zero(value.values)
        case ir.DenseElementsAttr(type=ir.ShapedType(element=ir.FloatType() as element)):
            return not any(map(element.format.decode, value.stored))
        case ir.DenseElementsAttr():
            return all(each in (0, (0, 0)) for each in value.stored)
        case ir.ArrayAttr():
            return all(map(_is_zero, value))
        case ir.DenseResourceAttr() | ir.OpaqueAttr():
            raise Unknowable
    return False


def names_a_comdat(op: Operation) -> Faults:
    if reference := op.optional_attr("comdat", ir.SymbolRefAttr):
        selector = symbols.resolve(op, reference)
        if selector is None or selector.name != "llvm.comdat_selector":
            yield plain("expected comdat symbol")


@dialect.verifies("llvm.mlir.global")
def value_suits_its_type_and_linkage(op: Operation) -> Faults:
    type, value = op.type_attr("global_type", Type), op.attributes.get("value")
    if isinstance(value, ir.StringAttr) and not holds_string(type, value.value):
        yield "requires an i8 array type of the length equal to that of the string attribute"
    if types.is_target_extension(type):
        if not types.has_zero_value(type):
            yield "this target extension type cannot be used in a global"
        if value:
            yield "global with target extension type can only be initialized with zero-initializer"
    if op.enum("linkage") == "common" and value and not _is_zero(value):
        yield "expected zero value for 'common' linkage"
    if op.enum("linkage") == "appending" and not types.is_array(type):
        yield "expected array type for 'appending' linkage"
    yield from names_a_comdat(op)
    if "alignment" in op.attributes and (op.integer("alignment") % 2**64).bit_count() != 1:
        yield plain("alignment attribute is not a power of 2")


@dialect.verifies_last("llvm.mlir.global", "llvm.mlir.alias")
def region_ends_by_returning(op: Operation) -> Faults:
    if op.regions[0].blocks and (last := op.regions[0].entry.terminator).name != "llvm.return":
        note = "in custom textual format, the absence of terminator implies 'llvm.return'"
        yield Fault(f"expects regions to end with 'llvm.return', found '{last.name}'", notes=((None, note),))


def initial_value(op: Operation) -> Value | None:
    """What the region of a global or an alias returns."""
    return next(iter(op.regions[0].entry.terminator.operands), None)


def _has_side_effects(op: Operation) -> bool:
    if not op.kind.is_registered or op.has_trait("NoMemoryEffect"):
        return False
    if op.name == "llvm.inline_asm":
        return "has_side_effects" in op.attributes
    # Other dialects' ops that work out their effects may turn out to have none.
    return op.kind.dialect == "llvm" or not op.has_trait("MemoryEffectOpInterface")


@dialect.verifies_child("llvm.mlir.global")
def is_pure_in_a_global(op: Operation) -> Faults:
    if _has_side_effects(op):
        yield plain("ops with side effects not allowed in global initializers")


@dialect.verifies_child("llvm.mlir.alias")
def is_pure_in_an_alias(op: Operation) -> Faults:
    if _has_side_effects(op):
        yield plain("ops with side effects are not allowed in alias initializers")


@dialect.verifies_last("llvm.mlir.global")
def region_computes_its_value(op: Operation) -> Faults:
    if not op.regions[0].blocks:
        return
    type = op.type_attr("global_type", Type)
    if (value := initial_value(op)) is None:
        yield "initializer region cannot return void"
    elif value.type not in (type, ir.UNKNOWN):
        yield f"initializer region type {value.type!r} does not match global type {type!r}"
    if "value" in op.attributes:
        yield "cannot have both initializer value and region"


@dialect.verifies("llvm.mlir.alias")
def alias_has_a_type_and_linkage(op: Operation) -> Faults:
    if not _can_be_stored(op.type_attr("alias_type", Type)):
        yield "expects type to be a valid element type for an LLVM global alias"
    if (linkage := op.enum("linkage")) not in (*_IFUNC_LINKAGES, "available_externally"):
        options = f"{', '.join(_IFUNC_LINKAGES)} or available_externally"
        yield f"'{linkage}' linkage not supported in aliases, available options: {options}"


@dialect.verifies_last("llvm.mlir.alias")
def region_computes_an_address(op: Operation) -> Faults:
    value = initial_value(op)
    if value is None or not (types.is_pointer(value.type) or value.type is ir.UNKNOWN):
        yield "initializer region must always return a pointer"


@dialect.verifies("llvm.mlir.ifunc")
def ifunc_has_a_linkage(op: Operation) -> Faults:
    if (linkage := op.enum("linkage")) not in _IFUNC_LINKAGES:
        options = f"{', '.join(_IFUNC_LINKAGES[:-1])}, or external linkage"
        yield f"'{linkage}' linkage not supported in ifuncs, available options: {options}"


@dialect.verifies_child("llvm.comdat")
def is_a_selector(op: Operation) -> Faults:
    if op.name != "llvm.comdat_selector":
        yield plain("only comdat selector symbols can appear in a comdat region")


def _is_module_flag(flag: Attribute, release: int) -> bool:
    """Since 23, any dialect may have its own."""
    if isinstance(flag, ir.DialectAttr):
        return flag.name == "llvm.mlir.module_flag" or "LLVM.ModuleFlagAttrInterface" in flag.definition.classes
    return release >= 23 and isinstance(flag, ir.OpaqueAttr)


@dialect.verifies("llvm.module_flags")
def holds_only_flags(op: Operation) -> Faults:
    if not all(_is_module_flag(flag, op.kind.release) for flag in op.attr("flags", ir.ArrayAttr)):
        yield "expected a module flag attribute"
