"""spirv-lower-abi-attrs: a kernel's arguments become global variables, and its ABI an entry point."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import (
    ENTRY_POINT_ABI,
    INTERFACE_VAR_ABI,
    InterfaceVarABIAttr,
    TargetEnvAttr,
    Version,
    attribute,
    declared_target_env,
)
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Operation, Type, symbols
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.transforms.spirv_layouts import with_vulkan_layout
from mlir_lens.passes.transforms.spirv_requirements import Provisions, case_requirements, is_input_or_output
from mlir_lens.syntax.context import context_of

_EXECUTION_MODELS = {"Kernel": "Kernel", "Shader": "GLCompute"}
_EXECUTION_MODES = {
    "workgroup_size": "LocalSize",
    "subgroup_size": "SubgroupSize",
    "target_width": "SignedZeroInfNanPreserve",
}


@defines_pass("spirv-lower-abi-attrs", anchor="spirv.module")
def spirv_lower_abi_attrs(module: Operation, options: NoOptions) -> None:
    """Turn kernels' arguments into global variables, and declare the kernels as entry points."""
    if (target := declared_target_env(module)) is None:
        raise PassError(module, "'spirv.module' op missing SPIR-V target env attribute")
    build = Builder(context_of(module))
    for function in module.regions[0].entry.ops:
        if function.name != "spirv.func":
            continue
        build.source = function
        if any(interface_abis(function)):
            _arguments_to_globals(function, build)
        if ENTRY_POINT_ABI in function.attributes:
            build.move_to_end(module.regions[0].entry)
            _declare_entry_point(function, target, build)


def interface_abis(function: Operation) -> list[InterfaceVarABIAttr | None]:
    """Of each argument."""
    count = len(signature_of(function).inputs)
    found = (attributes_at(function, "arg_attrs", at).get(INTERFACE_VAR_ABI) for at in range(count))
    return [abi if isinstance(abi, InterfaceVarABIAttr) else None for abi in found]


def variable_type(type: Type, abi: InterfaceVarABIAttr) -> types.PointerType | None:
    """Of the global variable through which an argument of that type arrives."""
    if (types.is_scalar(type) or types.is_vector(type)) and abi.storage_class:
        type = types.pointer(types.struct([type]), abi.storage_class)
    if not isinstance(type, types.PointerType):
        return None
    if isinstance(type.pointee, types.StructType):
        return types.pointer(with_vulkan_layout(type.pointee), type.storage_class)
    return type


def _arguments_to_globals(function: Operation, build: Builder) -> None:
    def refusal(reason: str) -> PassError:
        return PassError(function, reason, f"failed to legalize operation 'spirv.func': {reason}")

    if ENTRY_POINT_ABI not in function.attributes or not function.regions[0].blocks:
        raise refusal(f"only an entry point, with a body and '{ENTRY_POINT_ABI}', can have interface variables")
    entry = function.regions[0].entry
    first = entry.first
    assert first
    for at, (argument, abi) in enumerate(zip(entry.arguments, interface_abis(function), strict=True)):
        if abi is None:
            raise refusal(f"argument {at} has no '{INTERFACE_VAR_ABI}'")
        if (type := variable_type(argument.type, abi)) is None:
            raise refusal(f"argument {at} is neither a pointer nor a scalar with a storage class")
        name = f"{function.symbol_name}_arg_{at}"
        build.move_before(function)
        build.op(
            "spirv.GlobalVariable", type=type, sym_name=name, descriptor_set=abi.descriptor_set, binding=abi.binding
        )
        build.move_before(first)
        value = build.value("spirv.mlir.addressof", type, variable=name)
        if not isinstance(argument.type, types.PointerType):
            zero = build.value("spirv.Constant", ir.I32, value=ir.IntegerAttr(0, ir.I32))
            member = build.value("spirv.AccessChain", types.pointer(argument.type, type.storage_class), value, zero)
            value = build.value("spirv.Load", argument.type, member)
        elif type is not argument.type and argument.is_used:
            value = build.value("spirv.Bitcast", argument.type, value)
        argument.replace_uses(value)
    entry.set_arguments(())
    function.set_attribute("function_type", ir.TypeAttr(ir.FunctionType((), signature_of(function).results)))
    function.set_attribute("arg_attrs", None)


def _globals_used_by(function: Operation, seen: set[Operation]) -> Iterator[Operation]:
    """Those of the functions that it calls too."""
    for op in function.walk():
        key = {"spirv.mlir.addressof": "variable", "spirv.FunctionCall": "callee"}.get(op.name)
        if key and (found := symbols.resolve(op, op.attr(key, ir.SymbolRefAttr))) and found not in seen:
            seen.add(found)
            yield from _globals_used_by(found, seen) if key == "callee" else [found]


def _declare_entry_point(function: Operation, target: TargetEnvAttr, build: Builder) -> None:
    models = [_EXECUTION_MODELS[each] for each in target.triple.capabilities if each in _EXECUTION_MODELS]
    if not models:
        raise PassError(function, "an entry point needs the capability Shader or Kernel in 'spirv.target_env'")
    interface = [
        ir.symbol(variable.string("sym_name"))
        for variable in _globals_used_by(function, set())
        if target.version >= Version.V1_4 or is_input_or_output(variable)
    ]
    build.op("spirv.EntryPoint", execution_model=models[0], fn=function.symbol_name, interface=interface)
    abi, provided, left = function.attr(ENTRY_POINT_ABI, ir.DialectAttr), Provisions(target.triple), {}
    for parameter, mode in _EXECUTION_MODES.items():
        if (setting := abi[parameter]) is None:
            continue
        if provided.first_unmet(each for each in case_requirements("ExecutionMode", mode) if each.kind == "capability"):
            left[parameter] = setting
            continue
        numbers = setting.values if isinstance(setting, ir.DenseArrayAttr) else [setting]
        values = [ir.IntegerAttr(number, ir.I32) for number in numbers]
        build.op("spirv.ExecutionMode", fn=function.symbol_name, execution_mode=mode, values=values)
    function.set_attribute(ENTRY_POINT_ABI, attribute("entry_point_abi", **left) if left else None)
