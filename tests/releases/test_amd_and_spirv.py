"""What the cases of rocdl, amdgpu and spirv cannot show."""

import pytest

from mlir_lens import dialects, releases
from mlir_lens.dialects.docs import docs_of
from tests.support import mlir_lens, opt_of
from tools.oracle import run_each

TWO_MEMBERS = """
func.func @f(%p: !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one] : !spirv.ptr<!spirv.struct<(i32, f32)>, Function>, i32
  %1 = spirv.Load "Function" %0 : f32
  return
}
"""
SPLAT_MATRIX = """
func.func @f() {
  %0 = spirv.Constant dense<1.0> : !spirv.matrix<2 x vector<2xf32>>
  return
}
"""
UNKNOWN_OP = '"spirv.FromTheFuture"() : () -> ()\n'


@pytest.mark.parametrize("release", releases.NUMBERED)
@pytest.mark.parametrize("dialect", ["rocdl", "amdgpu", "spirv"])
def test_every_op_has_docs_and_its_syntax(dialect, release):
    context = dialects.upstream(release)
    ops = [context.definition(name) for name in context.op_names(dialect)]
    assert [op.name for op in ops if not docs_of(op)] == []
    assert [op.name for op in ops if op.has_custom_form and not (op.parser and op.printer)] == []


@pytest.mark.parametrize(
    ("release", "text"), [(19, TWO_MEMBERS), (23, SPLAT_MATRIX), (20, UNKNOWN_OP), (23, UNKNOWN_OP)]
)
def test_what_we_cannot_read_in_full_is_no_error(release, text):
    assert mlir_lens("check", "--mlir", release, "-", stdin=text).status == 0
    assert run_each([opt_of(release)], [text])[0].output
