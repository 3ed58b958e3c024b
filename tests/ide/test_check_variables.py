"""The variables of CHECK lines, and the functions that they name. « and » mark what is renamed."""

import pytest

from mlir_lens.ide import Refused, navigation
from mlir_lens.ide.check_variables import variable_completions
from mlir_lens.ide.rename import rename
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import at_cursor, marked, unmarked, without_cursor

RENAMES = [
    """
    // CHECK: %[[X:.*]] = a
    // CHECK: %[[«X»:.*]] = b %[[«X»]]
    // CHECK-NOT: %[[«$0X»]]
    // CHECK: c
    // CHECK: %[[X:.*]] = d""",
    """
    // RUN: FileCheck %s --check-prefixes=A,BOTH
    // RUN: FileCheck %s --check-prefixes=B,BOTH
    // A: [[#«$0N»:]]
    // B: [[#«N»:]]
    // BOTH: [[#«N»+1]]""",
    """
    // RUN: mlir-opt %s --split-input-file | FileCheck %s
    // CHECK-LABEL: func @«f»(
    // CHECK: call @f2 @«f»_kernel
    func.func private @«$0f»()
    // -----
    // CHECK-LABEL: func @f(
    func.func private @f()""",
    """
    // CHECK-LABEL: «add»
    // CHECK: arith.add
    func.func private @«$0add»()""",
]


@pytest.mark.parametrize("text", RENAMES)
def test_renames(text):
    document, edits = at_cursor(rename, unmarked(text), new_name="NEW")
    pieces = without_cursor(text).replace("»", "«").split("«")
    assert apply_edits(document.text, edits) == "NEW".join(pieces[::2])


@pytest.mark.parametrize("name", ["Y", "1X", "A B"])
def test_a_name_that_would_capture_or_is_illegal_is_refused(name):
    with pytest.raises(Refused):
        at_cursor(rename, "// CHECK: [[$0X:.*]]\n// CHECK: [[Y:.*]]\n// CHECK: [[X]]", new_name=name)


def test_definition_and_references():
    text = "// CHECK: [[X:.*]]\n// CHECK: [[X:.*]]\n// CHECK: [[$0X]] [[X]]"
    document, span = at_cursor(navigation.definition, text)
    assert marked(document, [span]) == "// CHECK: [[X:.*]]\n// CHECK: [[«X»:.*]]\n// CHECK: [[X]] [[X]]"
    assert len(at_cursor(navigation.references, text, with_definition=False)[1]) == 2


def test_completion_offers_what_is_defined_above_the_nearest_first():
    text = "// CHECK: [[SUM:.*]]\n// CHECK: [[SIZE:.*]] [[N:.*]]\n// CHECK: %[[S$0\n// CHECK: [[STEP:.*]]"
    assert [each.label for each in at_cursor(variable_completions, text)[1].items] == ["SIZE", "SUM"]
