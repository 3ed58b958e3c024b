"""Passes, lowering in place, `emit` and `run`, for each release."""

import re
import struct
from functools import cache

import pytest

from mlir_lens import releases
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.dialects import upstream
from mlir_lens.document import Chunk, Document, programs
from mlir_lens.ide.assists import transformations_at
from mlir_lens.ide.preview.views import Request, preview
from mlir_lens.passes.migrations import migrate_all
from mlir_lens.releases import TRUNK, name_of
from mlir_lens.text.edits import apply_edits
from tests.simulator.test_samples import RUNS
from tests.support import SAMPLES, mlir_lens, opt_of, our_opt
from tools.oracle import run_each

each_release = pytest.mark.parametrize("release", releases.ALL)
each_vendor = pytest.mark.parametrize(("target", "chip"), [("nvvm", "sm_90"), ("rocdl", "gfx942")])
TARGETS = ("nvvm", "rocdl", "spirv")


def complaints(release, *texts):
    return [
        f"{got.message}\n{text}"
        for text, got in zip(texts, run_each([opt_of(release)], texts), strict=True)
        if not got.output
    ]


@cache
def samples(release):
    """The sound ones with kernels that the release can say, in its syntax."""
    found = {}
    for path in sorted(SAMPLES.glob("*.mlir")):
        chunk = programs.under_one_release(Chunk(path.read_text(), upstream()))
        is_wanted = path.stem != "mistakes" and "gpu.func" in chunk.text
        if is_wanted and not migrate_all(chunk.program.walk(), release):
            found[path.stem] = programs.printed(chunk.program, chunk, is_generic=False, has_aliases=True)
    return found


def kernel(body, arguments="%data: memref<4xi32>"):
    return f"gpu.module @m {{\n  gpu.func @k({arguments}) kernel {{\n    {body}\n    gpu.return\n  }}\n}}\n"


def reversal(barrier):
    return kernel(f"""%t = gpu.thread_id x
    %last = arith.constant 3 : index
    %other = arith.subi %last, %t : index
    %v = memref.load %data[%other] : memref<4xi32>
    {barrier}
    memref.store %v, %data[%t] : memref<4xi32>""")


def lower(text, target, *flags):
    return mlir_lens("lower", "-", "--to", target, *flags, stdin=text)


def run(text, *flags):
    return mlir_lens("run", "-", "--block", "4", "--arg", "iota@4xi32", *flags, stdin=text)


@each_release
def test_the_samples_lower_to_what_the_release_accepts(release):
    texts = samples(release).values()
    assert len(texts) >= 4
    lowered = [lower(text, target, "--mlir", name_of(release)).checked() for text in texts for target in TARGETS]
    assert not complaints(release, *lowered)


def test_with_no_release_named_both_22_and_23_accept_the_lowered_samples():
    texts = [(SAMPLES / f"{name}.mlir").read_text() for name in samples(23)]
    lowered = [lower(text, target).checked() for text in texts for target in TARGETS]
    assert not complaints(22, *lowered) + complaints(23, *lowered)


@pytest.mark.parametrize("release", releases.NUMBERED)  # iree-opt has no such passes
@each_vendor
def test_what_the_release_lowers_can_be_run_and_compiled(release, target, chip):
    passes = ["--convert-scf-to-cf", f"--convert-gpu-to-{target}{'=chipset=' + chip if target == 'rocdl' else ''}"]
    sources = samples(release)
    lowered = run_each([opt_of(release), *passes, "--reconcile-unrealized-casts"], list(sources.values()))
    done = {name: each.output for name, each in zip(sources, lowered, strict=True) if each.output}
    assert "vector-add" in done
    for name, text in done.items():
        assert (
            "define"
            in mlir_lens("emit", "-", "--to", "llvm", "--target", chip, "--mlir", release, stdin=text).checked()
        )
        arguments, settings = RUNS[name]
        grid = ",".join(re.findall(r"\d+", str(settings.get("grid", 10))))
        element = "i32" if name == "scan" else "f32"
        typed = [f"{each}x{element}" if "@" in each else "zeros@1xi32" for each in arguments]
        flags = ["--target", chip, "--mlir", release, "--grid", grid, *(f"--arg={each}" for each in typed)]
        wanted, got = (mlir_lens("run", "-", *flags, stdin=each).checked() for each in (sources[name], text))
        assert re.sub(r"(?m)^\w+ = ", "", got) == re.sub(r"(?m)^\w+ = ", "", wanted), name


