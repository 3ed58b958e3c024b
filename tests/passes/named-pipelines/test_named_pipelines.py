"""gpu-lower-to-nvvm-pipeline and gpu-lower-to-rocdl-pipeline."""

import re
import subprocess
import sys

import pytest

from mlir_lens.document import transforming  # noqa: F401  (registers gpu-module-to-binary)
from mlir_lens.passes.pipeline import parse_pipeline, steps_from_flags
from mlir_lens.passes.registry import PipelineError, all_passes
from tests.pass_cases import dataflow
from tests.support import SAMPLES, mlir_opt, our_opt

NVVM, ROCDL = "gpu-lower-to-nvvm-pipeline", "gpu-lower-to-rocdl-pipeline"
VECTOR_ADD = SAMPLES / "vector-add.mlir"


def host_code(text):
    """Without the object, whose bytes differ from compiler to compiler."""
    return dataflow(re.sub(r"(gpu\.binary @\w+).*", r'\1 [#gpu.object<#nvvm.target, "">]', text))


def test_the_steps_are_those_of_mlir_opt(recorded_mlir_opt):
    dumped = recorded_mlir_opt(f"--{NVVM}", "--dump-pass-pipeline").errors
    theirs = re.findall(r"^( +)([a-z-]+)(?=[{,\n])", dumped, re.MULTILINE)
    assert [(step.pass_.name, step.nesting) for step in steps_from_flags([f"--{NVVM}"])] == [
        (name, ("gpu.module",) * (len(indent) > 2)) for indent, name in theirs
    ]


def test_options_reach_the_passes():
    text = f"builtin.module({NVVM}{{cubin-chip=sm_80 opt-level=3 kernel-bare-ptr-calling-convention}})"
    options = {step.pass_.name: step.options for step in parse_pipeline(text)}
    assert (options["nvvm-attach-target"].chip, options["nvvm-attach-target"].O) == ("sm_80", 3)
    assert options["convert-gpu-to-nvvm"].use_bare_ptr_memref_call_conv
    assert options["gpu-to-llvm"].use_bare_pointers_for_kernels
    assert not options["gpu-to-llvm"].use_bare_pointers_for_host


@pytest.mark.parametrize(("chip", "is_wide"), [("gfx942", True), ("gfx1100", False)])
def test_the_chip_decides_the_size_of_a_wave(chip, is_wide):
    options = {step.pass_.name: step.options for step in steps_from_flags([f"--{ROCDL}=chip={chip}"])}
    assert options["rocdl-attach-target"].wave64 is is_wide


@pytest.mark.parametrize("chip", ["sm_90", "nothing"])
def test_a_chip_that_is_not_amds_is_refused(chip):
    with pytest.raises(PipelineError, match=chip):
        steps_from_flags([f"--{ROCDL}=chip={chip}"])


def test_a_program_becomes_ptx_and_the_host_code_of_mlir_opt():
    flag = f"--{NVVM}=cubin-format=isa cubin-chip=sm_80 cubin-features=+ptx80"
    ours = our_opt(flag, VECTOR_ADD).checked()
    assert ".entry vector_add" in ours
    assert host_code(ours) == host_code(mlir_opt(flag, VECTOR_ADD).checked())


def test_a_program_becomes_amdgcn_and_host_code():
    ours = our_opt(f"--{ROCDL}=binary-format=isa", VECTOR_ADD).checked()
    assert ".amdhsa_kernel vector_add" in ours
    generic = mlir_opt("--mlir-print-op-generic", stdin=ours).checked()
    others = {name for name in re.findall(r'"([\w.]+)"\(', generic) if not name.startswith("llvm.")}
    assert others == {"builtin.module", "gpu.binary", "gpu.launch_func"}


def test_the_passes_do_not_depend_on_what_has_been_imported():
    script = "from mlir_lens.passes.registry import all_passes; print(*all_passes())"
    fresh = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "gpu-module-to-binary" in fresh
    assert fresh == list(all_passes())
