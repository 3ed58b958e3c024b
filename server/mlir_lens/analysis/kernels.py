"""The functions that threads start in, and the sizes that these are written for."""

from collections.abc import Sequence
from typing import TypeVar

from mlir_lens import ir
from mlir_lens.analysis.program import Program, is_function, is_home
from mlir_lens.dialects import upstream
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces import kernels
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.interfaces.kernels import Sizes, launched_sizes, launches_its_body
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.context import context_of

_Answer = TypeVar("_Answer")

SHADER_STAGES = {
    "amdgpu_vscc": "vertex",
    "amdgpu_gscc": "geometry",
    "amdgpu_pscc": "pixel",
    "amdgpu_cscc": "compute",
    "amdgpu_hscc": "hull",
    "amdgpu_lscc": "local",
    "amdgpu_escc": "export",
}
_KERNEL_CONVENTIONS = ("amdgpu_kernelcc", "ptx_kernelcc", "spir_kernelcc")
_LARGEST_SIZE = 2**31 - 1


def _answers(hook: Hook[_Answer], op: Operation) -> list[_Answer]:
    """Those for the dialects' attributes that it has, then those for its kind."""
    context = context_of(op) if op.kind.is_registered else upstream()
    names = sorted(name for name in op.attributes if "." in name)
    return [*(answer for name in names for answer in context.hooks(hook, name)), *op.kind.hooks(hook)]


def _with_declarations(function: Operation, program: Program | None) -> list[Operation]:
    """It, and the ops beside it that speak of it."""
    if not (names := kernels.Declarations.of(function.kind)) or not function.raw_parent:
        return [function]
    beside = (program or Program()).ops_named(function.raw_parent, names)
    return [function, *(op for op in beside if ir.symbol(function.symbol_name or "") in op.attributes.values())]


def convention_of(op: Operation) -> str | None:
    """Of an `llvm.func` or a call, as it is once exported."""
    if is_function(op) and (implied := _answers(kernels.Convention, op)):
        return implied[0]
    stated = op.optional_attr("CConv", ir.DialectAttr)
    return stated.parameters[0] if stated else None


def is_kernel(function: Operation, program: Program | None = None) -> bool:
    return (
        any(_answers(kernels.Kernel, function))
        or kernels.is_flagged_as_kernel(function)
        or convention_of(function) in _KERNEL_CONVENTIONS
        or any(kernels.Kernel.of(op.kind) for op in _with_declarations(function, program))
    )


def shader_stage(function: Operation) -> str | None:
    return SHADER_STAGES.get(convention_of(function) or "")


def is_in_scalar_registers(function: Operation, index: int) -> bool:
    return "llvm.inreg" in attributes_at(function, "arg_attrs", index)


def is_device_code(home: Operation) -> bool:
    """Whether a function or launch says so, by its header or by where it stands."""
    if launches_its_body(home) or any(kernels.DeviceModule.of(each.kind) for each in home.ancestors()):
        return True
    return is_kernel(home) or (convention_of(home) or "").startswith("amdgpu_")


def sizes_stated_by(op: Operation, level: str) -> Sizes | None:
    """What it says of the `block`, `grid` or `cluster`. Sizes that hold on every target come first."""
    stated = filter(None, (answer(op, level) for answer in _answers(kernels.StatedSizes, op)))
    return max(stated, key=lambda sizes: sizes.hold_on_every_target, default=None)


def stated_sizes(function: Operation, level: str, program: Program | None = None) -> tuple[str, tuple[int, ...]] | None:
    """For any target, so they are evidence of how it is run."""
    stated = (sizes_stated_by(op, level) for op in _with_declarations(function, program))
    return next(((each.source, each.values) for each in stated if each), None)


def constant_sizes(launch: Operation, level: str) -> tuple[int, ...] | None:
    sizes = tuple(size for size in map(constant_integer, launched_sizes(launch, level)) if size is not None)
    return sizes if len(sizes) == 3 and max(sizes) <= _LARGEST_SIZE else None


def known_sizes(op: Operation, level: str) -> Sequence[int] | None:
    """Those that hold on every target for the function or launch at or around `op`, so that a pass may rely on them."""
    if (owner := next(filter(is_home, (op, *op.ancestors())), None)) is None or owner.is_opaque:
        return None
    if launches_its_body(owner):
        return constant_sizes(owner, level)
    return stated.values if (stated := sizes_stated_by(owner, level)) and stated.hold_on_every_target else None
