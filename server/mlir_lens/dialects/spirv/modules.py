"""Modules, their entry points, and the dialect's attributes on other ops."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, TARGET_ENV, TargetEnvAttr, TripleAttr, is_imported
from mlir_lens.dialects.spirv.parsing import bare_enum, flat_symbol, quoted_enum
from mlir_lens.ir import Attribute, Block, Operation, symbols

dialect = Dialect("spirv")

_MODULE = "spirv.module"
_ENTRY_POINT = "spirv.EntryPoint"
_MODELS = ("addressing_model", "memory_model")

# Modules


@dialect.parses(_MODULE)
def parse_module(p: OpParser, op: OpState) -> None:
    if (name := p.optional_symbol_name()) is not None:
        op.attributes["sym_name"] = ir.StringAttr(name)
    for model in _MODELS:
        op.attributes[model] = bare_enum(p, model)
    if p.accept_keyword("requires"):
        op.attributes["vce_triple"] = p.attribute_of_class(TripleAttr)
    op.read_attributes(keyword=True)
    op.regions.append(p.region())


@dialect.ends_block(_MODULE)
def no_terminator(op: Operation, block: Block) -> None:
    """Having this hook gives `{}` its one block."""


@dialect.prints(_MODULE)
def print_module(p: Printer, op: Operation) -> None:
    if op.symbol_name is not None:
        p.write(f" {p.symbol(op.symbol_name)}")
    p.write("".join(f" {op.enum(model)}" for model in _MODELS))
    if triple := op.attributes.get("vce_triple"):
        p.write(f" requires {p.show(triple)}")
    p.attributes(op, "sym_name", *_MODELS, "vce_triple", keyword=True)
    p.write(" ")
    p.region(op.regions[0])


def _module_of(op: Operation | None) -> Operation | None:
    """The SPIR-V module that directly holds it."""
    parent = op.parent if op else None
    return parent if parent and parent.name == _MODULE else None


@dialect.verifies_child(_MODULE)
def module_holds_only_its_dialect(op: Operation) -> Faults:
    if op.kind.dialect != "spirv":
        yield plain(f"'{_MODULE}' can only contain spirv.* ops")


@dialect.verifies_child("spirv.func")
def function_holds_only_its_dialect(op: Operation) -> Faults:
    if op.kind.dialect != "spirv" and _module_of(op.parent):
        yield plain(f"functions in '{_MODULE}' can only contain spirv.* ops")


@dialect.verifies("spirv.func")
def declaration_is_imported(op: Operation) -> Faults:
    if not op.regions[0].blocks and not is_imported(op) and _module_of(op):
        missing = "'Import' linkage_attributes (LinkageAttributes)"
        yield plain(f"'{_MODULE}' cannot contain external functions without {missing}")


# Entry points


@dialect.parses(_ENTRY_POINT, "spirv.ARM.GraphEntryPoint")
def parse_entry_point(p: OpParser, op: OpState) -> None:
    if op.kind.name == _ENTRY_POINT:
        op.attributes["execution_model"] = quoted_enum(p, "execution_model")
    op.attributes["fn"] = flat_symbol(p)
    op.attributes["interface"] = ir.ArrayAttr(tuple(p.separated(lambda: flat_symbol(p)) if p.accept(",") else ()))


@dialect.prints(_ENTRY_POINT, "spirv.ARM.GraphEntryPoint")
def print_entry_point(p: Printer, op: Operation) -> None:
    if op.name == _ENTRY_POINT:
        p.write(f' "{op.enum("execution_model")}"')
    p.write(f" {p.shown([op.attributes['fn'], *op.attr('interface', ir.ArrayAttr)])}")


def _names_a(module: Operation, reference: ir.SymbolRefAttr, op_name: str) -> bool:
    found = symbols.resolve_in(module, reference)
    return found is not None and found.name == op_name


@dialect.verifies(_ENTRY_POINT)
def names_a_function_and_globals(op: Operation) -> Faults:
    if (module := _module_of(op)) is None:
        return
    if not _names_a(module, function := op.attr("fn", ir.SymbolRefAttr), "spirv.func"):
        yield plain(f"function '{function.path[0]}' not found in '{_MODULE}'")
    for variable in op.attr("interface", ir.ArrayAttr):
        if not isinstance(variable, ir.SymbolRefAttr) or len(variable.path) > 1:
            yield plain(f"expected symbol reference for interface specification instead of '{variable}")
        elif not _names_a(module, variable, "spirv.GlobalVariable"):
            yield plain(f"expected spirv.GlobalVariable symbol reference instead of'{variable}'")


@dialect.verifies(_ENTRY_POINT)
def is_declared_once(op: Operation) -> Faults:
    def identity(other: Operation) -> tuple[object, ...]:
        return other.name, other.attributes.get("fn"), other.attributes.get("execution_model")

    earlier = op.previous if _module_of(op) else None
    while earlier is not None:
        if identity(earlier) == identity(op):
            yield plain("duplicate of a previous EntryPointOp")
        earlier = earlier.previous


@dialect.parses("spirv.ExecutionMode")
def parse_execution_mode(p: OpParser, op: OpState) -> None:
    function = p.attribute()
    if isinstance(function, ir.SymbolRefAttr) and len(function.path) == 1:  # else MLIR finds it missing
        op.attributes["fn"] = function
    op.attributes["execution_mode"] = quoted_enum(p, "execution_mode")
    values = p.separated(lambda: p.attribute(ir.I32)) if p.accept(",") else ()
    op.attributes["values"] = ir.ArrayAttr(tuple(values))


@dialect.prints("spirv.ExecutionMode")
def print_execution_mode(p: Printer, op: Operation) -> None:
    values = [item.value for item in op.attr("values", ir.ArrayAttr) if isinstance(item, ir.IntegerAttr)]
    p.write(f' {op.attributes["fn"]} "{op.enum("execution_mode")}"' + "".join(f", {value}" for value in values))


# Attributes on an op of any dialect


@dialect.verifies_attribute(TARGET_ENV)
def is_a_target(op: Operation, value: Attribute) -> Faults:
    if not isinstance(value, TargetEnvAttr):
        yield plain(f"'{TARGET_ENV}' must be a spirv::TargetEnvAttr")


@dialect.verifies_attribute(ENTRY_POINT_ABI)
def is_an_entry_point_abi(op: Operation, value: Attribute) -> Faults:
    if not ir.is_dialect_attr(value, ENTRY_POINT_ABI):
        yield plain(f"'{ENTRY_POINT_ABI}' attribute must be an entry point ABI attribute")


@dialect.verifies_attribute("spirv")
def has_no_other_attribute(op: Operation, value: Attribute) -> Faults:
    for name in sorted(op.attributes):
        if name.startswith("spirv.") and name not in (TARGET_ENV, ENTRY_POINT_ABI):
            yield plain(f"found unsupported '{name}' attribute on operation")
