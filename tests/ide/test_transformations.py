"""The GPU transformations as code actions. What they do to the IR is tested with each pass."""

import re
import textwrap

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.assists import transformations_at
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.targets import chip_named
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened, without_cursor
from tests.support import mlir_lens, mlir_opt

NO_CHIP = ChipChoice()
SIZES = (
    "blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)"
)
MATMUL = """\
!matrix = memref<64x64xf32>

// C = A * B
func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%row) = (%c0) to (%c64) step (%c1) {  // a block a row
    scf.parallel (%column) = (%c0) to (%c64) step (%c1) {
      // the dot product
      %dot = scf.for %k = %c0 to %c64 step %c1 iter_args(%sum = %zero) -> f32 {
        %x = memref.load %a[%row, %k] : !matrix
        %y = memref.load %b[%k, %column] : !matrix
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        scf.yield %next : f32
      }
      memref.store %dot, %c[%row, %column] : !matrix  // done
    }
  }
  return
}
"""


def offers(text, chips=NO_CHIP):
    document, span = opened(text)
    return {each.name: each for each in transformations_at(document, span.start, chips)}


def applied(name, text, chips=NO_CHIP, *, is_valid=True):
    offer = offers(text, chips)[name]
    assert offer.obstacle(most_text=10_000) is None
    result = apply_edits(offer.site.document.text, offer.edits())
    if is_valid:
        mlir_opt("--split-input-file", stdin=result).checked()
    assert sorted(re.findall("//.*", result)) == sorted(re.findall("//.*", without_cursor(text)))
    return result


def reason(name, text):
    offer = offers(text)[name]
    with pytest.raises(CannotRewrite) as refusal:
        offer.edits()
    assert offer.obstacle(most_text=10_000) == str(refusal.value)
    return str(refusal.value)


def at(needle, text):
    return text.replace(needle, f"{needle[0]}$0{needle[1:]}", 1)


def indented(body, levels):
    return textwrap.indent(textwrap.dedent(body).strip("\n"), "  " * levels)


def host(body, arguments="%n: index, %m: memref<?x?xf32>, %x: f32"):
    return f"func.func @f({arguments}) {{\n{indented(body, 1)}\n  return\n}}\n"


def kernel(body, arguments="%m: memref<8xf32>, %x: f32, %i: index", attributes=""):
    header = f"gpu.func @k({arguments}) kernel {attributes}{{"
    return f"gpu.module @kernels {{\n  {header}\n{indented(body, 2)}\n    gpu.return\n  }}\n}}\n"


def test_a_parallel_matmul_becomes_ptx_by_code_actions_alone(tmp_path):
    launched = applied("map", at("scf.parallel (%column", MATMUL))
    assert re.search(r"gpu.launch blocks\(%row, .* threads\(%column, .*\{  // a block a row\n", launched)
    outlined = applied("outline", at("gpu.launch", launched))
    assert "gpu.func @matmul_kernel(%a: !matrix, %b: !matrix, %c: !matrix) kernel" in outlined
    assert "      %column = gpu.thread_id x\n" in outlined
    assert "      // the dot product\n      %dot = scf.for" in outlined

    document, span = opened(at("gpu.module", outlined))
    (lowering,) = [each for each in lowerings_at(document, span, NO_CHIP) if each.kind.endswith("module.nvvm")]
    lowered = apply_edits(outlined, lowering.edits())
    assert "nvvm.read.ptx.sreg.tid.x" in lowered
    mlir_opt(stdin=lowered).checked()

    (tmp_path / "matmul.mlir").write_text(lowered)
    ptx = mlir_lens("emit", tmp_path / "matmul.mlir", "--to", "ptx").checked()
    assert all(piece in ptx for piece in (".entry matmul_kernel", "%ctaid.x", "%tid.x", "st.global"))


def test_outlining_takes_the_comments_of_the_body_along_and_leaves_the_rest():
    before = f"""
        module attributes {{my.flag}} {{
          func.func @f(%n: index) {{
            // go
            gpu.$0launch {SIZES} {{  // head
              // first
              my.op %tx, %n  // unknown
              gpu.terminator  // last
            }}
            return
          }}
          // tail
        }}
        """
    after = """
        module attributes {gpu.container_module, my.flag} {
          func.func @f(%n: index) {
            // go
            gpu.launch_func @f_kernel::@f_kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
            return
          }
          gpu.module @f_kernel {
            gpu.func @f_kernel(%n: index) kernel {  // head
              %tx = gpu.thread_id x
              // first
              my.op %tx, %n  // unknown
              gpu.return  // last
            }
          }
          // tail
        }
        """
    assert applied("outline", before, is_valid=False) == without_cursor(after)


