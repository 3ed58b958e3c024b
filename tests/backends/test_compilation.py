import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends import toolchain, units
from mlir_lens.backends.compilation import Compilation, Format, Job, compile_now
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.results import BackendError, MissingExtra
from mlir_lens.document import Chunk
from mlir_lens.passes.patterns import PassError
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.targets import chip_named
from mlir_lens.text.buffer import Buffer
from mlir_lens.trust import Trust
from mlir_lens.workspace.compiling import Compilations
from tests.support import LLD, SAMPLES, program, run_program

GPU_SAMPLES = [path for path in sorted(SAMPLES.glob("*.mlir")) if "gpu.module" in path.read_text()]
GPU_SAMPLES.remove(SAMPLES / "mistakes.mlir")
ELF = b"\x7fELF"


def kernel(body, arguments="%data: memref<64xf32>"):
    """The body starts on line 2, counting from zero."""
    return f"gpu.module @m {{\ngpu.func @k({arguments}) kernel {{\n{body}\ngpu.return\n}}\n}}"


def updating(update):
    """A kernel whose line 4 gives `%y` from `%x`."""
    load = "%i = gpu.thread_id x\n%x = memref.load %data[%i] : memref<64xf32>"
    return kernel(f"{load}\n{update}\nmemref.store %y, %data[%i] : memref<64xf32>")


TANH = updating("%y = math.tanh %x : f32")
DOUBLING = updating("%y = arith.addf %x, %x : f32")


def unit_of(text, chip):
    chip, (module,) = chip_named(chip), units.modules_in(Chunk(text, dialects.upstream()).program)
    return units.prepare(module, chip.vendor, ChipChoice(chip), SourceFile("kernel.mlir", Buffer(text)))


def compiled(text, chip, format=Format.ASSEMBLY):
    return compile_now(Job(unit_of(text, chip), format, wants_resources=True))


def failure(text, chip, format=Format.ASSEMBLY):
    with pytest.raises(BackendError) as error:
        compiled(text, chip, format)
    return error.value


@pytest.mark.parametrize("chip", ["sm_80", "sm_90", "gfx90a", "gfx942", "gfx1100"])
@pytest.mark.parametrize("sample", GPU_SAMPLES, ids=lambda path: path.stem)
def test_each_sample_compiles_and_has_figures(sample, chip):
    """Only an accepting ptxas gives NVIDIA's figures."""
    result = compiled(sample.read_text(), chip)
    assert result.shortfall is None
    assert chip in result.listing.text
    assert result.kernels
    for resources in result.kernels.values():
        assert resources.registers > 0
        assert resources.spill_stores == 0
        assert (resources.occupancy is None) == chip.startswith("sm")


@pytest.mark.parametrize(("chip", "instruction"), [("sm_90", "add.rn.f32"), ("gfx942", "v_add_f32")])
def test_instructions_know_their_source_line(chip, instruction):
    listing = compiled(DOUBLING, chip).listing
    lines = list(zip(listing.text.splitlines(), listing.origins, strict=True))
    assert [origin for line, origin in lines if instruction in line] == [4]
    assert not any(origin for line, origin in lines if line.lstrip().startswith("."))
    assert not any(word in listing.text for word in (".loc\t", ".file", ".debug", ".cfi"))


@pytest.mark.parametrize(
    ("chip", "limit"),
    [("sm_80", "nvvm.kernel, nvvm.maxnreg = 32"), ("gfx90a", 'rocdl.kernel, rocdl.flat_work_group_size = "1024,1024"')],
)
def test_shared_memory_and_spills_are_counted(chip, limit):
    values = [f"%v{number}" for number in range(160)]
    text = "\n".join(
        [
            "llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<100 x f32>",
            f"llvm.func @k(%p: !llvm.ptr<1>, %at: i32) attributes {{{limit}}} {{",
            "%tile = llvm.mlir.addressof @tile : !llvm.ptr<3>",
            "%place = llvm.getelementptr %tile[%at] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f32",
            *(f"{value} = llvm.load volatile %p : !llvm.ptr<1> -> f32" for value in values),
            *(f"llvm.store volatile {value}, %place : f32, !llvm.ptr<3>" for value in reversed(values)),
            "llvm.return\n}",
        ]
    )
    resources = compiled(text, chip).kernels["k"]
    assert resources.shared_memory == 400
    assert min(resources.spill_stores, resources.spill_loads, resources.stack) > 0


