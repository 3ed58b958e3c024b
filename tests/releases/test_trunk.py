"""Trunk's definitions are written by hand, so nothing else sees to it that they are whole."""

import pytest

from mlir_lens import dialects
from mlir_lens.dialects.docs import docs_of
from mlir_lens.dialects.trunk.editing import unwritten_attributes
from mlir_lens.releases import NUMBERED, TRUNK

CORE = "affine arith bufferization builtin cf complex func linalg math memref scf tensor ub vector llvm"
DIALECTS = pytest.mark.parametrize("dialect", f"{CORE} gpu nvgpu nvvm amdgpu rocdl spirv".split())


def ops_of(dialect):
    context = dialects.upstream(TRUNK)
    return [context.definition(name) for name in context.op_names(dialect)]


@DIALECTS
def test_a_strict_format_has_a_place_for_every_attribute(dialect):
    formats = [op for op in ops_of(dialect) if "syntax" in op.facts and ["prop-dict"] not in op.facts["syntax"]]
    assert [op.name for op in formats if unwritten_attributes(op.facts)] == []


@DIALECTS
def test_each_declared_format_compiles(dialect):
    assert [op.name for op in ops_of(dialect) if "syntax" in op.facts and not (op.parser and op.printer)] == []


@DIALECTS
def test_each_new_op_has_a_summary(dialect):
    newest = dialects.upstream(NUMBERED[-1])
    assert [op.name for op in ops_of(dialect) if not newest.definition(op.name) and not docs_of(op)] == []
