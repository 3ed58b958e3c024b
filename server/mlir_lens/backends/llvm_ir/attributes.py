"""The attributes of functions, calls and parameters, and the keywords before a symbol."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.analysis.kernels import convention_of
from mlir_lens.backends.llvm_ir.spelling import Inexpressible, Types, flag, is_set, words
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, DialectAttr, Operation
from mlir_lens.ir.attributes import quote

_CONVENTIONS_WITHOUT_CC = ("amdgpu_", "ptx_", "spir_")
_CONVENTIONS = {"ccc": "", "cc_10": "cc 10", "cc_11": "cc 11"}
_PARAMETER_KEYWORDS = {
    "align", "alignstack", "allocalign", "allocptr", "byref", "byval", "dereferenceable", "dereferenceable_or_null",
    "elementtype", "immarg", "inalloca", "inreg", "nest", "noalias", "nofree", "nonnull", "noundef", "preallocated",
    "readnone", "readonly", "returned", "signext", "sret", "writeonly", "zeroext",
}  # fmt: skip
_FUNCTION_KEYWORDS = {
    "alwaysinline", "builtin", "cold", "convergent", "disable_sanitizer_instrumentation", "hot", "inlinehint",
    "jumptable", "minsize", "mustprogress", "naked", "nobuiltin", "nocallback", "nocf_check", "nocreateundeforpoison",
    "nodivergencesource", "noduplicate", "nofree", "noimplicitfloat", "noinline", "nomerge", "nonlazybind", "noprofile",
    "norecurse", "noredzone", "noreturn", "nosync", "nounwind", "null_pointer_is_valid", "optdebug", "optforfuzzing",
    "optnone", "optsize", "presplitcoroutine", "returns_twice", "safestack", "sanitize_address", "sanitize_memory",
    "sanitize_thread", "speculatable", "ssp", "sspreq", "sspstrong", "strictfp", "uwtable", "willreturn",
}  # fmt: skip
_FLAGS = ("convergent", "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return")
_VALUES = {
    **{
        name: name.replace("_", "-")
        for name in (
            "target_cpu", "tune_cpu", "target_features", "reciprocal_estimates", "prefer_vector_width", "frame_pointer",
            "no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math", "denormal_fp_math",
            "denormal_fp_math_f32", "fp_contract", "instrument_function_entry", "instrument_function_exit",
        )
    },
    **{
        f"nvvm.{name}": f"nvvm.{name}"
        for name in ("maxntid", "reqntid", "cluster_dim", "minctasm", "maxnreg", "blocksareclusters")
    },
    "nvvm.cluster_max_blocks": "nvvm.maxclusterrank",
    "rocdl.flat_work_group_size": "amdgpu-flat-work-group-size",
    "rocdl.uniform_work_group_size": "uniform-work-group-size",
    "rocdl.unsafe_fp_atomics": "amdgpu-unsafe-fp-atomics",
    "rocdl.waves_per_eu": "amdgpu-waves-per-eu",
}  # fmt: skip
_AMD_KERNEL_DEFAULTS = {"amdgpu-flat-work-group-size": "1,256", "uniform-work-group-size": "true"}
_MEMORY = {
    "argMem": "argmem",
    "inaccessibleMem": "inaccessiblemem",
    "errnoMem": "errnomem",
    "targetMem0": "target_mem0",
    "targetMem1": "target_mem1",
}


def convention(op: Operation) -> str:
    """Of a function or a call."""
    name = convention_of(op) or "ccc"
    return name.removesuffix("cc") if name.startswith(_CONVENTIONS_WITHOUT_CC) else _CONVENTIONS.get(name, name)


def linkage(symbol: Operation) -> str:
    """With its preemption and visibility. External linkage has no keyword."""
    name = symbol.enum("linkage")
    return words(name != "external" and name, flag(symbol, "dso_local", "dso_local"), symbol.enum("visibility_"))


def of_parameter(op: Operation, list_name: str, index: int, spell_type: Types) -> str:
    """`list_name` is `arg_attrs` or `res_attrs`."""
    return words(*(_parameter(*entry, spell_type) for entry in attributes_at(op, list_name, index).items()))


def value_range(value: DialectAttr) -> str:
    return f"range(i{value['width']} {value['lower']}, {value['upper']})"


def _parameter(name: str, value: Attribute, spell_type: Types) -> str:
    dialect, _, keyword = name.partition(".")
    if name == "nvvm.grid_constant":
        return quote(name)
    if name == "llvm.nocapture":
        return "captures(none)"
    if name == "llvm.range" and isinstance(value, DialectAttr):
        return value_range(value)
    if dialect != "llvm" or keyword not in _PARAMETER_KEYWORDS:
        return ""
    if isinstance(value, ir.IntegerAttr):
        return f"align {value.value}" if keyword == "align" else f"{keyword}({value.value})"
    return f"{keyword}({spell_type(value.value)})" if isinstance(value, ir.TypeAttr) else keyword


def _as_text(value: Attribute) -> str:
    match value:
        case ir.StringAttr():
            return value.value
        case ir.IntegerAttr():
            return ir.attributes.spell_scalar(value.value, value.type)
        case ir.DenseArrayAttr():
            return ",".join(map(str, value.values))
        case DialectAttr(_, (tuple(features),)):
            return ",".join(feature.value for feature in features)
        case DialectAttr(_, (str(keyword),)):
            return keyword
    return ""


def _pair(key: str, value: str) -> str:
    if key == "alignstack":
        return f"{key}({value})"
    if key in _FUNCTION_KEYWORDS:
        return key
    return f"{quote(key)}={quote(value)}" if value else quote(key)


def _passed_through(op: Operation) -> Iterator[tuple[str, str]]:
    for entry in op.optional_attr("passthrough", ir.ArrayAttr) or ():
        match entry:
            case ir.StringAttr(key):
                yield key, ""
            case ir.ArrayAttr((ir.StringAttr(key), ir.StringAttr(value))):
                yield key, value
            case _:
                raise Inexpressible(f"{entry} in 'passthrough' is neither a string nor a pair of strings")


def of_function(op: Operation) -> str:
    """Or of a call."""
    pairs = dict(_AMD_KERNEL_DEFAULTS) if "rocdl.kernel" in op.attributes else {}
    pairs |= _passed_through(op)
    pairs |= {name.replace("_", ""): "" for name in _FLAGS if is_set(op.attributes.get(name))}
    pairs |= {_VALUES[name]: _as_text(value) for name, value in op.attributes.items() if name in _VALUES}
    if most := op.optional_attr("rocdl.max_flat_work_group_size", ir.IntegerAttr):
        pairs["amdgpu-flat-work-group-size"] = f"1,{most.value}"
    found = [*(_pair(*pair) for pair in pairs.items()), flag(op, "optimize_none", "optnone")]
    if effects := op.optional_attr("memory_effects", DialectAttr):
        places = ", ".join(f"{place}: {effects[name]}" for name, place in _MEMORY.items())
        found.append(f"memory({effects['other']}, {places})")
    if (table := op.optional_attr("uwtable_kind", DialectAttr)) and table.parameters[0] != "none":
        found.append(f"uwtable({table.parameters[0]})")
    return words(*found)
