import pytest

from tests.support import mlir_lens, our_opt
from tools.oracle import GENERIC

PROGRAM = """\
#shift = affine_map<(i) -> (i + 1)>
func.func @f(%x: index, %flag: i1) -> index {
  %one = arith.constant 1 : index
  %again = arith.constant 1 : index
  %y = affine.apply #shift(%x)
  %pair:2 = scf.if %flag -> (index, index) {
    %z = arith.addi %y, %one : index
    scf.yield %z, %again : index, index
  } else {
    scf.yield %x, %y : index, index
  }
  return %pair#1 : index
}
"""
UNKNOWN_OP = '"my.op"() : () -> ()\n'


@pytest.mark.parametrize("flags", [(), GENERIC[:1], GENERIC[1:], GENERIC])
def test_it_prints_as_mlir_opt_does(flags, recorded_mlir_opt):
    ours, theirs = (opt(*flags, stdin=PROGRAM).checked().strip() for opt in (our_opt, recorded_mlir_opt))
    assert ours == theirs


def test_an_unknown_dialect_needs_its_flag():
    run = mlir_lens("opt", stdin=UNKNOWN_OP)
    assert (run.status, run.output) == (1, "")
    assert "<stdin>:1:1: error: operation being parsed with an unregistered dialect" in run.errors
    assert UNKNOWN_OP in our_opt(stdin=UNKNOWN_OP).checked()


def test_custom_syntax_that_it_cannot_print_back_is_refused():
    run = our_opt(stdin="my.op 1 2 3")
    assert (run.status, run.output) == (1, "")
    assert "the custom syntax of 'my.op' is not known" in run.errors


def test_a_failed_chunk_costs_only_itself():
    run = our_opt("-split-input-file", stdin=f"{UNKNOWN_OP}// -----\narith.oops\n// -----\n{UNKNOWN_OP}")
    assert run.status == 1
    assert ["my.op" in chunk for chunk in run.output.split("// -----\n")] == [True, False, True]
    assert run.errors.startswith("<stdin>:3:1: error: custom op 'arith.oops' is unknown")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("arith.oops // expected-error {{is unknown}}", None),
        ("// expected-error-re @below {{'arith.{{o+}}ps'}}\narith.oops", None),
        ("arith.oops", "unexpected error: custom op 'arith.oops' is unknown"),
        ("// expected-error @+1 {{anything}}\nmodule {}", 'expected error "anything" was not produced'),
    ],
)
def test_verify_diagnostics(text, complaint, recorded_mlir_opt):
    run = our_opt("--verify-diagnostics", stdin=text)
    assert run.status == recorded_mlir_opt("--verify-diagnostics", stdin=text).status == bool(complaint)
    assert (complaint or "") in run.errors


def test_the_output_file_is_written_only_on_success(tmp_path):
    output = tmp_path / "out.mlir"
    assert our_opt("-o", output, stdin=PROGRAM).checked() == ""
    written = output.read_text()
    assert "func.func @f" in written
    assert our_opt("-o", output, stdin="arith.oops").status == 1
    assert output.read_text() == written


@pytest.mark.parametrize(
    "flags",
    [
        ["--convert-scf-to-cf"],
        ["-convert-scf-to-cf=allow-pattern-rollback=false"],
        ["--pass-pipeline=builtin.module(func.func(convert-scf-to-cf{allow-pattern-rollback=0}))"],
        ["--pass-pipeline", "builtin.module( any(convert-scf-to-cf), reconcile-unrealized-casts )"],
    ],
)
def test_passes_are_named_as_in_mlir_opt(flags):
    assert "cf.cond_br" in our_opt(*flags, stdin=PROGRAM).checked()


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--convert-scf-to-cff", "did you mean 'convert-scf-to-cf'?"),
        ("--convert-scf-to-cf=speed=9", "no such option speed"),
        ("--convert-gpu-to-nvvm=index-bitwidth=wide", "'wide' is not a value for option index-bitwidth"),
        ("--pass-pipeline=convert-scf-to-cf", "expected pass pipeline to be wrapped"),
        ("--pass-pipeline=builtin.module(", "malformed pass pipeline"),
    ],
)
def test_a_wrong_pass_flag_is_wrong_usage(flag, complaint):
    run = our_opt(flag, stdin=PROGRAM)
    assert run.status == 2
    assert complaint in run.errors


@pytest.mark.parametrize("flag", ["--mlir-timing-display=list", "--mlir-print-ir-tree-dir=t", "--emit-bytecode"])
def test_a_flag_that_it_lacks_is_not_called_a_pass(flag):
    status, _, errors = mlir_lens("opt", flag, stdin="")
    assert status == 2
    assert f"'{flag.partition('=')[0]}' is not a flag that mlir-lens opt has" in errors