@each_release
@each_vendor
def test_opt_prints_for_the_named_release(release, target, chip):
    flag = f"--convert-gpu-to-{target}{'=chipset=' + chip if target == 'rocdl' else ''}"
    text = our_opt("--mlir", name_of(release), flag, stdin=reversal("gpu.barrier\n%size = gpu.block_dim x")).checked()
    assert not complaints(release, text)
    assert "[3, 2, 1, 0]" in run(text, "--mlir", name_of(release), "--target", chip).checked()


def test_opt_prints_as_22_unless_the_input_needs_another():
    assert "nvvm.barrier0" in our_opt("--convert-gpu-to-nvvm", stdin=reversal("gpu.barrier")).checked()
    assert "nvvm.barrier\n" in our_opt("--convert-gpu-to-nvvm", stdin=reversal("gpu.barrier memfence []")).checked()


def test_expected_errors_may_be_those_of_any_release():
    text = "// expected-error @+1 {{nvvm.barrier0}}\nnvvm.barrier0\n"
    assert our_opt("--verify-diagnostics", stdin=text).status == 0
    assert our_opt("--verify-diagnostics", "--mlir", "22", stdin=text).status == 1


def test_a_barrier_before_a_generic_op_suits_both_22_and_23():
    text = lower(reversal('gpu.barrier\n    "other.op"() : () -> ()'), "nvvm", "--line", "7").checked()
    assert not complaints(22, text) + complaints(23, text)
    assert "[3, 2, 1, 0]" in run(text.replace('"other.op"() : () -> ()', "")).checked()


AMD_OPS = """%i = arith.constant 0 : i32
    %a = amdgpu.raw_buffer_load %data[%i] : memref<4xf32>, i32 -> f32
    %c = vector.broadcast %a : f32 to vector<4xf32>
    %d = amdgpu.mfma 16x16x4 %a * %a + %c blgp = none : f32, f32, vector<4xf32>
    %e = vector.extract %d[0] : f32 from vector<4xf32>
    amdgpu.raw_buffer_atomic_fadd %e -> %data[%i] : f32 -> memref<4xf32>, i32"""


def test_matrix_and_buffer_ops_of_amd_suit_the_release():
    source = kernel(AMD_OPS, "%data: memref<4xf32>")
    flags = {None: (), 22: ("--mlir", 22), 23: ("--mlir", 23)}
    texts = {release: lower(source, "rocdl", "--target", "gfx942", *own).checked() for release, own in flags.items()}
    assert not complaints(22, texts[None], texts[22]) + complaints(23, texts[None], texts[23])
    assert "rocdl.mfma" in texts[23]
    for text in texts.values():
        code = mlir_lens("emit", "-", "--to", "amdgcn", "--target", "gfx942", stdin=text).checked()
        assert "v_mfma_f32_16x16x4" in code
        assert "buffer_atomic_add_f32" in code


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("barrier", ["memfence [#gpu.address_space<global>]", "scope <subgroup>"])
def test_the_barriers_of_23_are_lowered(barrier, target):
    text = lower(reversal(f"gpu.barrier {barrier}"), target).checked()
    assert not complaints(23, text)
    assert "gpu.barrier" not in text


def test_a_barrier_orders_only_the_memory_that_it_fences():
    def reversed_across_subgroups(space):
        text = (
            reversal(f"gpu.barrier memfence [#gpu.address_space<{space}>]").replace("4x", "64x").replace(" 3 ", " 63 ")
        )
        return mlir_lens("run", "-", "--block", "64", "--arg", "iota", stdin=text)

    assert "[63, 62, " in reversed_across_subgroups("global").checked()
    assert reversed_across_subgroups("workgroup").status == 1


ROUNDED = """%x = arith.constant 1.0 : f32
    %y = arith.constant 1.0e-10 : f32
    %sum = arith.addf %x, %y upward : f32
    %bits = arith.bitcast %sum : f32 to i32
    %t = gpu.thread_id x
    memref.store %bits, %data[%t] : memref<4xi32>"""


