"""What the spirv dialect can say, but no valid binary can: the rules that no capability lifts."""

from collections.abc import Iterable, Iterator

from mlir_lens import ir
from mlir_lens.analysis.calls import callee_of, run_by
from mlir_lens.dialects.spirv import types
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import interface_abis, variable_type
from mlir_lens.passes.transforms.spirv_requirements import chosen_pointers, passed_pointers

_UP_TO_32_BITS = frozenset(
    f"spirv.GL.{name}"
    for name in (
        *("Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Tanh", "Asinh", "Acosh", "Atanh"),
        *("Pow", "Exp", "Exp2", "Log", "Log2"),
    )
)
_ON_WORDS = (
    "spirv.BitCount",
    "spirv.BitReverse",
    "spirv.BitFieldInsert",
    "spirv.BitFieldSExtract",
    "spirv.BitFieldUExtract",
)
_SEEN_BY_THE_HOST = ("StorageBuffer", "Uniform", "PushConstant", "PhysicalStorageBuffer")
_READ_ONLY = ("UniformConstant", "PushConstant", "Input")
_UNIFORM_STRIDE = 16


def require_valid(ops: Iterable[Operation], *, is_shader: bool) -> None:
    """Raises `PassError` at the first op that breaks a rule. A shader must keep Vulkan's too."""
    for op in ops:
        if op.kind.dialect == "spirv" and not op.is_opaque:
            for fault in (*_faults(op), *(_faults_on_vulkan(op) if is_shader else ())):
                raise PassError(op, fault)


def require_bindable(function: Operation) -> None:
    """Raises `PassError` where a Vulkan host could not pass one of an entry point's arguments."""
    for fault in _argument_faults(function):
        raise PassError(function, fault)


def branches_freely(op: Operation) -> bool:
    """Whether it chooses between blocks, or is part of a circle of them."""
    passed: list[Block] = []
    following = op.successors
    while len(following) == 1 and following[0] not in passed:
        passed.append(following[0])
        following = last.successors if (last := following[0].last) else ()
    return len(op.successors) > 1 or op.block in passed


def _parts(type: Type) -> Iterator[Type]:
    """The type, and all that lies inside it."""
    yield type
    if isinstance(type, types.StructType):
        yield from (part for member in type.member_types for part in _parts(member))
    elif isinstance(type, types.ArrayType | types.RuntimeArrayType | ir.VectorType):
        yield from _parts(type.element)


def _whole(pointer: Value) -> types.PointerType:
    """The type of the pointer from which it was derived."""
    while isinstance(owner := pointer.owner, Operation) and owner.name.endswith("AccessChain"):
        pointer = owner.operands[0]
    return pointer.typed(types.PointerType)


def _is_read_only(pointer: types.PointerType) -> bool:
    held = pointer.pointee
    is_buffer = isinstance(held, types.StructType) and any(name == "BufferBlock" for name, _ in held.decorations)
    return pointer.storage_class in _READ_ONLY or (pointer.storage_class == "Uniform" and not is_buffer)


def _faults(op: Operation) -> Iterator[str]:
    is_atomic = op.name.startswith(("spirv.Atomic", "spirv.EXT.Atomic"))
    if op.name in _UP_TO_32_BITS and ir.element_of(op.result.type) is ir.F64:
        yield f"GLSL has {op.name.rpartition('.')[2]} only for floats of 16 and 32 bits; compute it in f32"
    if (is_atomic or op.name == "spirv.Store") and _is_read_only(whole := _whole(op.operands[0])):
        yield f"{whole.storage_class} memory can only be read"
    if is_atomic and op.result.type is not ir.F16 and ir.bit_width(op.result.type) < 32:
        yield f"SPIR-V has no atomics on {op.result.type!r}"
    if op.name == "spirv.GlobalVariable":
        type = op.type_attr("type", types.PointerType)
        if type.storage_class in _SEEN_BY_THE_HOST and ir.I1 in _parts(type.pointee):
            yield f"{type.storage_class} memory cannot hold an 'i1', which has no size in SPIR-V"


def _argument_faults(function: Operation) -> Iterator[str]:
    for at, (type, abi) in enumerate(zip(signature_of(function).inputs, interface_abis(function), strict=True)):
        if abi is None:
            continue
        if (variable := variable_type(type, abi)) is None:
            yield f"Vulkan can bind only buffers, numbers and vectors, and argument {at} is none of these"
        elif variable.storage_class not in ("StorageBuffer", "Uniform", "UniformConstant"):
            yield f"Vulkan cannot bind {variable.storage_class} memory, which argument {at} is in"
        elif variable.storage_class == "UniformConstant" and isinstance(variable.pointee, types.StructType):
            yield f"UniformConstant memory holds only images on Vulkan, and argument {at} is a buffer"
        elif variable.storage_class == "Uniform" and any(map(_is_unfit_for_uniforms, _parts(variable.pointee))):
            yield f"a Uniform buffer needs a static size and elements of {_UNIFORM_STRIDE} bytes, unlike argument {at}"


def _is_unfit_for_uniforms(type: Type) -> bool:
    is_dense = isinstance(type, types.ArrayType) and type.stride % _UNIFORM_STRIDE != 0
    return is_dense or isinstance(type, types.RuntimeArrayType)


def _is_rounded_on_the_way_out(op: Operation) -> bool:
    stores = [user for user in op.result.users if user.name == "spirv.Store"]
    are_outputs = all(_whole(each.operands[0]).storage_class in (*_SEEN_BY_THE_HOST, "Output") for each in stores)
    is_known = op.attr("fp_rounding_mode", ir.DialectAttr).parameters[0] in ("RTE", "RTZ")
    return is_known and ir.element_of(op.result.type) is ir.F16 and len(stores) == len(op.result.users) and are_outputs


def _is_logical(type: Type) -> bool:
    return isinstance(type, types.PointerType) and type.storage_class != "PhysicalStorageBuffer"


def _faults_on_vulkan(op: Operation) -> Iterator[str]:
    if (callee := callee_of(op)) and op.enclosing("spirv.func") in run_by(callee):
        yield f"Vulkan has no recursion, and this call of @{callee.symbol_name} leads back here"
    if op.name == "spirv.FConvert" and "fp_rounding_mode" in op.attributes and not _is_rounded_on_the_way_out(op):
        modes = "to the nearest even number or toward zero"
        yield f"Vulkan takes a rounding mode only {modes}, and only for an f16 that goes straight to a buffer"
    if op.name in _ON_WORDS and ir.bit_width(ir.element_of(op.operands[0].type)) != 32:
        yield f"Vulkan has {op.name} only for integers of 32 bits"
    if op.name.startswith("spirv.GroupNonUniform") and op.enum("execution_scope") != "Subgroup":
        yield f"Vulkan has {op.name} only for subgroups"
    if op.name in ("spirv.Bitcast", "spirv.ConvertPtrToU") and _is_logical(op.operands[0].type):
        yield "Vulkan cannot cast a pointer"
    for pointer in chosen_pointers(op):
        if pointer.storage_class not in ("StorageBuffer", "Workgroup", "PhysicalStorageBuffer"):
            yield f"Vulkan cannot choose between buffers in {pointer.storage_class} memory while it runs"
    for pointer in passed_pointers(op):
        if pointer.storage_class in ("Uniform", "PushConstant", "Input", "Output"):
            yield f"Vulkan cannot pass {pointer.storage_class} memory to a function"
    if op.parent and op.parent.name == "spirv.func" and branches_freely(op):
        yield "Vulkan needs structured control flow: use a selection or a loop instead of this branch"
