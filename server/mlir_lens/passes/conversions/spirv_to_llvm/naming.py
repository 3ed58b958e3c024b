"""The names by which lowered host code and lowered kernels find each other when they are linked."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, symbols
from mlir_lens.passes.conversions.gpu_to_spirv.modules import NAME_PREFIX
from mlir_lens.passes.patterns import PassError

_BINDING = ("descriptor_set", "binding")


def bound_variables(module: Operation) -> list[Operation]:
    variables = (op for op in module.regions[0].entry.ops if op.name == "spirv.GlobalVariable")
    return [op for op in variables if all(name in op.attributes for name in _BINDING)]


def variable_name(module: Operation, variable: Operation) -> str:
    owner = [] if module.symbol_name is None else [module.symbol_name]
    return "_".join([*owner, variable.string("sym_name"), *(f"{name}{variable.integer(name)}" for name in _BINDING)])


def kernel_name(module: Operation, kernel: str) -> str:
    return f"{module.symbol_name or NAME_PREFIX}_{kernel}"


def put_bindings_into_names(module: Operation) -> None:
    variables = bound_variables(module)
    _rename(module, {variable: variable_name(module, variable) for variable in variables})
    for variable in variables:
        for name in _BINDING:
            variable.set_attribute(name, None)


def put_module_into_kernel_name(module: Operation) -> None:
    entry_points = [op for op in module.regions[0].entry.ops if op.name == "spirv.EntryPoint"]
    if len(entry_points) != 1:
        raise PassError(module, "The module must contain exactly one entry point function")
    if kernel := symbols.resolve_in(module, entry_points[0].attr("fn", ir.SymbolRefAttr)):
        _rename(module, {kernel: kernel_name(module, kernel.string("sym_name"))})


def _rename(module: Operation, names: Mapping[Operation, str]) -> None:
    references: dict[Attribute, Attribute] = {
        ir.symbol(op.string("sym_name")): ir.symbol(name) for op, name in names.items()
    }

    def renamed(value: Attribute) -> Attribute:
        if isinstance(value, ir.ArrayAttr):
            return ir.ArrayAttr(tuple(map(renamed, value)))
        return references.get(value, value)

    for op, name in names.items():
        if symbols.lookup_in(module, name):
            raise PassError(op, f"the lowering needs the name @{name}, which is taken")
        op.set_attribute("sym_name", ir.StringAttr(name))
    for op in module.regions[0].walk():
        for key, value in op.attributes.items():
            if (new := renamed(value)) is not value:
                op.set_attribute(key, new)
