import doctest
import subprocess
import sys

import pytest

from mlir_lens import api
from mlir_lens.interpreter import deep_recursion
from mlir_lens.ir import affine
from tests.support import REPOSITORY, SAMPLES, mlir_lens
from tests.test_pythons import DEEP

INVALID = "func.func @f(%x: f32) -> i32 {\n  return %x : f32\n}\n"


def test_the_examples_in_the_docs_run():
    results = doctest.testfile(str(REPOSITORY / "docs" / "python-api.md"), module_relative=False)
    assert results.attempted > 5
    assert results.failed == 0


def test_a_pipeline_gives_what_opt_gives_and_leaves_the_program_as_it_was():
    path, flags = SAMPLES / "scan.mlir", ["--convert-scf-to-cf", "--convert-gpu-to-nvvm", "--canonicalize"]
    program = api.parse(path.read_text())
    assert str(program.run(" ".join(flags))) == mlir_lens("opt", path, *flags).checked()
    assert str(program) == str(program.run("")) == mlir_lens("opt", path).checked()
    generic = mlir_lens("opt", path, "--mlir-print-op-generic", "--mlir-print-local-scope").checked()
    assert program.to_text(generic=True, aliases=False) == generic


def test_a_parse_error_carries_every_diagnostic_with_its_notes():
    with pytest.raises(api.ParseError) as raised:
        api.parse("%a = arith.constant 1 : i32\n%a = arith.constant 2 : i32\n%b = arith.negf %c : f32", name="a.mlir")
    first, second = raised.value.diagnostics
    assert (first.file, first.line, first.notes[0].line, second.line) == ("a.mlir", 2, 1, 3)
    assert str(raised.value) == f"{first}\n{second}"


def test_unknown_dialects_are_accepted_on_request_and_in_generic_form():
    with pytest.raises(api.ParseError):
        api.parse('"toy.print"() : () -> ()')
    program = api.parse('"toy.print"() : () -> ()', allow_unregistered_dialect=True)
    assert [op.name for op in program.walk()] == ["builtin.module", "toy.print"]
    with pytest.raises(api.ParseError, match="generic form"):
        api.parse("toy.print", allow_unregistered_dialect=True)


def test_an_invalid_program_can_be_walked_and_printed_but_not_run():
    program = api.parse(INVALID)
    assert '"func.return"' in str(program)
    for attempt in (program.verify, lambda: program.run("--cse")):
        with pytest.raises(api.VerificationError) as raised:
            attempt()
        assert [each.line for each in raised.value.diagnostics] == [2]


@pytest.mark.parametrize("passes", ["--no-such-pass", "--cse=fast", "builtin.module(cse", "--cse='", "cse"])
def test_a_bad_pipeline_is_refused(passes):
    with pytest.raises(api.PipelineError):
        api.parse("").run(passes)


def test_a_pass_that_fails_says_where():
    program = api.parse("\ngpu.module @kernels {\n}")
    with pytest.raises(api.PassError, match="no target attributes") as raised:
        program.run("--gpu-module-to-binary")
    assert raised.value.diagnostics[0].line == 2


@pytest.fixture
def low_limit():
    earlier = sys.getrecursionlimit()
    sys.setrecursionlimit(1_000)
    yield
    sys.setrecursionlimit(earlier)


@pytest.mark.parametrize("name", ["regions", "aliases", "types"])
def test_input_at_the_limits_needs_nothing_of_the_caller(low_limit, name):
    program = api.parse(DEEP[name], allow_unregistered_dialect=True)
    program.verify()
    expected = mlir_lens("opt", "--allow-unregistered-dialect", stdin=DEEP[name]).checked()
    assert str(program) == str(program.run("")) == expected
    ops = list(program.walk())
    assert ops == list(program.root.walk())
    assert program.position(ops[-1]) >= (1, 1)
    assert all(str(value) for op in ops for value in op.attributes.values())
    with pytest.raises(api.ParseError):
        api.parse(DEEP["too deep"])
    assert sys.getrecursionlimit() == 1_000


def test_calls_that_overlap_keep_the_limit_up_until_the_last_has_ended(low_limit):
    first, second = deep_recursion(), deep_recursion()
    first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
    assert sys.getrecursionlimit() > 1_000
    second.__exit__(None, None, None)
    assert sys.getrecursionlimit() == 1_000


def test_importing_and_making_a_context_change_no_setting_of_python():
    script = (
        "import gc, sys; state = lambda: (sys.getrecursionlimit(), gc.get_threshold()); before = state();"
        "from mlir_lens import api, cli, dialects; dialects.upstream().load('gpu'); assert state() == before"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_long_sum_is_freed_under_the_low_limit_of_its_caller(low_limit, monkeypatch):
    ignored = []
    monkeypatch.setattr(sys, "unraisablehook", ignored.append)
    with deep_recursion():
        total = sum((affine.Dim(0) % divisor for divisor in range(3, 2_000)), affine.Dim(0))
        attribute = affine.AffineMapAttr(1, 0, (total,))
    del attribute
    assert not ignored
