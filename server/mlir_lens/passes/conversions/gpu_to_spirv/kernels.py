"""gpu.func, with its ABI and its own buffers.

A SPIR-V buffer has no sizes. A kernel that needs a dynamic one gets further arguments after its own: an index for
each `?` in the shapes of its memref arguments, in order.
"""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.dialects.gpu.attributions import ATTRIBUTE_LISTS, WORKGROUP_COUNT
from mlir_lens.dialects.gpu.functions import KERNEL, attributions_of, parameters_of
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, INTERFACE_VAR_ABI, interface_var_abi
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Block, MemRefType, Operation, Type, Value, symbols
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.to_spirv import functions
from mlir_lens.passes.conversions.to_spirv.converter import Number, SpirvConverter, is_boolean
from mlir_lens.passes.conversions.to_spirv.memory import allocate
from mlir_lens.passes.conversions.to_spirv.views import view_by_type, word_type
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import is_named
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import interface_abis

patterns = Patterns[SpirvConverter]()
patterns.lowers("gpu.return")(functions.leave)

_ALIASES = ("memref.cast", "memref.subview", "memref.assume_alignment")


def _needs_size(user: Operation) -> bool:
    if user.name in _ALIASES:
        return any(_needs_size(each) for result in user.results for each in result.users)
    in_bounds = user.optional_attr("in_bounds", ir.ArrayAttr) or ()
    return user.name == "memref.dim" or any(flag is ir.FALSE for flag in in_bounds)


def _sized_parameters(op: Operation) -> list[Value]:
    """Those whose dynamic sizes are passed too."""
    shaped = [(each, each.type) for each in parameters_of(op) if isinstance(each.type, MemRefType)]
    dynamic = [(each, type) for each, type in shaped if type.has_rank and not type.has_static_shape]
    is_needed = any(_needs_size(user) or ir.DYNAMIC in type.shape[1:] for each, type in dynamic for user in each.users)
    return [each for each, _ in dynamic] if is_needed and is_kernel(op) else []


def _name_after(value: Value, suffix: str = "") -> str:
    stem = value.name[1:] if is_named(value) and not value.name[1].isdigit() else "buffer"
    return stem + suffix


def _receive_sizes(memref: Value, function: Operation, build: SpirvConverter) -> None:
    type, entry = memref.typed(MemRefType), function.regions[0].entry
    view = view_by_type(build.latest(memref), type)
    sizes: list[Number] = [
        entry.add_argument(build.types.index, HINT + _name_after(memref, f"_size{at}")) if size == ir.DYNAMIC else size
        for at, size in enumerate(type.shape)
    ]
    strides: list[Number] = [1]
    for size in sizes[:0:-1] if type.layout is None else ():
        strides.insert(0, build.times(size, strides[0], hint=_name_after(memref, "_stride")))
    build.views[memref] = view._replace(sizes=sizes, strides=strides if type.layout is None else view.strides)


def _as_passed(type: Type, build: SpirvConverter) -> Type:
    """A boolean has no size in SPIR-V, so the host passes a word. MLIR lets a shader bind a vector only as a buffer."""
    type = ir.same_shape_as(type, ir.I32) if is_boolean(type) else type
    if isinstance(type, ir.VectorType) and not build.types.is_kernel:
        return spirv.pointer(spirv.struct([spirv.Member(type, 0)]), "StorageBuffer")
    return type


def _receive(parameter: Value, type: Type, entry: Block, build: SpirvConverter) -> None:
    """The host passes it as that other type."""
    value = Value(type, HINT + _name_after(parameter, "_passed"))
    entry.set_arguments(value if each is parameter else each for each in entry.arguments)
    if isinstance(type, spirv.PointerType):
        member = spirv.pointer(word_type(value), type.storage_class)
        value = build.load(build.value("spirv.AccessChain", member, value, build.index(0), hint="ptr"))
    build.replace_value(parameter, build.compare("INotEqual", value, 0) if is_boolean(parameter.type) else value)


def _argument_attributes(op: Operation, types: Sequence[Type], build: SpirvConverter) -> Attribute | None:
    """`types` are those of all the arguments, as they are passed. On Vulkan each is bound to a descriptor."""
    listed = [dict(attributes_at(op, "arg_attrs", at)) for at in range(len(types))]
    client = next((each for each in build.target.triple.capabilities if each in ("Kernel", "Shader")), None)
    if is_kernel(op) and client == "Shader":
        abis = interface_abis(op)
        if any(abis) and None in abis:
            raise Refusal(f"other arguments have a '{INTERFACE_VAR_ABI}', but argument {abis.index(None)} has none")
        bindings = [abi.binding for abi in abis if abi and abi.descriptor_set == 0]
        for binding, at in enumerate(range(len(abis) if any(abis) else 0, len(types)), max(bindings, default=-1) + 1):
            is_scalar = spirv.is_scalar(types[at])
            listed[at][INTERFACE_VAR_ABI] = interface_var_abi(0, binding, "StorageBuffer" if is_scalar else None)
    return ir.ArrayAttr(tuple(map(ir.DictionaryAttr.of, listed))) if any(listed) else None


def _own_buffers(op: Operation) -> dict[Value, str]:
    """With their storage classes."""
    workgroup, private = attributions_of(op)
    return dict.fromkeys(workgroup, "Workgroup") | dict.fromkeys(private, "Function")


@patterns.lowers("gpu.func", "func.func")
def function(op: Operation, build: SpirvConverter) -> None:
    if op.name == "func.func" and not (is_kernel(op) and op.regions[0].blocks):
        raise Refusal
    if is_kernel(op) and ENTRY_POINT_ABI not in op.attributes:
        raise Refusal(f"the kernel has no '{ENTRY_POINT_ABI}' attribute")
    type, sized, buffers = functions.converted_signature(op, build), _sized_parameters(op), _own_buffers(op)
    sizes = [build.types.index] * sum(each.typed(MemRefType).shape.count(ir.DYNAMIC) for each in sized)
    inputs = [
        _as_passed(each, build) if is_kernel(op) and build.policy.mends_upstream else each for each in type.inputs
    ]
    attributes = {"arg_attrs": _argument_attributes(op, [*inputs, *sizes], build)}
    if op.parent and op.parent.name == "spirv.module":  # elsewhere a launch may still name it
        attributes[KERNEL] = None
    if buffers or build.policy.is_for_reading:
        attributes |= dict.fromkeys([WORKGROUP_COUNT, *ATTRIBUTE_LISTS.values()])
    parameters, entry = parameters_of(op), op.regions[0].entry
    with build.excursion():
        build.move_to_start(entry)
        pointers = {
            each: allocate(each, space, build, _global_name(op, each, build)) for each, space in buffers.items()
        }
    converted = functions.move_into_function(op, ir.FunctionType((*inputs, *sizes), type.results), attributes, build)
    entry.set_arguments(parameters)
    for block in converted.regions[0].blocks:
        build.convert_block(block)
    for buffer, pointer in pointers.items():
        build.replace_value(buffer, pointer)
    build.move_to_start(entry)
    for parameter, passed in zip(entry.arguments, inputs, strict=True):
        if parameter.type is not passed:
            _receive(parameter, passed, entry, build)
    for memref in sized:
        _receive_sizes(memref, converted, build)


def _global_name(op: Operation, buffer: Value, build: SpirvConverter) -> str:
    """After the buffer's own name, where the user will read it."""
    name = f"{op.symbol_name}_{_name_after(buffer)}"
    return name if build.policy.is_for_reading and not symbols.lookup_in(build.symbol_table(), name) else ""
