"""Whose chips a piece of code is written for, going by its own ops and marks."""

from collections.abc import Iterable

from mlir_lens.analysis.kernels import convention_of, is_kernel, shader_stage
from mlir_lens.ir import Operation
from mlir_lens.targets import Vendor
from mlir_lens.targets.features import VENDORS

_CONVENTIONS = {"amdgpu": Vendor.AMD, "ptx": Vendor.NVIDIA}


def _by_convention(function: Operation) -> Vendor | None:
    return _CONVENTIONS.get((convention_of(function) or "").partition("_")[0])


def vendor_of(op: Operation) -> Vendor | None:
    """The one for whose chips alone the op is meant."""
    if op.name != "llvm.func":
        return VENDORS.get(op.kind.dialect)
    return _by_convention(op) if is_kernel(op) or shader_stage(op) else None


def first_vendor_of(ops: Iterable[Operation]) -> Vendor | None:
    return next(filter(None, map(vendor_of, ops)), None)


def likely_vendors(function: Operation, dialects: Iterable[str]) -> set[Vendor]:
    """Those that its header hints at, or the dialects of its ops."""
    prefixes = {*dialects, *(name.partition(".")[0] for name in function.attributes)}
    return set(filter(None, (_by_convention(function), *map(VENDORS.get, prefixes))))
