"""nvvm-attach-target, rocdl-attach-target and spirv-attach-target"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.spirv import attributes as spirv
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.text.words import split_words


@dataclass(frozen=True)
class _LlvmOptions:
    module: str = ""
    features: str = ""
    O: int = 2  # noqa: E741
    l: tuple[str, ...] = ()  # noqa: E741
    fast: bool = False


@dataclass(frozen=True)
class NvvmOptions(_LlvmOptions):
    triple: str = "nvptx64-nvidia-cuda"
    chip: str = "sm_50"
    ftz: bool = False
    ptxas_cmd_options: str = ""


@dataclass(frozen=True)
class RocdlOptions(_LlvmOptions):
    triple: str = "amdgcn-amd-amdhsa"
    chip: str = "gfx900"
    abi: str = "600"
    wave64: bool = True
    daz: bool = False
    finite_only: bool = False
    unsafe_math: bool = False
    correct_sqrt: bool = True


@dataclass(frozen=True)
class SpirvOptions:
    module: str = ""
    ver: spirv.Version = spirv.Version.V1_0
    caps: tuple[str, ...] = ()
    exts: tuple[str, ...] = ()
    client_api: str = spirv.UNKNOWN
    vendor: str = spirv.UNKNOWN
    device_type: str = spirv.UNKNOWN
    device_id: int = -1


def _attach(root: Operation, pattern: str, target: Attribute, *, is_deep: bool = False) -> None:
    """To the modules whose names the pattern is found in. One that has the target already keeps just that."""
    try:
        wanted = re.compile(pattern)
    except re.error as error:
        raise PassError(root, f"'{pattern}' is not a regular expression: {error}") from None
    for op in root.walk():
        if op.name == "gpu.module" and (is_deep or op.parent is root) and wanted.search(op.symbol_name or ""):
            targets = dict.fromkeys([*(op.optional_attr("targets", ir.ArrayAttr) or ()), target])
            op.set_attribute("targets", ir.ArrayAttr(tuple(targets)))


def _strings(texts: list[str] | tuple[str, ...]) -> ir.ArrayAttr | None:
    return ir.ArrayAttr(tuple(map(ir.StringAttr, texts))) if texts else None


def _flags(values: Mapping[str, Attribute | bool | None]) -> ir.DictionaryAttr | None:
    given = {name: value if isinstance(value, Attribute) else ir.UNIT for name, value in values.items() if value}
    return ir.DictionaryAttr.of(given) if given else None


def _common(root: Operation, options: NvvmOptions | RocdlOptions) -> tuple[object, ...]:
    if not 0 <= options.O <= 3:
        raise PassError(root, "The optimization level must be a number between 0 and 3.")
    if not options.triple or not options.chip:
        raise PassError(root, f"The target {'chip' if options.triple else 'triple'} cannot be empty.")
    return options.O, options.triple, options.chip, options.features


@defines_pass("nvvm-attach-target", options=NvvmOptions)
def nvvm_attach_target(root: Operation, options: NvvmOptions) -> None:
    """Add an #nvvm.target to each gpu.module."""
    try:
        passed_on = _strings(split_words(options.ptxas_cmd_options))
    except ValueError as error:
        raise PassError(root, f"malformed ptxas-cmd-options: {error}") from None
    flags = _flags({"fast": options.fast, "ftz": options.ftz, "ptxas-cmd-options": passed_on})
    parameters = *_common(root, options), flags, _strings(options.l)
    _attach(root, options.module, context_of(root).make("#nvvm.target", parameters))


@defines_pass("rocdl-attach-target", options=RocdlOptions)
def rocdl_attach_target(root: Operation, options: RocdlOptions) -> None:
    """Add a #rocdl.target to each gpu.module."""
    flags = {
        "no_wave64": not options.wave64,
        "fast": options.fast,
        "daz": options.daz,
        "finite_only": options.finite_only,
        "unsafe_math": options.unsafe_math,
        "unsafe_sqrt": not options.correct_sqrt,
    }
    parameters = *_common(root, options), options.abi, _flags(flags), _strings(options.l)
    _attach(root, options.module, context_of(root).make("#rocdl.target", parameters))


@defines_pass("spirv-attach-target", options=SpirvOptions)
def spirv_attach_target(root: Operation, options: SpirvOptions) -> None:
    """Add a #spirv.target_env to each gpu.module."""
    dialect = context_of(root).load("spirv")
    assert dialect

    def is_case(keyword: str, enum: str) -> bool:
        return keyword in dialect.facts["enums"][enum]["cases"]

    for keyword, enum in (
        (options.client_api, "ClientAPI"),
        (options.vendor, "Vendor"),
        (options.device_type, "DeviceType"),
    ):
        if not is_case(keyword, enum):
            raise PassError(root, f"'{keyword}' is not a SPIR-V {enum}")
    # As in mlir-opt, capabilities and extensions that are not known are left out.
    capabilities = [name for name in options.caps if is_case(name, "Capability")]
    triple = spirv.triple(options.ver, capabilities, [name for name in options.exts if is_case(name, "Extension")])
    device = options.vendor, options.device_type, options.device_id if options.device_id >= 0 else None
    _attach(root, options.module, spirv.make_target_env(triple, None, options.client_api, *device), is_deep=True)
