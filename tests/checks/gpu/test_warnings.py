import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from tests.checks.gpu.marked import CASES, codes, kernel, problems, repaired, wanted_in
from tests.support import REPOSITORY, mlir_opt


@pytest.mark.parametrize("name", CASES)
def test_just_the_marked_lines_are_warned_about(name):
    document, found = problems(text := CASES[name])
    line_of, lines = document.buffer.line_of, text.split("\n")
    assert [(line_of(each.span.start), each.code or each.message) for each in found] == wanted_in(text)
    assert all(each.notes for each in found)
    noted = {line_of(note.span.start) for each in found for note in each.notes}
    assert noted >= {at for at, line in enumerate(lines) if line.endswith("// ^")}


def test_mlir_opt_accepts_every_case():
    mlir_opt("--split-input-file", "--allow-unregistered-dialect", stdin="// -----\n".join(CASES.values())).checked()


def shuffle(offset, width, mode="xor", **options):
    constants = f"%offset = arith.constant {offset} : i32", f"%width = arith.constant {width} : i32"
    return kernel(*constants, f"%y, %ok = gpu.shuffle {mode} %x, %offset, %width : f32", **options)


@pytest.mark.parametrize(
    ("offset", "width", "wrong_on"),
    [
        (1, 32, ""),
        (31, 32, ""),
        (0, 0, "none sm_90 gfx942 gfx1100"),
        (1, 64, "sm_90 gfx1100"),
        (1, 128, "none sm_90 gfx942 gfx1100"),
        (1, 24, "gfx942 gfx1100"),
        (1, 48, "none sm_90 gfx942 gfx1100"),
        (16, 16, "none sm_90 gfx942 gfx1100"),
        (-1, 32, "none sm_90 gfx942 gfx1100"),
    ],
)
@pytest.mark.parametrize("target", [None, "sm_90", "gfx942", "gfx1100"])
def test_shuffle_width(offset, width, wrong_on, target):
    assert codes(shuffle(offset, width), target) == ["shuffle-width"] * ((target or "none") in wrong_on)


@pytest.mark.parametrize(
    ("op", "fits", "too_far"),
    [
        ("gpu.shuffle xor %x, %c, %n : f32", 31, 32),
        ("nvvm.shfl.sync bfly %n, %x, %c, %n : f32 -> f32", 31, 32),
        ("gpu.rotate %x, 1, {} : f32", 32, 64),
    ],
)
def test_other_exchanges_stay_in_the_subgroup(op, fits, too_far):
    def text(number):
        return kernel(f"%c = arith.constant {number} : i32", op.format(number))

    assert (codes(text(fits), "sm_80"), codes(text(too_far), "sm_80")) == ([], ["shuffle-width"])


def test_a_width_is_narrowed_only_where_nothing_else_uses_it():
    assert repaired(shuffle(1, 64), "sm_80") == {"Change the width to 32": shuffle(1, 32)}
    assert repaired(shuffle(1, 64).replace("gpu.return", "arith.addi %width, %n : i32\ngpu.return"), "sm_80") == {}


@pytest.mark.parametrize(
    ("op", "targets", "is_narrow"),
    [
        ("gpu.ballot %p : i32", '#rocdl.target<chip = "gfx942">', True),
        ("gpu.ballot %p : i64", '#rocdl.target<chip = "gfx942">', False),
        ("gpu.ballot %p : i32", '#rocdl.target<chip = "gfx1100">', False),
        ("gpu.ballot %p : i32", '#rocdl.target<chip = "gfx1100", features = "+wavefrontsize64">', True),
        ("gpu.ballot %p : i32", '#nvvm.target<chip = "sm_80">, #rocdl.target<chip = "gfx90a">', True),
        ("gpu.ballot %p : i32", "", False),
        ("gpu.ballot %p : i16", "", True),
        ("rocdl.ballot %p : i32", "", True),
    ],
)
def test_ballot_width(op, targets, is_narrow):
    assert codes(kernel(f"%votes = {op}", arguments="%p: i1", targets=targets)) == ["ballot-width"] * is_narrow


def test_an_unused_ballot_is_widened():
    narrow = kernel("%i32 = rocdl.ballot %p : i32", arguments="%p: i1")
    assert repaired(narrow) == {"Change the result type to i64": narrow.replace(": i32", ": i64")}


MATRIX = (
    "%i = gpu.block_id x %m = gpu.subgroup_mma_load_matrix %b[%i] {leadDimension = 16 : index}"
    ' : memref<?xi8> -> !gpu.mma_matrix<16x16xsi8, "AOp">'
)
MFMA = (
    "%r = amdgpu.mfma 16x16x32 %v * %v + %acc blgp = none : vector<8xf8E4M3FNUZ>, vector<8xf8E4M3FNUZ>, vector<4xf32>"
)