LAUNCH = f"gpu.$0launch {SIZES} {{\n  func.call @g() : () -> ()  // call\n  gpu.terminator\n}}"
CALLEE = "// callee\nfunc.func @g() {\n  return  // nothing\n}\n"


@pytest.mark.parametrize(
    "around",
    ["module {\n%s}", "module @m{\n%s}", "module attributes {} {\n%s}", '"builtin.module"() ({\n%s}) : () -> ()'],
)
def test_outlining_marks_the_module_and_copies_callees(around):
    result = applied("outline", around % (host(LAUNCH) + CALLEE))
    assert (result.count("gpu.container_module"), result.count("func.func @g")) == (1, 2)


def test_outlining_writes_a_missing_module_around_its_own_chunk():
    launcher = host(LAUNCH, "%n: index, %x: !late")
    text = f"{CALLEE}// -----\n// RUN: tool --split-input-file\n{CALLEE}!late = f32\n{launcher}"
    result = applied("outline", text.replace("\n", "\r\n"))
    assert "\n" not in result.replace("\r\n", "")
    opening = "// RUN: tool --split-input-file\n!late = f32\nmodule attributes {gpu.container_module} {\n  // callee\n"
    assert result.replace("\r\n", "\n").startswith(f"{CALLEE}// -----\n{opening}")


def test_outlining_joins_the_module_that_the_launch_names():
    launch = LAUNCH.replace(" {\n", " module(@kernels) {\n")
    result = applied("outline", kernel("// old") + host(launch) + CALLEE)
    assert result.count("gpu.module") == 1
    assert "@kernels::@f_kernel" in result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (host(LAUNCH), "it has an error: 'func.call' op 'g' does not reference a valid function"),
        (host(LAUNCH.replace("@g", "@f").replace("() : ()", "(%n) : (index)"), "%n: index"), "holds the launch itself"),
        (host(LAUNCH) + "func.func @g() {\n  my.op\n  return\n}", "'my.op' would have to be copied"),
        (host(f"%v = my.make\ngpu.$0launch {SIZES} {{\n  my.use %v\n  gpu.terminator\n}}"), "type of %v is not known"),
    ],
)
def test_outlining_says_why_it_cannot_work(text, expected):
    assert expected in reason("outline", text)


def affine_nest(statement, inner_end="8"):
    return host(
        f"affine.$0for %i = 0 to %n {{  // rows\n  affine.for %j = 0 to {inner_end} {{\n    {statement}\n  }}\n}}"
    )


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (affine_nest("affine.store %x, %m[%i, %j + 1] : memref<?x?xf32>"), r"blocks\(%i, %by.* threads\(%j, "),
        (affine_nest("affine.store %x, %m[%j, %i] : memref<?x?xf32>", "%n"), r"blocks\(%i, %j, .* threads\(%tx, "),
        (affine_nest("memref.store %x, %m[%i, %n] : memref<?x?xf32>"), r"blocks\(%i, %by.* // rows\n *affine.for %j"),
    ],
)
def test_only_the_parallel_affine_loops_are_mapped(text, ids):
    assert re.search(ids, applied("map", text))


def parallel_nest(beside, inner_end="%n"):
    inner = f"scf.parallel (%j) = (%n) to ({inner_end}) step (%n) {{\n  }}"
    return host(f"scf.$0parallel (%i) = (%n) to (%n) step (%n) {{\n  {inner}\n  {beside}\n}}")


SHIFT = "%v = affine.load %m[%i + 1, %j] : memref<?x?xf32>\n    affine.store %v, %m[%i, %j] : memref<?x?xf32>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (affine_nest(SHIFT), "iterations of %i may use the same element of %m"),
        (affine_nest('"my.op"() : () -> ()'), "it is not known whether 'my.op' may run in parallel"),
        (affine_nest("gpu.wait"), "only the host can run"),
        (parallel_nest("", "%i"), "the end of %j is computed inside the loops"),
        (parallel_nest("memref.store %x, %m[%i, %i] : memref<?x?xf32>"), "every thread would run it"),
    ],
)
def test_mapping_says_why_it_cannot_work(text, expected):
    assert expected in reason("map", text)


def test_loops_in_a_kernel_are_not_mapped():
    assert offers(kernel("affine.$0for %j = 0 to 8 {\n}")).keys() == {"tile", "unroll"}


def test_an_argument_is_written_back_only_if_the_kernel_writes_it():
    read = applied("promote", kernel("%v = memref.load %$0m[%i] : memref<8xf32>  // read"))
    assert "%v = memref.load %m_shared[%i]" in read
    assert read.count("gpu.barrier") == 1
    one_block = "attributes {known_grid_size = array<i32: 1, 1, 1>} "
    written = applied("promote", at("%m", kernel("memref.store %x, %m[%i] : memref<8xf32>", attributes=one_block)))
    assert written.count("gpu.barrier") == 2
    assert "memref.store %element, %m[" in written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (kernel("", "%m: memref<?xf32>"), "needs a memref of static shape"),
        (kernel("%b = gpu.block_id x\nmemref.store %x, %m[%b] : memref<8xf32>"), "overwrite each other's results"),
        (kernel("my.use %m : memref<8xf32>"), "its syntax is not known"),
        (kernel("").replace(" kernel ", " "), "@k is not a kernel"),
    ],
)
def test_promotion_says_why_it_cannot_work(text, expected):
    assert expected in reason("promote", at("%m", text))