def test_nothing_ignores_an_attribute_that_22_lacks():
    text = kernel(ROUNDED)
    assert "upward" in our_opt("--canonicalize", "--cse", "--convert-arith-to-llvm", stdin=text).checked()
    for refused in (lower(text, "spirv"), run(text), mlir_lens("emit", "-", "--to", "ptx", stdin=text)):
        assert refused.status == 1
        assert "MLIR 22 has no 'roundingmode' on 'arith.addf'" in refused.errors


def test_a_weaker_barrier_does_not_stand_for_a_stronger_one():
    text = "func.func @f() {\ngpu.barrier\ngpu.barrier scope <cluster>\ngpu.barrier\nreturn\n}"
    assert our_opt("--canonicalize", stdin=text).checked().count("gpu.barrier") == 3


def test_a_promise_stays_on_its_own_op_and_goes_to_no_other():
    text = """func.func @f(%x: i8) -> (i32, i32) {
      %a = arith.extui %x nneg : i8 to i32
      %b = arith.extui %x : i8 to i32
      return %a, %b : i32, i32
    }"""
    merged = our_opt("--cse", stdin=text).checked()
    assert (merged.count("arith.extui"), merged.count("nneg")) == (2, 1)
    assert "hints" not in our_opt("--convert-arith-to-llvm", stdin=text).checked()


OLD_VECTORS = """%t = gpu.thread_id x
    %i = arith.index_cast %t : index to i32
    %all = vector.splat %i : vector<4xi32>  // each
    %seven = arith.constant 7 : i32
    %one = arith.constant 1 : i32
    %some = vector.insertelement %seven, %all[%one : i32] : vector<4xi32>
    %mine = vector.extractelement %some[%i : i32] : vector<4xi32>
    memref.store %mine, %data[%t] : memref<4xi32>"""


@pytest.mark.parametrize("release", [19, 21])
def test_ops_that_22_has_retired_are_lowered_and_run(release):
    text = kernel(OLD_VECTORS)
    whole, one = lower(text, "nvvm", "--mlir", release), lower(text, "nvvm", "--mlir", release, "--line", "9")
    assert not complaints(release, whole.checked(), one.checked())
    assert "vector.extractelement" not in one.output
    for each in (text, whole.output, one.output):
        assert "[0, 7, 2, 3]" in run(each).checked()


@pytest.mark.parametrize("flags", [(), ("--mlir", "19"), ("--mlir", "21")])
def test_untouched_ops_keep_their_text(flags):
    text = kernel(OLD_VECTORS)
    assert lower(text, "nvvm", "--line", "3", *flags).checked().endswith(text[text.index("    %i =") :])
    assert "vector.extractelement" in our_opt("--cse", *flags, stdin=text).checked()


NEW_ARITHMETIC = """%t = gpu.thread_id x
    %x = memref.load %in[%t] : memref<4xf16, #gpu.address_space<constant>>
    %flushed = arith.flush_denormals %x : f16
    %other = arith.convertf %flushed : f16 to bf16
    %sum = arith.addf %other, %other to_nearest_even : bf16
    %bits = arith.bitcast %sum : bf16 to i16
    %i = arith.extui %bits nneg : i16 to i32
    %one = arith.constant 1 : i32
    %less, %borrow = arith.subui_extended %i, %one : i32, i1
    %r = arith.select %borrow, %one, %less : i32
    memref.store %r, %data[%t] : memref<4xi32>"""


@each_vendor
def test_the_new_arithmetic_of_23_is_lowered_and_run(target, chip):
    text = kernel(NEW_ARITHMETIC, "%data: memref<4xi32>, %in: memref<4xf16, #gpu.address_space<constant>>")
    whole, one = lower(text, target).checked(), lower(text, target, "--line", "3").checked()
    assert one.endswith(text[text.index("    %x =") :])
    assert not complaints(23, whole, one)
    for each in (text, whole):
        flags = "--target", chip, "--arg", "[0.0, 0.00001, 1.0, 2.0]@4xf16"
        assert "[1, 1, 16383, 16511]" in run(each, *flags).checked()


def test_an_unaligned_barrier_is_not_compiled_as_an_aligned_one():
    text = "llvm.func @k() attributes {nvvm.kernel} {\nnvvm.barrier {aligned = false}\nllvm.return\n}"
    assert "barrier.sync" in mlir_lens("emit", "-", "--to", "ptx", "--target", "sm_90", stdin=text).checked()