@pytest.mark.parametrize(
    ("op", "able", "unable"),
    [
        ("%r = nvvm.redux.sync add %n, %n : i32 -> i32", "sm_80", "sm_75"),
        ("%r = nvvm.redux.sync fmin %x, %n : f32 -> f32", "sm_100a", "sm_90"),
        ("nvvm.wgmma.fence.aligned", "sm_90a", "sm_90"),
        ("nvvm.barrier0", "sm_70", "gfx942"),
        ("rocdl.barrier", "gfx942", "sm_90"),
        ("rocdl.s.wait.dscnt 0", "gfx1200", "gfx1100"),
        ("%c = gpu.cluster_id x", "sm_90", "sm_89"),
        ("%r = gpu.subgroup_reduce add %x cluster(size = 64) : (f32) -> f32", "gfx942", "gfx1100"),
        (MATRIX, "sm_75", "sm_70"),
        (MFMA, "gfx942", "gfx950"),
        (MFMA, "gfx942", "gfx1100"),
    ],
)
def test_unsupported_on_target(op, able, unable):
    text = kernel(op, arguments="%x: f32, %b: memref<?xi8>, %n: i32, %v: vector<8xf8E4M3FNUZ>, %acc: vector<4xf32>")
    assert [codes(text, target) for target in (None, able, unable)] == [[], [], ["unsupported-on-target"]]


def test_a_chip_that_mlir_opt_rejects_gives_only_the_error():
    text = kernel("%r = nvvm.redux.sync add %n, %n : i32 -> i32", targets='#nvvm.target<chip = "sm_70">')
    (problem,) = Document(text, dialects.upstream(22)).diagnostics()
    assert problem.severity == "error"
    assert "is not supported on sm_70" in problem.message


def test_nothing_is_assumed_about_another_vendors_chip():
    assert codes(shuffle(1, 128, targets="#xevm.target")) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_ignored_flag_is_put_to_use(newline):
    text = shuffle(1, 32, "up").replace(
        "gpu.return", '%y_raw = arith.negf %y : f32\n    gpu.printf "%f", %y_raw : f32\n    gpu.return'
    )
    zero, own = (each.replace(newline, "\n") for each in repaired(text.replace("\n", newline)).values())
    assert "    %y = arith.select %ok, %y__raw, %y__zero : f32\n" in zero
    assert (
        "    %y__raw, %ok = gpu.shuffle up %x, %offset, %width : f32\n    %y = arith.select %ok, %y__raw, %x : f32\n"
        in own
    )
    assert codes(zero) == codes(own) == []
    mlir_opt("--split-input-file", stdin=f"{zero}// -----\n{own}").checked()


ELECTION = """
    spirv.module Logical GLSL450 requires {} {{
      spirv.func @main() "None" {{
        %first = spirv.GroupNonUniformElect <Subgroup> : i1
        spirv.Return
      }}
    }}
"""


@pytest.mark.parametrize("is_aliased", [False, True])
def test_what_is_missing_is_declared(is_aliased):
    old = "#spirv.vce<v1.0, [Shader], []>"
    fixes = repaired(f"#needs = {old}" + ELECTION.format("#needs") if is_aliased else ELECTION.format(old))
    mended = fixes["Declare SPIR-V v1.3, GroupNonUniform"]
    assert "requires #spirv.vce<v1.3, [Shader, GroupNonUniform], []> {" in mended
    assert codes(mended) == []


def test_every_code_is_documented():
    sources = (REPOSITORY / "server/mlir_lens/checks/gpu").rglob("*.py")
    used = {
        code for path in sources for code in re.findall(r'^[A-Z][A-Z_]+ = "([a-z-]+)"$', path.read_text(), re.MULTILINE)
    }
    assert used == set(re.findall(r"^## ([a-z-]+)$", (REPOSITORY / "docs/warnings.md").read_text(), re.MULTILINE))


def test_a_conversion_is_changed_to_suit_its_value():
    text = kernel('gpu.printf "%d%% of \\"%08x\\"\\n", %n, %size : i32, i64', arguments="%n: i32, %size: i64")
    assert repaired(text) == {"Change to '%08llx'": text.replace("%08x", "%08llx")}


@pytest.mark.parametrize(("count", "target"), [(32, "sm_80"), (33, "sm_80"), (33, "gfx942"), (33, None)])
def test_only_nvidia_limits_the_values_of_a_printf(count, target):
    text = kernel(f'gpu.printf "{"%d" * count}", {", ".join(["%n"] * count)} : {", ".join(["i32"] * count)}')
    assert codes(text, target) == ["printf-format"] * ((count, target) == (33, "sm_80"))
