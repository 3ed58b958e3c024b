"""The hover docs cover their dialects, and their examples are valid."""

import pytest

from mlir_lens import dialects
from mlir_lens.dialects.docs import docs_of
from tests.support import mlir_lens, mlir_opt

CORE = "builtin func arith math index cf scf affine memref vector tensor complex ub dlti llvm linalg bufferization"
FULLY_READ = f"{CORE} gpu nvgpu amdgpu nvvm rocdl spirv".split()


def docs_named(name):
    return docs_of(dialects.upstream().kind(name))


OPS = [name for dialect in FULLY_READ for name in dialects.upstream().op_names(dialect)]
EXAMPLES = {name: docs.example for name in OPS if (docs := docs_named(name)) and docs.example}


def test_every_op_has_a_summary_of_one_line():
    assert [name for name in OPS if not docs_named(name) or "\n" in docs_named(name).summary] == []


def test_every_op_can_be_read_and_printed():
    definitions = [dialects.upstream().definition(name) for name in OPS]
    assert [op.name for op in definitions if op.has_custom_form and not (op.parser and op.printer)] == []


@pytest.mark.parametrize("part", ["details", "rules", "example"])
def test_gpu_ops_and_group_ops_are_described_in_full(part):
    names = [name for name in OPS if name.startswith(("gpu.", "spirv.Group", "spirv.KHR.Group", "spirv.KHR.Subgroup"))]
    assert [name for name in names if not getattr(docs_named(name), part)] == []


def test_each_example_shows_its_op_and_is_valid():
    assert [name for name, text in EXAMPLES.items() if name.partition(".")[2] not in text] == []
    mlir_lens("check", "-", stdin="\n// -----\n".join(EXAMPLES.values())).checked()


def test_mlir_opt_accepts_each_example_of_an_op_that_it_has():
    texts = [text for text in EXAMPLES.values() if "gpu.ballot" not in text]
    mlir_opt("--split-input-file", stdin="\n// -----\n".join(texts)).checked()