@pytest.mark.parametrize("stage", ["vs", "gs", "ps", "cs", "hs", "ls", "es", "kernel"])
def test_each_calling_convention_compiles(stage):
    text = f"""
        llvm.func amdgpu_{stage}cc @main(%out: !llvm.ptr<1> {{llvm.inreg}}, %x: f32) {{
          llvm.store %x, %out : f32, !llvm.ptr<1>
          llvm.return
        }}"""
    result = compiled(text, "gfx1030")
    assert ("amdhsa" if stage == "kernel" else "amdpal") in result.listing.text
    assert "global_store_dword" in result.listing.text
    assert result.kernels["main"].occupancy


def test_inline_ptx_assembles():
    text = (Path(__file__).parent / "inputs" / "inline-ptx.mlir").read_text()
    result = compiled(text, "sm_90a")
    assert result.shortfall is None
    assert "p, -1, 1, 1, 0;" in " ".join(result.listing.text.split())
    assert "m64n8k32.s32.s8.s8.satfinite" in result.listing.text


def test_libdevice_is_linked_and_inlined():
    result = compiled(TANH, "sm_80")
    assert "__nv_" not in result.listing.text.replace("%__nv_tanhf", "")
    assert result.kernels["k"].registers


def test_a_stack_allocation_compiles_for_amd():
    program(LLD)
    body = """%room = memref.alloca() : memref<64xf32>
        %i = gpu.thread_id x
        %j = gpu.thread_id y
        %x = memref.load %data[%i] : memref<64xf32>
        memref.store %x, %room[%i] : memref<64xf32>
        %y = memref.load %room[%j] : memref<64xf32>
        memref.store %y, %data[%i] : memref<64xf32>"""
    assert compiled(kernel(body), "gfx942", Format.BINARY).content.startswith(ELF)
    with pytest.raises(PassError, match="stack is not in address space 3"):
        unit_of(kernel("%room = memref.alloca() : memref<64xf32, 3>"), "sm_90")


def test_launch_sizes_need_no_rocm(monkeypatch):
    program(LLD)
    monkeypatch.setattr(toolchain, "rocm_libraries", lambda toolkit: [])
    sizes = "%a = gpu.block_dim y\n%b = gpu.grid_dim z\nmemref.store %a, %out[%b] : memref<?xindex>"
    assert compiled(kernel(sizes, "%out: memref<?xindex>"), "gfx942", Format.BINARY).content.startswith(ELF)
    assert "__ocml_tanh_f32" in str(compiled(TANH, "gfx942").shortfall)
    assert "set ROCM_PATH" in str(failure(TANH, "gfx942", Format.BINARY))


def test_rocm_libraries_are_linked_and_told_the_chip(tmp_path, monkeypatch):
    ocml = """
        @__oclc_ISA_version = external addrspace(4) constant i32
        define protected float @__ocml_tanh_f32(float %x) {
          %version = load i32, ptr addrspace(4) @__oclc_ISA_version
          %result = bitcast i32 %version to float
          ret float %result
        }
        define void @__ocml_unused() { ret void }"""
    (folder := tmp_path / "amdgcn" / "bitcode").mkdir(parents=True)
    for name, text in {"ocml": ocml, "ockl": ""}.items():
        run_program("llvm-as-22", "-o", folder / f"{name}.bc", stdin=text).checked()
    monkeypatch.setenv("ROCM_PATH", str(tmp_path))
    result = compiled(TANH, "gfx942")
    assert result.shortfall is None
    assert hex(9402) in result.listing.text
    assert "__ocml" not in result.listing.text


