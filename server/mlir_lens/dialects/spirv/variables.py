"""Variables of functions and of modules."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.spirv.attributes import is_imported
from mlir_lens.dialects.spirv.parsing import flat_symbol
from mlir_lens.dialects.spirv.types import ArrayType, PointerType
from mlir_lens.dialects.spirv.values import is_constant, is_result_of
from mlir_lens.ir import Operation, Type, symbols

dialect = Dialect("spirv")

_BINDING = ("descriptor_set", "binding")


def _parse_decorations(p: OpParser, op: OpState) -> None:
    """`bind(0, 1)` or `built_in("Name")`, then any other attributes."""
    if p.accept_keyword("bind"):
        for punctuation, name in zip("(,", _BINDING, strict=True):
            p.expect(punctuation)
            op.attributes[name] = p.attribute(ir.I32)
        p.expect(")")
    elif p.accept_keyword("built_in"):
        p.expect("(")
        op.attributes["built_in"] = p.attribute_of_class(ir.StringAttr)
        p.expect(")")
    op.read_attributes()


def _print_decorations(p: Printer, op: Operation, *elided: str) -> None:
    if all(name in op.attributes for name in _BINDING):
        p.write(f" bind({', '.join(str(op.integer(name)) for name in _BINDING)})")
        elided += _BINDING
    elif "built_in" in op.attributes:
        p.write(f" built_in({op.attributes['built_in']})")
        elided += ("built_in",)
    p.attributes(op, *elided)


def _pointer_type(p: OpParser) -> PointerType:
    p.expect(":")
    start = p.pos
    if not isinstance(type := p.type(), PointerType):
        raise p.error("expected spirv.ptr type", start)
    return type


def is_buffer_pointer(type: Type) -> bool:
    return isinstance(type, PointerType) and type.storage_class == "PhysicalStorageBuffer"


@dialect.parses("spirv.Variable")
def parse_variable(p: OpParser, op: OpState) -> None:
    initializer = []
    if p.accept_keyword("init"):
        p.expect("(")
        initializer.append(p.use())
        p.expect(")")
    _parse_decorations(p, op)
    op.result_types = [type := _pointer_type(p)]
    op.add(initializer, type.pointee)
    op.attributes["storage_class"] = p.context.make("#spirv.storage_class", (type.storage_class,))


@dialect.prints("spirv.Variable")
def print_variable(p: Printer, op: Operation) -> None:
    if op.operands:
        p.write(f" init({p.names(op.operands)})")
    _print_decorations(p, op, "storage_class")
    p.write(f" : {p.show(op.result.type)}")


@dialect.verifies("spirv.Variable")
def belongs_to_a_function(op: Operation) -> Faults:
    if op.enum("storage_class") != "Function":
        yield "can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables."
    if op.result.typed(PointerType).storage_class != "Function":
        yield "storage class must match result pointer's storage class"
    if any(not is_constant(value) and not is_result_of(value, "spirv.mlir.addressof") for value in op.operands):
        yield "initializer must be the result of a constant or spirv.GlobalVariable op"
    for name in (*_BINDING, "built_in"):
        if name in op.attributes:
            yield f"cannot have '{name}' attribute (only allowed in spirv.GlobalVariable)"


def _aliasing_faults(op: Operation, held: Type) -> Faults:
    if not is_buffer_pointer(held.element if isinstance(held, ArrayType) else held):
        return
    decorations = {"aliased_pointer", "restrict_pointer"} & op.attributes.keys()
    if not decorations:
        yield " with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
    if len(decorations) > 1:
        yield " with physical buffer pointer must have exactly one aliasing decoration"


@dialect.verifies("spirv.Variable")
def buffer_pointers_say_whether_they_alias(op: Operation) -> Faults:
    return _aliasing_faults(op, op.result.typed(PointerType).pointee)


@dialect.parses("spirv.GlobalVariable")
def parse_global(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    if p.accept_keyword("initializer"):
        p.expect("(")
        op.attributes["initializer"] = flat_symbol(p)
        p.expect(")")
    _parse_decorations(p, op)
    op.attributes["type"] = ir.TypeAttr(_pointer_type(p))


@dialect.prints("spirv.GlobalVariable")
def print_global(p: Printer, op: Operation) -> None:
    p.write(f" {p.symbol(op.string('sym_name'))}")
    if initializer := op.attributes.get("initializer"):
        p.write(f" initializer({initializer})")
    _print_decorations(p, op, "sym_name", "initializer", "type")
    p.write(f" : {p.show(op.type_attr('type', Type))}")


@dialect.verifies("spirv.GlobalVariable")
def points_outside_any_function(op: Operation) -> Faults:
    if not isinstance(type := op.type_attr("type", Type), PointerType):
        yield "result must be of a !spv.ptr type"
    elif type.storage_class in ("Generic", "Function"):
        yield f"storage class cannot be '{type.storage_class}'"


@dialect.verifies("spirv.GlobalVariable", since=23)
def import_has_no_initializer(op: Operation) -> Faults:
    if is_imported(op) and "initializer" in op.attributes:
        yield "with Import linkage type must not have an initializer"


@dialect.verifies("spirv.GlobalVariable")
def starts_as_a_specialization_constant(op: Operation) -> Faults:
    if reference := op.optional_attr("initializer", ir.SymbolRefAttr):
        found = symbols.resolve(op, reference)
        variables = ("spirv.GlobalVariable",) if op.kind.release <= 21 else ()
        allowed = "spirv.SpecConstant", *variables, "spirv.SpecConstantComposite"
        if found is None or found.name not in allowed:
            yield f"initializer must be result of a {' or '.join(allowed)}Op op"


@dialect.verifies("spirv.GlobalVariable", since=23)
def global_buffer_pointers_say_whether_they_alias(op: Operation) -> Faults:
    return _aliasing_faults(op, op.type_attr("type", PointerType).pointee)


@dialect.names_results("spirv.mlir.addressof")
def name_after_the_variable(op: Operation) -> list[str]:
    return [f"{op.attr('variable', ir.SymbolRefAttr).path[0]}_addr"]


@dialect.verifies("spirv.mlir.addressof")
def names_a_global_of_its_type(op: Operation) -> Faults:
    variable = symbols.resolve(op, op.attr("variable", ir.SymbolRefAttr))
    if variable is None or variable.name != "spirv.GlobalVariable":
        yield "expected spirv.GlobalVariable symbol"
    elif variable.type_attr("type", Type) is not op.result.type:
        yield "result type mismatch with the referenced global variable's type"