def test_the_reductions_of_a_parallel_loop_keep_their_meaning():
    text = """func.func @main() -> i32 {
      %r = affine.parallel (%i) = (2) to (5) reduce ("muli") -> i32 {
        %n = arith.index_cast %i : index to i32
        affine.yield %n : i32
      }
      return %r : i32
    }"""
    assert mlir_lens("run", "-", "--mlir", "21", stdin=text).checked() == "result = 24\n"


@pytest.mark.parametrize("release", [19, 20, 21])
def test_vectors_of_pointers_and_lists_suit_older_releases(release):
    body = """%c0 = arith.constant 0 : index
    %all = vector.constant_mask [4] : vector<4xi1>
    %at = arith.constant dense<[3, 2, 1, 0]> : vector<4xi32>
    %v = vector.gather %data[%c0] [%at], %all, %at : memref<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    %w = vector.shuffle %v, %v [0, 0, 1, 1] : vector<4xi32>, vector<4xi32>
    vector.store %w, %data[%c0] : memref<4xi32>, vector<4xi32>"""  # noqa: E501
    text = lower(kernel(body), "nvvm", "--mlir", release).checked()
    assert not complaints(release, text)
    assert "[3, 3, 2, 2]" in run(text, "--mlir", release, "--block", "1").checked()


def test_a_result_that_the_release_cannot_say_is_refused():
    text = kernel("scf.index_switch %n\ncase 1 {\ngpu.barrier\nscf.yield\n}\ndefault {\nscf.yield\n}", "%n: index")
    refused = lower(text, "spirv", "--mlir", "21")
    assert (refused.status, refused.output) == (1, "")
    assert "the result cannot be written for MLIR 21: MLIR 21 has no 'spirv.Switch'" in refused.errors


def test_spirv_math_is_said_with_older_ops():
    text = kernel("%e = math.exp2 %x : f32\n    memref.store %e, %data[] : memref<f32>", "%x: f32, %data: memref<f32>")
    lowered = lower(text, "spirv", "--mlir", "20").checked()
    assert not complaints(20, lowered)
    assert "8.0" in mlir_lens("run", "-", "--block", "1", "--arg", "3", "--arg", "zeros@1xf32", stdin=lowered).checked()


HOST = """func.func @host(%data: memref<32xi32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1) threads(%t, %h, %i) in (%j = %c32, %k = %c1, %l = %c1) {
    %v = memref.load %data[%t] : memref<32xi32>
    %sum = gpu.subgroup_reduce add %v uniform : (i32) -> i32
    memref.store %sum, %data[%t] : memref<32xi32>
    gpu.terminator
  }
  return
}
"""  # noqa: E501


@each_release
@pytest.mark.parametrize(("name", "at"), [("outline", "gpu.launch"), ("expand", "gpu.subgroup_reduce")])
def test_an_assist_writes_for_the_release(release, name, at):
    offered = transformations_at(Document(HOST, upstream(release)), HOST.index(at), ChipChoice())
    text = apply_edits(HOST, next(each for each in offered if each.name == name).edits())
    assert at + " " not in text
    assert not complaints(release, text)
    assert "[496, 496, " in mlir_lens("run", "-", "--kernel", "host", "--arg", "iota", stdin=text).checked()


@pytest.mark.parametrize("release", ["19", "23", "trunk"])
def test_the_lowerings_of_a_release_agree_with_its_source(release):
    verdicts = mlir_lens("run", "-", "--mlir", release, "--compare", "--arg", "iota", stdin=HOST).checked()
    assert verdicts.count(": same") >= 3


@pytest.mark.parametrize("view", ["nvvm", "llvm", "pipeline"])
def test_a_preview_is_for_the_release_that_the_text_needs(view):
    text = reversal("gpu.barrier memfence []")
    request = Request(view, text.index("gpu.func"), pipeline="--convert-gpu-to-nvvm")
    shown = preview(Document(text, upstream()), request, ChipChoice())
    assert not shown.problem
    assert not shown.why_not_applied
    assert re.search(r"nvvm\.barrier[.\n]", shown.listing.text)


@cache
def as_trunk_prints(name):
    (printed,) = run_each([opt_of(TRUNK)], [samples(TRUNK)[name]])
    return printed.output