def test_only_a_memref_argument_can_be_promoted():
    assert offers(at("%x", kernel(""))) == {}


SUM = "%sum = gpu.$0subgroup_reduce add %x : (f32) -> f32  // all lanes"


def test_a_subgroup_reduction_has_a_shuffle_for_each_bit_of_the_lane():
    assert applied("expand", kernel(SUM)).count("gpu.shuffle xor") == 5
    full = kernel(SUM, attributes="attributes {known_block_size = array<i32: 128, 1, 1>} ")
    wide = applied("expand", full, ChipChoice(fallback=chip_named("gfx942")))
    assert wide.count("gpu.shuffle xor") == 6
    assert "%sum = arith.addf %sum_of32, %sum_other32 : f32" in wide
    strided = applied("expand", kernel(SUM.replace("%x", "%x cluster(size = 2, stride = 4)")))
    assert re.findall(r"gpu.shuffle xor %x, (\S+),", strided) == ["%sum_c4"]


def test_a_block_reduction_gets_workgroup_memory():
    result = applied("expand", kernel("%sum = gpu.$0all_reduce add %x {} : (f32) -> f32  // all threads"))
    assert "workgroup(%partials" in result
    assert "%sum = memref.load %partials" in result
    assert "all_reduce" not in result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (kernel(f"scf.if %c {{\n  {SUM}\n}}", "%x: f32, %c: i1"), "mark it 'uniform'"),
        (kernel(SUM.replace("%x", "%x cluster(size = 64)")), "cluster size 64 exceeds the target's subgroup size 32"),
        (host("%sum = gpu.$0all_reduce add %x {} : (f32) -> f32"), "must be in a 'gpu.func'"),
    ],
)
def test_expansion_says_why_it_cannot_work(text, expected):
    assert expected in reason("expand", text)


def test_a_run_of_gpu_ops_becomes_async_up_to_the_hosts_next_effect():
    before = """
        %device = gpu.alloc () : memref<8xf32>  // room
        %twice = arith.addf %x, %x : f32
        gpu.$0memset %device, %twice : memref<8xf32>, f32
        "my.effect"() : () -> ()
        gpu.dealloc %device : memref<8xf32>"""
    after = """
        %stream = gpu.wait async
        %device, %device_allocated = gpu.alloc async [%stream] () : memref<8xf32>  // room
        %twice = arith.addf %x, %x : f32
        %filled = gpu.memset async [%device_allocated] %device, %twice : memref<8xf32>, f32
        gpu.wait [%filled]
        "my.effect"() : () -> ()
        gpu.dealloc %device : memref<8xf32>"""
    assert applied("async", host(before)) == host(after)


def test_a_launch_must_be_outlined_before_it_is_made_async():
    assert reason("async", host(LAUNCH) + CALLEE) == "a 'gpu.launch' must be outlined first"


@pytest.mark.parametrize("text", [MATMUL, host(LAUNCH) + CALLEE, kernel(SUM), affine_nest(SHIFT)])
def test_half_typed_text_gives_an_edit_or_a_reason(text):
    text = without_cursor(text)
    for end in range(1, len(text), 23):
        for needle in ("scf.parallel", "affine.for", "gpu.launch", "%m", "gpu.subgroup"):
            for offer in offers(at(needle, text[:end])).values() if needle in text[:end] else ():
                assert "a fault in" not in (offer.obstacle(most_text=10_000) or "")


def test_loops_whose_iterations_race_are_not_mapped():
    racy = MATMUL.replace("%c[%row, %column]", "%c[%row, %c0]")
    assert "the threads would race: thread 0 writes %c[0, 0]" in reason("map", at("scf.parallel", racy))


def test_an_argument_is_not_promoted_where_its_barrier_orders_only_global_memory():
    text = """
        gpu.module @m {
          gpu.func @k(%$0data: memref<64xindex>) kernel
              attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
            %t = gpu.thread_id x
            %c32 = arith.constant 32 : index
            %other = arith.xori %t, %c32 : index
            memref.store %t, %data[%t] : memref<64xindex>
            gpu.barrier memfence [#gpu.address_space<global>]
            %x = memref.load %data[%other] : memref<64xindex>
            gpu.return
          }
        }
        """
    assert "the threads would race" in reason("promote", text)
