"""The mode that scores `mlir-lens opt`."""

import re
from collections.abc import Iterator

from tools.conformance.gpu_modules import gpu_modules
from tools.conformance.trial import Row, Trial, outputs_of, texts_of
from tools.corpus import Case, group_of
from tools.oracle import dataflow_of

# The flags of a row, and what a program of MLIR's tests must contain for it. None stands for each gpu.module.
_ROWS = {
    "--convert-scf-to-cf --convert-gpu-to-nvvm": None,
    "--convert-scf-to-cf --convert-gpu-to-nvvm=index-bitwidth=32": None,
    "--convert-scf-to-cf --convert-gpu-to-nvvm=use-bare-ptr-memref-call-conv": None,
    "--convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx942": None,
    "--convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx1100": None,
    "--convert-gpu-to-spirv": r"spirv\.entry_point_abi",
    "--convert-scf-to-cf": r"scf\.",
    "--lower-affine": r"affine\.",
    "--convert-arith-to-llvm": r"arith\.",
    "--convert-func-to-llvm": r"call |cf\.",
    "--finalize-memref-to-llvm": r"memref\.",
    "--convert-vector-to-llvm": r"vector\.",
    "--gpu-kernel-outlining": r"gpu\.launch\b",
    "--gpu-launch-sink-index-computations": r"gpu\.launch\b",
    "--gpu-async-region": r"gpu\.",
    "--gpu-eliminate-barriers": r"gpu\.barrier",
    "--gpu-decompose-memrefs": r"gpu\.launch\b",
    "--pass-pipeline=builtin.module(func.func(convert-affine-for-to-gpu))": r"affine\.for",
    "--gpu-map-parallel-loops": r"scf\.parallel",
    "--gpu-map-parallel-loops --convert-parallel-loops-to-gpu": r"scf\.parallel",
    "--test-gpu-rewrite": r"gpu\.(all_reduce|global_id|shuffle)",
    "--pass-pipeline=builtin.module(gpu.module(gpu.func(test-gpu-memory-promotion)))": r"test_promote_workgroup",
    "--gpu-to-llvm": r"gpu\.(launch_func|alloc|memcpy|memset|wait|host_)",
    "--convert-vector-to-gpu": r"vector\.contract",
    "--convert-nvgpu-to-nvvm": r"nvgpu\.",
    "--convert-amdgpu-to-rocdl=chipset=gfx942": r"amdgpu\.",
    "--convert-spirv-to-llvm": r"spirv\.func",
}


def lower(trial: Trial) -> Iterator[Row]:
    """A pass gives mlir-opt's IR, once both results are canonicalized."""
    patterns = {flags: _ROWS.get(flags, "") for flags in trial.pass_flags or _ROWS}
    programs = [case for case in trial.corpus.cases("llvm") if group_of(case.text) != "rest"]
    modules = gpu_modules(trial) if None in patterns.values() else []
    for flags, pattern in patterns.items():
        cases = modules if pattern is None else [case for case in programs if re.search(pattern, case.text)]
        wanted = _changed_by(trial, trial.sample(cases), flags.split())
        faults = (
            "" if dataflow_of(ours.output) == dataflow_of(theirs) else f"differs once canonicalized {ours.message}"
            for theirs, ours in zip(
                wanted.values(), trial.canonical(trial.ours(texts_of(wanted), *flags.split())), strict=True
            )
        )
        yield Row.of(f"lower {flags}", wanted, faults)


def _changed_by(trial: Trial, cases: list[Case], flags: list[str]) -> dict[Case, str]:
    """The cases that mlir-opt's passes change, each with its canonical result."""

    def results(cases: list[Case], *flags: str) -> dict[Case, str]:
        return dict(zip(cases, outputs_of(trial.canonical(trial.theirs(texts_of(cases), *flags))), strict=True))

    before, after = results(cases), results(cases, *flags)
    changed = [case for case in cases if after[case] not in ("", before[case])]
    # A result that holds the input's file name differs between two runs of mlir-opt itself.
    return {case: again for case, again in results(changed, *flags).items() if again == after[case]}