@pytest.mark.parametrize("flags", [(), ("--mlir", "trunk")], ids=["unnamed", "named"])
@pytest.mark.parametrize("name", RUNS)
def test_what_trunk_prints_is_lowered_compiled_and_run(name, flags):
    only_trunk = "func.func private @only_trunk() attributes {axis = #gpu.dim<x>}\n"
    text = as_trunk_prints(name).rstrip().removesuffix("}") + only_trunk + "}\n"
    lowered = {target: lower(text, target, *flags).checked() for target in TARGETS}
    assert not complaints(TRUNK, *lowered.values())
    for source, to in ((text, "ptx"), (lowered["nvvm"], "ptx"), (lowered["rocdl"], "amdgcn")):
        assert re.search(r"\.entry|s_endpgm", mlir_lens("emit", "-", "--to", to, *flags, stdin=source).checked())
    arguments, settings = RUNS[name]
    given = [f"--arg={each}" for each in arguments]
    given += ["--kernel", settings["name"]] if "name" in settings else []
    given += ["--grid", ",".join(re.findall(r"\d+", str(settings["grid"])))] if "grid" in settings else []
    verdicts = mlir_lens("run", "-", "--compare", *given, *flags, stdin=text).checked()
    assert verdicts.count(": same") >= 3


@pytest.mark.parametrize(
    "name", ["arith.%simumnumf %%a, %%b : f32", "llvm.intr.%simumnum(%%a, %%b) : (f32, f32) -> f32"]
)
def test_the_extremes_of_trunk_skip_nans_and_order_zeros(name):
    text = f"""func.func @main(%a: f32, %b: f32) -> (f32, f32) {{
      %most = {name % "max"}
      %least = {name % "min"}
      return %most, %least : f32, f32
    }}"""
    wanted = {("nan", "2"): ["2.0", "2.0"], ("2", "nan"): ["2.0", "2.0"], ("-0.0", "0.0"): ["0.0", "-0.0"]}
    for pair, extremes in wanted.items():
        got = mlir_lens("run", "-", *(f"--arg={each}" for each in pair), stdin=text).checked()
        assert re.findall(r"= (\S+)", got) == extremes


def test_the_high_halves_of_trunk_are_run():
    text = """func.func @main(%a: i8, %b: i8) -> (i8, i8) {
      %signed = llvm.intr.smulh(%a, %b) : (i8, i8) -> i8
      %unsigned = llvm.intr.umulh(%a, %b) : (i8, i8) -> i8
      return %signed, %unsigned : i8, i8
    }"""
    got = mlir_lens("run", "-", "--arg=-128", "--arg=6", stdin=text).checked()
    assert re.findall(r"= (\S+)", got) == ["-3", "3"]


def test_the_llvm_ops_of_trunk_are_compiled():
    text = """llvm.mlir.global internal thread_local(localexec) @own(0 : i32) : i32
    llvm.func @k(%p: !llvm.ptr<1>, %size: i32, %flags: i32, %stride: i16, %mask: vector<2xi1>) attributes {rocdl.kernel} {
      %v = llvm.load %p noundef : !llvm.ptr<1> -> vector<2xi32>
      llvm.intr.masked.store(%v, %p, %mask) : vector<2xi32>, vector<2xi1> into !llvm.ptr<1>
      %r = rocdl.make.buffer.rsrc %p, %stride, %size, %flags : <1>, i32 to <8>
      llvm.return
    }"""  # noqa: E501
    assert not complaints(TRUNK, text)
    code = mlir_lens("emit", "-", "--to", "llvm", "--target", "gfx942", stdin=text).checked()
    assert all(each in code for each in ("thread_local", "llvm.masked.store", "make.buffer.rsrc"))


@pytest.mark.parametrize("release", [19, 20, 21])
@pytest.mark.parametrize("chip", ["gfx942", "gfx1200"])
def test_a_barrier_for_local_memory_suits_older_releases(release, chip):
    text = lower(reversal("amdgpu.lds_barrier"), "rocdl", "--mlir", release, "--target", chip).checked()
    assert not complaints(release, text)
    assert "s_barrier" in mlir_lens("emit", "-", "--to", "amdgcn", "--target", chip, stdin=text).checked()


