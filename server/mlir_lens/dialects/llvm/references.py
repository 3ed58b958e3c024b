"""The rules of ops that name a global, an alias or a function."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.llvm import functions, types
from mlir_lens.dialects.llvm.globals import initial_value
from mlir_lens.ir import Operation, Type, Unknowable, symbols

dialect = Dialect("llvm")


def _named(op: Operation, attribute: str, *kinds: str) -> Operation | None:
    found = symbols.resolve(op, op.attr(attribute, ir.SymbolRefAttr))
    return found if found and found.name in kinds else None


def _aliased_value(alias: Operation) -> ir.Value:
    if (value := initial_value(alias)) is None:
        raise Unknowable
    return value


@dialect.verifies_last("llvm.mlir.addressof")
def names_something_in_its_address_space(op: Operation) -> Faults:
    has_aliases = op.kind.release >= 21
    symbol = _named(op, "global_name", "llvm.mlir.global", "llvm.mlir.alias", "llvm.func", "llvm.mlir.ifunc")
    if symbol is None:
        alias, ifunc = ", 'llvm.mlir.alias'" * has_aliases, " or 'llvm.mlir.ifunc'" * (op.kind.release >= 22)
        kinds = f"'llvm.mlir.global'{alias} or 'llvm.func'{ifunc}"
        yield f"must reference a global defined by {kinds}"
    elif symbol.name in ("llvm.mlir.global", "llvm.mlir.alias"):
        is_alias = symbol.name == "llvm.mlir.alias"
        space = types.address_space(_aliased_value(symbol).type) if is_alias else symbol.integer("addr_space")
        if types.address_space(op.result.type) != space:
            yield "pointer address space must match address space of the referenced global" + " or alias" * has_aliases


@dialect.verifies_last("llvm.dso_local_equivalent")
def names_a_function(op: Operation) -> Faults:
    if (symbol := _named(op, "function_name", "llvm.func", "llvm.mlir.alias")) is None:
        yield "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'"
        return
    for inner in symbol.walk() if symbol.name == "llvm.mlir.alias" else ():
        if inner.name == "llvm.mlir.addressof" and _named(inner, "global_name", "llvm.mlir.global"):
            yield "must reference an alias to a function"
    if symbol.enum("linkage") == "extern_weak":
        yield "target function with 'extern_weak' linkage not allowed"


def _resolver_of(ifunc: Operation) -> Operation | None:
    """The function behind any aliases."""
    symbol, seen = _named(ifunc, "resolver", "llvm.func", "llvm.mlir.alias"), set()
    while symbol and symbol.name == "llvm.mlir.alias":
        address = _aliased_value(symbol).defining_op
        if symbol in seen or address is None or address.name != "llvm.mlir.addressof":
            raise Unknowable
        seen.add(symbol)
        symbol = _named(address, "global_name", "llvm.func", "llvm.mlir.alias")
    return symbol


@dialect.verifies_last("llvm.mlir.ifunc")
def resolver_returns_a_pointer(op: Operation) -> Faults:
    if (resolver := _resolver_of(op)) is None:
        yield "must have a function resolver"
    elif functions.is_declaration(resolver) or resolver.enum("linkage") == "available_externally":
        yield "resolver must be a definition"
    elif not types.is_pointer(types.result_of(functions.type_of(resolver))):
        yield "resolver must return a pointer"
    elif op.type_attr("resolver_type", Type) is not types.pointer(op.integer("address_space")):
        yield "resolver has incorrect type"


def _listed(op: Operation) -> str:
    """`ctors` or `dtors`."""
    return op.name.rpartition("_")[2]


@dialect.verifies("llvm.mlir.global_ctors", "llvm.mlir.global_dtors", until=20)
def has_a_priority_for_each_function(op: Operation) -> Faults:
    if len(op.attr(_listed(op), ir.ArrayAttr).items) != len(op.attr("priorities", ir.ArrayAttr).items):
        yield plain(f"mismatch between the number of {_listed(op)} and the number of priorities")


@dialect.verifies("llvm.mlir.global_ctors", "llvm.mlir.global_dtors", since=21)
def has_a_priority_and_data_for_each_function(op: Operation) -> Faults:
    names, priorities, data = (op.attr(name, ir.ArrayAttr).items for name in (_listed(op), "priorities", "data"))
    if not len(names) == len(priorities) == len(data):
        yield plain(f"{_listed(op)}, priorities, and data must have the same number of elements")
    for datum in data:
        is_symbol = isinstance(datum, ir.SymbolRefAttr) and len(datum.path) == 1
        if not is_symbol and not ir.is_dialect_attr(datum, "llvm.zero"):
            yield plain("data element must be symbol or #llvm.zero")


@dialect.verifies("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
def lists_defined_functions(op: Operation) -> Faults:
    for name in op.attr(_listed(op), ir.ArrayAttr):
        assert isinstance(name, ir.SymbolRefAttr)
        function = symbols.resolve(op, name)
        if function is None or function.name != "llvm.func":
            yield f"'{name.path[0]}' does not reference a valid LLVM function"
        elif functions.is_declaration(function):
            yield f"'{name.path[0]}' does not have a definition"
