"""The limits hold on every Python that we support. Each has its own bounds on recursion."""

import os
import subprocess

import lark
import mypy_extensions
import pytest

from mlir_lens.syntax import limits
from tests.support import REPOSITORY, SAMPLES, mlir_lens, program
from tests.test_limits import PAST_A_LIMIT, WITHIN_THE_LIMITS, aliases, nested_regions

DEEP = {
    "regions": WITHIN_THE_LIMITS["regions"](),
    "sum": WITHIN_THE_LIMITS["long sum"](),
    "quoted aliases": WITHIN_THE_LIMITS["nested aliases"](),
    "aliases": aliases(limits.MAX_ALIAS_DEPTH, "[{0}]") + '"my.op"() {a = #a1999} : () -> ()',
    "dictionaries": aliases(limits.MAX_ALIAS_DEPTH, "{{a = {0}}}") + '"my.op"() {a = #a1999} : () -> ()',
    "types": "#a = " + "tuple<" * (limits.MAX_NESTING - 1) + ">" * (limits.MAX_NESTING - 1),
    "too deep": PAST_A_LIMIT["regions"][0](),
}


@pytest.fixture(params=["3.12", "3.13", "3.14"])
def agrees(request, tmp_path):
    """Whether a command gives there what it gives here. It borrows our dependencies, which are pure Python."""
    python = program(REPOSITORY / f".tools/python{request.param}/bin/python")
    (tmp_path / "lark").symlink_to(lark.__path__[0])
    (tmp_path / "mypy_extensions.py").symlink_to(mypy_extensions.__file__)
    environment = {**os.environ, "PYTHONPATH": f"{REPOSITORY / 'server'}{os.pathsep}{tmp_path}"}

    def agrees(*arguments, stdin=""):
        command = [python, "-W", "error", "-m", "mlir_lens", *arguments]
        done = subprocess.run(command, input=stdin, env=environment, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr, done.stderr[-2000:]
        return (done.returncode, done.stdout, done.stderr) == mlir_lens(*arguments, stdin=stdin)

    return agrees


@pytest.mark.parametrize("name", DEEP)
def test_deep_input_is_printed(agrees, name):
    assert agrees("opt", "--allow-unregistered-dialect", stdin=DEEP[name])


def test_the_commands_work(agrees):
    assert agrees("check", SAMPLES)
    assert agrees("opt", SAMPLES / "scan.mlir", "--convert-scf-to-cf", "--canonicalize", "--mlir-print-local-scope")
    assert agrees("emit", SAMPLES / "scan.mlir", "--to", "llvm")
    assert agrees("lower", SAMPLES / "scan.mlir", "--to", "spirv")
    assert agrees("lower", "-", "--to", "nvvm", stdin=f"gpu.module @deep {{\n{nested_regions(490)}}}")
    assert agrees("fmt", "-", stdin=DEEP["regions"])
