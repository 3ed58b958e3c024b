"""The pipelines that take a program with kernels to binaries and the llvm dialect."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir_lens.passes.conversions.gpu_to_rocdl.converter import Runtime
from mlir_lens.passes.registry import PipelineError, Stage, defines_pipeline
from mlir_lens.targets import DEFAULT_CHIPS, UnknownChip, Vendor, chip_named

_KERNELS = ("gpu.module",)


@dataclass(frozen=True)
class _Options:
    index_bitwidth: int = 64
    opt_level: int = 2
    kernel_bare_ptr_calling_convention: bool = False
    host_bare_ptr_calling_convention: bool = False


@dataclass(frozen=True)
class NvvmOptions(_Options):
    cubin_triple: str = "nvptx64-nvidia-cuda"
    cubin_chip: str = "sm_50"
    cubin_features: str = "+ptx60"
    cubin_format: str = "fatbin"
    ptxas_cmd_options: str = ""
    allow_pattern_rollback: bool = True


@dataclass(frozen=True)
class RocdlOptions(_Options):
    triple: str = "amdgcn-amd-amdhsa"
    chip: str = DEFAULT_CHIPS[Vendor.AMD].name
    features: str = ""
    abi: str = "600"
    binary_format: str = "fatbin"
    runtime: Runtime = Runtime.HIP


def _tidying(nesting: tuple[str, ...] = ()) -> Iterator[Stage]:
    return (Stage(name, nesting=nesting) for name in ("canonicalize", "cse"))


def _outlining() -> Iterator[Stage]:
    yield Stage("gpu-kernel-outlining")
    # Loops would keep each vector in a thread's private memory.
    yield Stage("convert-vector-to-scf", {"full_unroll": True, "lower_rows": True})
    yield Stage("convert-scf-to-cf")


def _shared_code(options: _Options, attach_target: Stage) -> Iterator[Stage]:
    """What the host and the kernels both have."""
    yield Stage("convert-func-to-llvm")
    yield Stage("expand-strided-metadata")
    yield attach_target
    yield Stage("lower-affine")
    yield Stage("convert-arith-to-llvm")
    yield Stage("convert-index-to-llvm", {"index_bitwidth": options.index_bitwidth})
    yield from _tidying()


def _kernels(options: _Options, conversion: str, **own_options: object) -> Iterator[Stage]:
    common = {
        "index_bitwidth": options.index_bitwidth,
        "use_bare_ptr_memref_call_conv": options.kernel_bare_ptr_calling_convention,
    }
    yield Stage(conversion, {**common, **own_options}, _KERNELS)
    yield from _tidying(_KERNELS)
    yield Stage("reconcile-unrealized-casts", nesting=_KERNELS)


def _host(options: _Options, binary_format: str) -> Iterator[Stage]:
    conventions = {
        "use_bare_pointers_for_host": options.host_bare_ptr_calling_convention,
        "use_bare_pointers_for_kernels": options.kernel_bare_ptr_calling_convention,
    }
    yield Stage("gpu-to-llvm", conventions)
    yield Stage("gpu-module-to-binary", {"format": binary_format})
    yield Stage("convert-math-to-llvm")
    yield from _tidying()
    yield Stage("reconcile-unrealized-casts")


@defines_pipeline("gpu-lower-to-nvvm-pipeline", options=NvvmOptions)
def to_nvvm(options: NvvmOptions) -> Iterator[Stage]:
    """Compile the kernels for NVIDIA's GPUs, and lower the host code to the llvm dialect."""
    target = {
        "triple": options.cubin_triple,
        "chip": options.cubin_chip,
        "features": options.cubin_features,
        "O": options.opt_level,
        "ptxas_cmd_options": options.ptxas_cmd_options,
    }
    yield Stage("convert-nvgpu-to-nvvm")
    yield from _outlining()
    yield Stage("convert-nvvm-to-llvm")
    yield from _shared_code(options, Stage("nvvm-attach-target", target))
    yield from _kernels(options, "convert-gpu-to-nvvm", allow_pattern_rollback=options.allow_pattern_rollback)
    yield from _host(options, options.cubin_format)


@defines_pipeline("gpu-lower-to-rocdl-pipeline", options=RocdlOptions)
def to_rocdl(options: RocdlOptions) -> Iterator[Stage]:
    """Compile the kernels for AMD's GPUs, and lower the host code to the llvm dialect."""
    try:
        chip = chip_named(options.chip, options.features)
    except UnknownChip as error:
        raise PipelineError(str(error)) from None
    if chip.vendor is not Vendor.AMD:
        raise PipelineError(f"'{options.chip}' is not one of AMD's chips")
    target = {
        "triple": options.triple,
        "chip": options.chip,
        "features": options.features,
        "abi": options.abi,
        "O": options.opt_level,
        "wave64": chip.subgroup_size == 64,
    }
    yield from _outlining()
    yield from _shared_code(options, Stage("rocdl-attach-target", target))
    yield from _kernels(options, "convert-gpu-to-rocdl", chipset=options.chip, runtime=options.runtime)
    yield from _host(options, options.binary_format)
