import pytest

from mlir_lens.document.reporting import diagnostics_of
from mlir_lens.document.splitting import chunk_spans
from mlir_lens.ide.fixes import fixed
from tests.checks.reading import in_function, lines, read, shown
from tests.support import SAMPLES, mlir_opt

BAD = "%y = arith.addi %x, %x : f32"
FUNCTION = in_function()
HEADER = "// -----// IR Dump After CSE (cse) //----- //\n"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{FUNCTION}// -----\n{FUNCTION}", 2),
        (f"{FUNCTION}// ----- \r\n{FUNCTION}// -----", 3),
        (f"{FUNCTION}// ---------- step 2\n{FUNCTION}", 1),
        (f"{FUNCTION}// ----- step 2\n{FUNCTION}", 1),
        ('func.func private @f() attributes {a = "// -----"}\n', 1),
        (f"module {{\n{FUNCTION}// -----\n}}\n", 1),
        (f"func.func @unclosed() {{\n// -----\n{FUNCTION}", 2),
        (f"// RUN: mlir-opt %s\n{FUNCTION}// -----\n{FUNCTION}", 1),
        (f"// RUN: mlir-opt %s \\\n// RUN:   --split-input-file\n{FUNCTION}// -----\n{FUNCTION}", 2),
        (f"// RUN: mlir-opt %s\n{HEADER}{FUNCTION}{HEADER}{FUNCTION}", 3),
    ],
)
def test_where_a_text_splits(text, count):
    spans = chunk_spans(text)
    assert len(spans) == count
    assert "".join(text[start:end] for start, end in spans) == text


PROGRAM = """
#shift = affine_map<(d0) -> (d0 + 1)>
module attributes {gpu.container_module} {
  memref.global @table : memref<4xf32>
  gpu.module @kernels {
    gpu.func @idle() kernel {
      gpu.return
    }
  }
  func.func private @helper(index)
  func.func @main(%n: index) {
    %m = affine.apply #shift(%n)
    %t = memref.get_global @table : memref<4xf32>
    call @helper(%m) : (index) -> ()
    gpu.launch_func @kernels::@idle blocks in (%n, %n, %n) threads in (%n, %n, %n) args()
    "acme.keep"(%t) : (memref<4xf32>) -> ()
    return
  }
}
""".replace(" args()", "")


@pytest.mark.parametrize("flags", [[], ["--mlir-print-debuginfo"], ["--mlir-print-op-generic"], ["--mlir-timing"]])
def test_a_real_log_has_no_errors(flags):
    pipeline = "--pass-pipeline=builtin.module(func.func(cse),gpu.module(gpu.func(cse),cse),print-op-stats,cse)"
    run = mlir_opt(pipeline, "--mlir-print-ir-after-all", "--mlir-disable-threading", *flags, stdin=PROGRAM)
    assert run.errors.count("IR Dump") >= 5
    assert shown(run.errors + run.checked()) == []


def test_messages_in_a_log_are_passed_over_and_its_dumps_are_checked():
    message = "in.mlir:1:1: remark: looked at\nfunc.func @f(%x: f32) {\n^\n"
    log = f"$ mlir-opt in.mlir\n{HEADER}{FUNCTION}\n{message}{HEADER}{in_function(BAD)}Segmentation fault\n"
    document = read(log)
    assert [document.buffer.line_text(document.buffer.line_of(each.span.start)) for each in document.diagnostics()] == [
        f"  {BAD}"
    ]


def test_a_dump_of_a_module_after_a_failed_pass_must_hold_its_callees():
    assert lines(
        HEADER.replace("CSE", "CSE Failed") + "module {\n" + in_function("call @gone() : () -> ()") + "}\n"
    ) == [4]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t"),
        str.rstrip,
        lambda text: text.replace("\n", " // größe 😀 \u2028 \x0c \ufffd\n"),
        lambda text: text.replace(" : f32", ' {note = "größe 😀"} : f32'),
        lambda text: text.replace(" : f32", ' : f32 loc("other.py":90:1)'),
    ],
)
def test_layout_and_locations_do_not_move_an_error(change):
    document = read(change(in_function("%a = arith.negf %x : f32", BAD)))
    (error,) = document.diagnostics()
    assert (document.buffer.line_of(error.span.start), document.text[slice(*error.span)]) == (2, "arith.addi")


def test_a_fix_keeps_line_ends_and_tabs():
    assert fixed(read("func @f() {\r\n\treturn\r\n}")).text == "func.func @f() {\r\n\treturn\r\n}"


def test_resources_and_elided_constants():
    text = in_function(
        "%a = arith.constant dense_resource<weights> : tensor<1xi32>",
        "%b = arith.constant dense_resource<__elided__> : tensor<512x512xf32>",
    )
    assert shown(text + '{-#\n  dialect_resources: {builtin: {weights: "0x0400000001000000"}}\n#-}\n') == []


def test_a_missing_brace_is_reported_on_the_region_that_lacks_it():
    text = (SAMPLES / "tiled-matmul.mlir").read_text()
    rows = text.splitlines()
    closers = [at for at, row in enumerate(rows) if row.strip() == "}"]
    assert len(closers) > 2
    for at in closers:
        indent = rows[at].index("}")
        header = max(row for row in range(at) if len(rows[row]) - len(rows[row].lstrip()) == indent and rows[row])
        ((line, _, message),) = shown("\n".join(rows[:at] + rows[at + 1 :]))
        assert message == "expected '}' to close this region"
        assert header < line <= header + 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ML\xefR\x0dMLIR22\x00\x01\x0b{{%%", "bytecode"),
        (FUNCTION.encode("utf-16"), "UTF-16"),
        (FUNCTION.encode("utf-16-le"), "UTF-16"),
        (in_function("%größe = arith.negf %x : f32", "%b = arith.negf %größe : f32").encode("latin-1"), "not UTF-8"),
    ],
)
def test_what_is_not_text_gets_one_message(content, cause):
    (error,) = read(content.decode(errors="replace")).diagnostics()
    assert cause in error.message


def test_a_stray_nul_is_white_space():
    assert shown(FUNCTION.replace("return", "\0return")) == []


def test_diagnostics_are_capped():
    document = read(in_function(*(f"%v{number} = arith.negf %gone : f32" for number in range(1_500))))
    *first, last = document.diagnostics()
    assert [document.buffer.line_of(each.span.start) for each in first] == list(range(1, 1_001))
    assert (last.code, last.message) == ("too-many-problems", "further problems are not shown: 500")


def test_the_count_of_the_rest_is_as_severe_as_they_are():
    document = read("acme.a\nother.b\n// -----\n" + in_function(BAD))
    assert [each.severity for each in diagnostics_of(document.chunks, document.buffer, 1)] == ["hint", "error"]


def test_fix_all_goes_past_the_cap():
    text = in_function(*(f"%v{number} = negf %x : f32" for number in range(1_200)))
    assert fixed(read(text)).text == text.replace("negf", "arith.negf")