@pytest.mark.parametrize("flags", [(), ("--mlir", "19")])
def test_an_assumption_without_a_result_is_kept(flags):
    text = reversal("memref.assume_alignment %data, 16 : memref<4xi32>\ngpu.barrier")
    kept = our_opt("--canonicalize", "--mlir", "19", stdin=text).checked()
    converted = our_opt("--convert-gpu-to-nvvm", "--mlir", "19", stdin=text).checked()
    assert "memref.assume_alignment" in kept
    assert "llvm.intr.assume" in converted
    assert not complaints(19, kept, converted)
    for each in (text, *(lower(text, target, *flags).checked() for target in TARGETS)):
        assert "[3, 2, 1, 0]" in run(each, *flags).checked()


def test_a_fill_that_converts_is_no_error_with_no_release_named():
    text = "func.func @f(%i: i32, %m: memref<8xf32>) {\nlinalg.fill ins(%i : i32) outs(%m : memref<8xf32>)\nreturn\n}"
    assert "error" not in mlir_lens("check", "-", stdin=text).output
    assert "expected fill value type" in mlir_lens("check", "-", "--mlir", "22", stdin=text).output


def ptx_of(arguments, op, *flags):
    text = f"llvm.func @f({arguments}) {{\n%r = {op}\nllvm.store volatile %r, %out : {op.split()[-1]}, !llvm.ptr\n"
    return mlir_lens("emit", "-", "--to", "ptx", "--target", "sm_90", *flags, stdin=text + "llvm.return\n}").checked()


def test_an_op_for_shared_memory_keeps_the_operands_that_it_names_differently():
    op = "nvvm.mbarrier.test.wait.shared %p, %state : !llvm.ptr<3>, i64 -> i1"
    assert "mbarrier.test_wait.shared" in ptx_of("%out: !llvm.ptr, %p: !llvm.ptr<3>, %state: i64", op, "--mlir", "21")


@pytest.mark.parametrize(
    ("op", "instruction"),
    [
        ("nvvm.addf %x, %y : f32", r"add(\.rn)?\.f32"),
        ("nvvm.subf %x, %y {rnd = #nvvm.fp_rnd_mode<rp>, ftz = true} : f32", r"sub\.rp\.ftz\.f32"),
        ("nvvm.fma %x, %y, %x {rnd = #nvvm.fp_rnd_mode<rz>} : f32", r"fma\.rz\.f32"),
        ("llvm.intr.experimental.constrained.fmul %x, %y tonearest ignore : f32", r"mul(\.rn)?\.f32"),
    ],
)
def test_the_rounded_arithmetic_of_23_is_compiled(op, instruction):
    assert re.search(instruction, ptx_of("%out: !llvm.ptr, %x: f32, %y: f32", op), re.DOTALL)


def test_a_launch_for_trunk_waits_for_its_dependencies_first():
    text = HOST.replace("gpu.launch ", "%token = gpu.wait async\n  gpu.launch [%token] ")
    chunk = Chunk(text, upstream(23))
    assert not migrate_all(chunk.program.walk(), TRUNK)
    printed = programs.printed(chunk.program, chunk, is_generic=False, has_aliases=True)
    assert re.search(r"gpu\.wait \[%\w+\]\s+gpu\.launch blocks", printed)
    assert not complaints(TRUNK, printed)


def test_a_module_that_is_written_out_is_lowered_for_emit():
    text = "module {\nfunc.func @twice(%a: i32) -> i32 {\n%b = arith.addi %a, %a : i32\nreturn %b : i32\n}\n}"
    assert "define i32 @twice" in mlir_lens("emit", "-", "--to", "llvm", stdin=text).checked()


def test_a_capability_that_22_lacks_is_written_to_the_binary(tmp_path):
    text = """spirv.module Logical GLSL450
        requires #spirv.vce<v1.3, [Shader, LongCompositesINTEL], [SPV_INTEL_long_composites]> {
      spirv.func @k() "None" { spirv.Return }
      spirv.EntryPoint "GLCompute" @k
      spirv.ExecutionMode @k "LocalSize", 1, 1, 1
    }"""
    mlir_lens("emit", "-", "--to", "spv", "-o", tmp_path / "k.spv", stdin=text).checked()
    assert struct.pack("<HHI", 17, 2, 6089) in (tmp_path / "k.spv").read_bytes()
