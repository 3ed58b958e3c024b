"""The next trunk's syntax is unknown, so these tests invent some."""

import lzma

import pytest

from mlir_lens import dialects, releases
from mlir_lens.document import Document
from mlir_lens.ide import navigation
from mlir_lens.ide.hover import hover
from tests.releases.test_unnamed import found, function
from tests.support import mlir_lens, shared

HEADER = "// -----// IR Dump After Invent (invent) //----- //\n"
INVENTED = [
    "%x = arith.addf %f, %f saturating<both> : f32",
    "%x = arith.blendf [%f | %f] by 0.5 : f32 -> f32",
    '%x = "arith.blendf"(%f, %f) <{weight = 0.5}> : (f32, f32) -> f32',
    "%x = gpu.shuffle butterfly %f across(%i) : f32",
    "%x = arith.constant #arith.golden_ratio : f32",
    "%x = builtin.unrealized_conversion_cast %i : i32 to !gpu.lane_mask<32>",
    "%x = scf.if likely %i -> f32 {\n    scf.yield %f : f32\n  } otherwise {\n    scf.yield %f : f32\n  }",
]
ONLY_IN_A_DUMP = [
    "%x = arith.addi %f, %f : f32",
    "%x = arith.addf %f, %i : f32",
    "%x = builtin.unrealized_conversion_cast %f : f32 to vector<2x?xf3E1M1>",
]


@pytest.mark.parametrize("release", [[], ["--mlir", "19"], ["--mlir", "22"], ["--mlir", "trunk"]], ids=" ".join)
@pytest.mark.parametrize("line", INVENTED + ONLY_IN_A_DUMP)
def test_a_dump_gets_one_hint_for_each_kind_of_op_and_no_error(line, release):
    dump = HEADER + function(line, line.replace("%x", "%y", 1))
    assert found(dump + "\n" + dump, *release) == [(3, "hint", "unknown-syntax")]


@pytest.mark.parametrize("line", INVENTED + ONLY_IN_A_DUMP)
def test_the_dump_after_a_failed_pass_is_checked(line):
    assert (3, "error", None) in found(HEADER.replace("Invent", "Invent Failed", 1) + function(line))


@pytest.mark.parametrize("line", INVENTED)
def test_hover_and_navigation_work_through_it(line):
    text = HEADER + function(line, "%y = math.sqrt %x : f32")
    document, use = Document(text, dialects.upstream()), text.rindex("%x") + 1
    assert "f32" in hover(document, use).markdown
    assert navigation.definition(document, use).start == text.index("%x")


def test_a_dump_keeps_its_gpu_warnings():
    body = "%t = gpu.thread_id x\n%c = arith.constant 5 : index\n%few = arith.cmpi ult, %t, %c : index\n"
    kernel = f"gpu.func @k() kernel {{\n{body}scf.if %few {{\ngpu.barrier\n}}\ngpu.return\n}}"
    assert [each[1:] for each in found(f"{HEADER}gpu.module @m {{\n{kernel}\n}}\n")] == [
        ("warning", "divergent-barrier")
    ]


@pytest.mark.parametrize("line", INVENTED)
def test_under_trunk_it_is_a_hint(line):
    assert found(function(line), "--mlir", "trunk") == [(2, "hint", "unknown-syntax")]


@pytest.mark.parametrize("line", INVENTED[:3])
def test_under_trunk_the_result_keeps_the_type_that_the_text_states(line):
    text = function(line, "%y = arith.addi %x, %x : i32")
    assert (3, "error", None) in found(text, "--mlir", "trunk")


def test_under_trunk_a_type_that_may_not_be_the_results_is_not_taken_for_it():
    text = function("%x = arith.cmpf roughly, %f, %f : f32", "%y = arith.andi %x, %x : i1")
    assert found(text, "--mlir", "trunk") == [(2, "hint", "unknown-syntax")]


def test_under_trunk_a_guess_at_a_typo_fits_the_operands_and_is_never_certain():
    def advice(line):
        (hint,) = Document(function(line), dialects.upstream(releases.TRUNK)).diagnostics()
        assert not any(fix.is_certain for fix in hint.fixes)
        return hint.message.partition("; ")[2]

    assert advice("%x = math.sqtr %f : f32") == "did you mean 'math.sqrt'?"
    assert advice("%x = math.sqtr %i : i32") == ""


@pytest.mark.parametrize("name", ["opt20-nvvm-after", "opt23-nvvm-before-after", "triton-softmax-gfx942"])
def test_a_real_log_has_no_error(name):
    mlir_lens("check", "-", stdin=lzma.decompress(shared(f"logs/{name}.mlir.xz").read_bytes()).decode()).checked()


def test_under_trunk_an_alias_that_cannot_be_read_is_a_hint():
    assert found("#map = affine_map<(d0) -> (d0 rotl 2)>\n", "--mlir", "trunk") == [(1, "hint", "unknown-syntax")]
