"""Every snippet, with its defaults filled in, can be read."""

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.completion.op_templates import op_template
from mlir_lens.ide.completion.samples import instance_template
from mlir_lens.ide.completion.templates import BODY, Hole, as_snippet, choice, filled, handwritten, parse_template
from mlir_lens.syntax.tree.items import Reading

CONTEXT = dialects.upstream()
DIALECTS = "affine amdgpu arith bufferization builtin cf complex func gpu index linalg llvm math memref nvgpu nvvm"
DIALECTS += " rocdl scf spirv tensor ub vector"


def faults(text):
    """Of its syntax."""
    source = Document(text, CONTEXT).chunks[0].source
    broken = [str(item.traces) for item in source.broken]
    unread = [item for item in source.root.walk() if hasattr(item, "form") and item.form.reading is Reading.TOLERANT]
    return broken or ["not read"] * len(unread)


def unreadable(texts):
    return {text: found for text in texts if (found := faults(text))}


@pytest.mark.parametrize("dialect", DIALECTS.split())
def test_every_op_with_a_custom_form_has_a_snippet_that_parses(dialect):
    ops = [op for op in map(CONTEXT.definition, CONTEXT.op_names(dialect)) if op.parser]
    assert [op.name for op in ops if op_template(op) is None or op_template(op, with_options=True) is None] == []
    assert unreadable(op.name + filled(op_template(op)) for op in ops) == {}


def test_the_handwritten_snippets_are_of_real_ops_and_parse():
    names = [name for names in handwritten("ops") for name in names.split() if "*" not in name]
    assert unreadable(name + filled(op_template(CONTEXT.definition(name))) for name in names) == {}


def test_the_snippets_of_types_and_attributes_parse():
    attrs_and_types = [
        filled(instance_template(CONTEXT.attr_or_type_def(name))) for name in handwritten("attrs_and_types")
    ]
    builtin = [
        name + filled(parse_template(rest))
        for section in ("types", "attributes")
        for name, rest in handwritten(section).items()
    ]
    entries = [
        f"{{{name}{filled(parse_template(rest))}}}"
        for snippets in handwritten("discardable").values()
        for name, rest in snippets.items()
    ]
    assert unreadable(f"#alias = {text}" for text in attrs_and_types + builtin + entries) == {}


def test_holes_of_one_name_share_a_tab_stop_and_the_last_body_is_the_end():
    template = parse_template("${%a} : ${t:i32} { ${} } -> ${t:i32} { ${} }")
    assert as_snippet(template) == "${1:%a} : ${2:i32} { ${3} } -> ${2:i32} { $0 }"


def test_text_stays_text_in_a_snippet():
    template = ("a$b\\", Hole("x", "{$}"), choice("y", ["p,q", "r|s"]), BODY)
    assert as_snippet(template) == r"a\$b\\${1:{\$\}}${2|p\,q,r\|s|}$0"