def test_preparing_leaves_the_document_alone():
    program = Chunk(DOUBLING, dialects.upstream()).program
    before, chip = print_program(program), chip_named("sm_90")
    units.prepare(units.modules_in(program)[0], chip.vendor, ChipChoice(), SourceFile("a", Buffer(DOUBLING)))
    assert print_program(program) == before


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(toolchain, "_cuda_roots", lambda toolkit: [])
    monkeypatch.setenv("PATH", "")
    assert '"nvidia-cuda-nvcc-cu12>=' in str(failure(DOUBLING, "sm_90", Format.BINARY))
    assert "libdevice is needed for __nv_tanhf" in str(failure(TANH, "sm_90"))
    result = compiled(DOUBLING, "sm_90")
    assert (result.shortfall.extra, result.kernels) == ("cuda", {})
    assert ".entry k" in result.listing.text
    assert "ld.lld is needed" in str(failure(DOUBLING, "gfx942", Format.BINARY))
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    error = failure(DOUBLING, "gfx942")
    assert isinstance(error, MissingExtra)
    assert error.extra == "isa"


def written(op, attributes):
    end = "llvm.store %r, %p : i32, !llvm.ptr\nllvm.return"
    return f"llvm.func @k(%i: i32, %p: !llvm.ptr) attributes {{{attributes}}} {{\n{op}\n{end}\n}}"


@pytest.mark.parametrize(
    ("text", "chip", "message", "line"),
    [
        (
            written("%r = nvvm.redux.sync add %i, %i : i32 -> i32", "nvvm.kernel"),
            "sm_70",
            "LLVM has no instruction for llvm.nvvm.redux.sync.add on sm_70",
            1,
        ),
        (
            written('%r = llvm.call_intrinsic "llvm.nothing"(%i) : (i32) -> i32', "rocdl.kernel"),
            "gfx942",
            "LLVM rejects the exported code: unknown intrinsic 'llvm.nothing'",
            1,
        ),
        (
            written('%r = llvm.inline_asm "nothing $0;", "=r" : () -> i32', "nvvm.kernel"),
            "sm_90",
            "ptxas rejects the PTX: Not a name of any known instruction: 'nothing'",
            1,
        ),
        (
            "gpu.module @m {\ngpu.func @k(%i: index) workgroup(%big: memref<99999xindex, 3>) kernel {\n"
            "memref.store %i, %big[%i] : memref<99999xindex, 3>\n"
            "%j = gpu.thread_id x\n"
            "%x = memref.atomic_rmw addi %i, %big[%j] : (index, memref<99999xindex, 3>) -> index\n"
            "gpu.return\n}\n}",
            "gfx90a",
            "LLVM cannot compile this for gfx90a: local memory (799992) exceeds limit (65536)",
            1,
        ),
        (DOUBLING, "gfx999", "LLVM does not know the chip gfx999", None),
    ],
    ids=["wrong chip", "unknown intrinsic", "bad assembly", "too much memory", "unknown chip"],
)
def test_a_backend_abort_is_a_message_at_its_line(text, chip, message, line):
    error = failure(text, chip, Format.BINARY)
    assert str(error).startswith(message)
    assert error.line == line


def test_a_compilation_runs_in_the_background():
    compilation = Compilation(Job(unit_of(DOUBLING, "gfx942")))
    assert not compilation.is_done
    assert "s_endpgm" in compilation.outcome().listing.text
    assert compilation.is_done


def test_the_same_code_is_compiled_once_and_what_nobody_awaits_is_cancelled():
    cache, (job, other) = Compilations(), (Job(unit_of(DOUBLING, chip)) for chip in ("gfx942", "gfx90a"))
    shared = cache.start(job, "preview")
    assert cache.start(replace(job), "lens") is shared
    newer = cache.start(other, "preview")
    assert not shared.is_cancelled
    assert cache.start(other, "lens") is newer
    assert "was cancelled" in str(shared.outcome())
    assert "gfx90a" in newer.outcome().listing.text
    assert cache.start(job, "lens") is not shared
    cache.give_up_all()
    assert cache.start(other, "lens") is newer


def test_only_a_plain_file_is_linked():
    unit = unit_of(DOUBLING, "gfx942")
    with pytest.raises(BackendError, match="there is no file"):
        compile_now(
            Job(replace(unit, machine=replace(unit.machine, libraries=(os.devnull,))), trust=Trust(is_granted=True))
        )


def test_a_compilation_has_a_time_limit():
    job = Job(unit_of(DOUBLING, "sm_90"))
    with pytest.raises(BackendError, match="LLVM did not finish in"):
        compile_now(replace(job, seconds=0.001))
