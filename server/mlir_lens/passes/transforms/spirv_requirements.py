"""What SPIR-V ops and types require of a target, and what a target provides."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.schema import Availability
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, TripleAttr, Version
from mlir_lens.dialects.spirv.definitions import enum_with
from mlir_lens.dialects.spirv.values import is_constant
from mlir_lens.ir import Operation, Type, symbols
from mlir_lens.passes.patterns import PassError
from mlir_lens.syntax.context import OpDefinition

_CORE_EXTENSIONS = {
    Version.V1_3: "KHR_shader_draw_parameters KHR_16bit_storage KHR_device_group KHR_multiview"
    " KHR_storage_buffer_storage_class KHR_variable_pointers",
    Version.V1_4: "KHR_no_integer_wrap_decoration GOOGLE_decorate_string GOOGLE_hlsl_functionality1 KHR_float_controls",
    Version.V1_5: "KHR_8bit_storage EXT_descriptor_indexing EXT_shader_viewport_index_layer"
    " EXT_physical_storage_buffer KHR_physical_storage_buffer KHR_vulkan_memory_model",
    Version.V1_6: "KHR_non_semantic_info KHR_integer_dot_product KHR_terminate_invocation"
    " EXT_demote_to_helper_invocation",
}
_NARROW_STORAGE = {
    ("PushConstant", 8): "StoragePushConstant8",
    ("PushConstant", 16): "StoragePushConstant16",
    ("StorageBuffer", 8): "StorageBuffer8BitAccess",
    ("StorageBuffer", 16): "StorageBuffer16BitAccess",
    ("Uniform", 8): "UniformAndStorageBuffer8BitAccess",
    ("Uniform", 16): "StorageUniform16",
    ("Input", 16): "StorageInputOutput16",
    ("Output", 16): "StorageInputOutput16",
}
_INTEGER_DOT_PRODUCTS = {f"spirv.{sign}Dot{form}" for sign in ("S", "U", "SU") for form in ("", "AccSat")}
NO_WRAP_EXTENSION = "SPV_KHR_no_integer_wrap_decoration"


class Requirement(NamedTuple):
    kind: Literal["version", "last version", "extension", "capability"]
    choices: tuple[str, ...]
    """Any one of them is enough."""

    def __str__(self) -> str:
        if self.kind in ("version", "last version"):
            return f"SPIR-V {self.choices[0]} or {'later' if self.kind == 'version' else 'earlier'}"
        return f"the {self.kind} {' or '.join(self.choices)}"


HOST_SET_SIZE = Requirement("version", (Version.V1_2,))
"""Of a shader whose workgroup size is given by specialization constants."""


def capability(*choices: str) -> Requirement:
    return Requirement("capability", choices)


def extension(*choices: str) -> Requirement:
    return Requirement("extension", choices)


def implied_capabilities(listed: Iterable[str]) -> list[str]:
    """The listed ones, and then all that they imply."""
    found = list(dict.fromkeys(listed))
    for each in found:
        implies = enum_with("Capability", each).facts.get("implies", {})
        found += [implied for implied in implies.get(each, ()) if implied not in found]
    return found


class Provisions:
    """What a `#spirv.vce` provides, with all that its version and capabilities imply."""

    def __init__(self, triple: TripleAttr) -> None:
        self.version = triple.version
        self.capabilities = frozenset(implied_capabilities(triple.capabilities))
        core = (names.split() for version, names in _CORE_EXTENSIONS.items() if version <= self.version)
        self.extensions = frozenset([*triple.extensions, *(f"SPV_{name}" for names in core for name in names)])

    def choice_for(self, requirement: Requirement) -> str | None:
        """The first of its choices that is provided."""
        first = requirement.choices[0]
        match requirement.kind:
            case "version":
                return first if self.version >= first else None
            case "last version":
                return first if self.version <= first else None
        provided = self.capabilities if requirement.kind == "capability" else self.extensions
        return next((choice for choice in requirement.choices if choice in provided), None)

    def first_unmet(self, requirements: Iterable[Requirement]) -> Requirement | None:
        return next((each for each in requirements if self.choice_for(each) is None), None)


def _listed(availability: Availability) -> Iterator[Requirement]:
    if (least := availability.get("min_version", Version.V1_0)) > Version.V1_0:
        yield Requirement("version", (least,))
    if (most := availability.get("max_version", max(Version))) < max(Version):
        yield Requirement("last version", (most,))
    if extensions := availability.get("extensions"):
        yield extension(*extensions)
    if capabilities := availability.get("capabilities"):
        yield capability(*capabilities)


@cache
def case_requirements(enum_name: str, keyword: str) -> tuple[Requirement, ...]:
    """Of one case of an enum, such as `("StorageClass", "Uniform")`."""
    return tuple(_listed(enum_with(enum_name, keyword).facts.get("availability", {}).get(keyword, {})))


@lru_cache(maxsize=1024)
def type_requirements(type: Type, storage_class: str | None = None) -> tuple[Requirement, ...]:
    """Of a value of that type, or of one that is only stored, in that storage class."""
    return tuple(dict.fromkeys(_of_type(type, storage_class, set())))


def _of_scalar(type: ir.IntegerType | ir.FloatType, storage_class: str | None) -> Iterator[Requirement]:
    if type is ir.BF16:
        yield extension("SPV_KHR_bfloat16")
    if access := _NARROW_STORAGE.get((storage_class or "", type.width)):
        yield extension(f"SPV_KHR_{type.width}bit_storage")
        yield capability(access)
    elif type is ir.BF16:
        yield capability("BFloat16TypeKHR")
    elif type.width not in (1, 32):
        yield capability(f"{'Int' if isinstance(type, ir.IntegerType) else 'Float'}{type.width}")


def _of_type(type: Type, storage_class: str | None, entered: set[str]) -> Iterator[Requirement]:
    """`entered` names the structs that have been seen, since one may point to itself."""
    before: list[Requirement] = []
    after: list[Requirement] = []
    parts: Iterable[Type] = ()
    match type:
        case ir.IntegerType() | ir.FloatType() if types.is_scalar(type):
            before += _of_scalar(type, storage_class)
        case ir.VectorType() if types.is_vector(type):
            before, parts = [capability("Vector16")] * (type.element_count > 4), [type.element]
        case types.PointerType():
            parts, storage_class = [type.pointee], type.storage_class
            after += case_requirements("StorageClass", storage_class)
        case types.ArrayType():
            parts = [type.element]
        case types.RuntimeArrayType():
            parts, after = [type.element], [capability("Shader")]
        case types.MatrixType():
            before, parts = [capability("Matrix")], [type.column]
        case types.CooperativeMatrixType():
            parts, after = [type.element], [extension("SPV_KHR_cooperative_matrix"), capability("CooperativeMatrixKHR")]
        case types.ArmTensorType():
            parts, after = [type.element], [extension("SPV_ARM_tensors"), capability("TensorsARM")]
        case types.SampledImageType():
            parts = [type.image]
        case types.ImageType():
            before = [*case_requirements("Dim", type.dim), *case_requirements("ImageFormat", type["format"])]
            parts = [type.element]
        case types.StructType() if not type.identifier or type.identifier not in entered:
            entered.add(type.identifier)
            parts = type.member_types
    yield from before
    for part in parts:
        yield from _of_type(part, storage_class, entered)
    yield from after


def _of_dot_product(op: Operation) -> Iterator[Requirement]:
    yield extension("SPV_KHR_integer_dot_product")
    yield capability("DotProduct")
    factor = op.operands[0].type
    if not isinstance(factor, ir.VectorType):
        yield capability("DotProductInput4x8BitPacked")
    else:
        yield capability("DotProductInput4x8Bit" if ir.bit_width(factor.element) == 8 else "DotProductInputAll")


def op_requirements(op: Operation) -> Iterator[Requirement]:
    """What MLIR itself asks for an op of the spirv dialect: for the op, its enum attributes and its types."""
    kind = op.kind
    if not isinstance(kind, OpDefinition):
        return
    if op.name == "spirv.EXT.AtomicFAdd":  # MLIR takes the capability of any width for all
        yield capability(f"AtomicFloat{ir.bit_width(op.result.type)}AddEXT")
        yield extension(f"SPV_EXT_shader_atomic_float{'16' * (op.result.type is ir.F16)}_add")
    else:
        yield from _listed(kind.facts.get("availability", {}))
    if op.name in _INTEGER_DOT_PRODUCTS:
        yield from _of_dot_product(op)
    for name in kind.attribute_slots:
        definition = kind.constraints[name].definition
        if definition and definition.enum and name in op.attributes:
            for keyword in definition.enum.split(op.enum(name) or ""):
                yield from _listed(definition.enum.facts.get("availability", {}).get(keyword, {}))
    mentioned = [*op.operand_types, *op.result_types]
    if op.name == "spirv.GlobalVariable":
        mentioned.append(op.type_attr("type", Type))
    elif op.has_trait("FunctionOpInterface"):
        signature = op.type_attr("function_type", ir.FunctionType)
        mentioned += [*signature.inputs, *signature.results]
    for type in mentioned:
        yield from type_requirements(type)


def is_input_or_output(variable: Operation) -> bool:
    """Before SPIR-V 1.4, an entry point lists only such globals. From then on it lists all that it uses."""
    return variable.type_attr("type", types.PointerType).storage_class in ("Input", "Output")


def _lists_other_globals(entry_point: Operation) -> bool:
    names = (each for each in entry_point.attr("interface", ir.ArrayAttr) if isinstance(each, ir.SymbolRefAttr))
    variables = (symbols.resolve(entry_point, name) for name in names)
    return any(each and each.name == "spirv.GlobalVariable" and not is_input_or_output(each) for each in variables)


def chosen_pointers(op: Operation) -> list[types.PointerType]:
    """Those that it selects, stores, returns or passes to a block."""
    choosers = ("spirv.Select", "spirv.Store", "spirv.ReturnValue")
    passed = op.operand_types[op.name == "spirv.Store" :] if op.successors or op.name in choosers else ()
    return [type for type in passed if isinstance(type, types.PointerType)]


def passed_pointers(op: Operation) -> list[types.PointerType]:
    arguments = op.operand_types if op.name == "spirv.FunctionCall" else ()
    return [type for type in arguments if isinstance(type, types.PointerType)]


def _of_logical_pointers(op: Operation) -> Iterator[Requirement]:
    """The lesser capability allows a choice only within one storage buffer."""
    for pointer in chosen_pointers(op):
        is_whole_buffer = pointer.storage_class == "StorageBuffer" and isinstance(pointer.pointee, types.StructType)
        if is_whole_buffer or pointer.storage_class == "Workgroup":
            yield capability("VariablePointers")
    if any(pointer.storage_class == "StorageBuffer" for pointer in (*chosen_pointers(op), *passed_pointers(op))):
        yield capability("VariablePointersStorageBuffer")


def has_entry_point(module: Operation) -> bool:
    members = module.regions[0].entry.ops
    return any(op.name.endswith("EntryPoint") or ENTRY_POINT_ABI in op.attributes for op in members)


def validator_requirements(op: Operation) -> Iterator[Requirement]:
    """What a valid binary also needs, although MLIR does not ask for it."""
    if op.name == "spirv.GlobalVariable" and "built_in" in op.attributes:
        yield from case_requirements("BuiltIn", op.string("built_in"))
    if linkage := op.optional_attr("linkage_attributes", ir.DialectAttr):
        yield from case_requirements("LinkageType", linkage["linkage_type"].parameters[0])
    of_pointers = list(_of_logical_pointers(op))  # few ops have any, and the module may be far up
    if of_pointers and (module := op.enclosing("spirv.module")) and module.enum("memory_model") != "OpenCL":
        yield from of_pointers
    if op.name in ("spirv.IsFinite", "spirv.Ordered", "spirv.Unordered"):
        yield capability("Kernel")
    if "no_signed_wrap" in op.attributes or "no_unsigned_wrap" in op.attributes:
        yield extension(NO_WRAP_EXTENSION)
    if op.name == "spirv.Select" and op.operands[0].type is ir.I1 and types.is_composite(op.result.type):
        yield Requirement("version", (Version.V1_4,))
    if op.name == "spirv.EntryPoint" and _lists_other_globals(op):
        yield Requirement("version", (Version.V1_4,))
    if op.name.startswith("spirv.Atomic") and op.result.type is ir.I64:
        yield capability("Int64Atomics")
    if op.name == "spirv.GroupNonUniformBroadcast" and not is_constant(op.operand("id")):
        yield Requirement("version", (Version.V1_5,))


def requirements_of(op: Operation) -> list[Requirement]:
    """All that a module with this op must declare. Compare them with `Provisions`."""
    return list(dict.fromkeys([*op_requirements(op), *validator_requirements(op)]))


def require_provided(ops: Iterable[Operation], provided: Provisions, provider: str) -> None:
    """Raises `PassError` at the first op that needs more."""
    for op in ops:
        if unmet := provided.first_unmet(each for each in requirements_of(op) if not _is_spared(op, each, provided)):
            raise PassError(op, f"{op.name} needs {unmet}, which {provider} does not have")


def _is_spared(op: Operation, requirement: Requirement, provided: Provisions) -> bool:
    """MLIR asks for a narrow type's own capability where one for storing it is enough."""
    only_moves = op.name in ("spirv.Load", "spirv.Store") or op.name.endswith("Convert")
    width = {"Int8": 8, "Int16": 16, "Float16": 16}.get(requirement.choices[0])
    storing = {access for (_, own), access in _NARROW_STORAGE.items() if own == width}
    return only_moves and not storing.isdisjoint(provided.capabilities)
