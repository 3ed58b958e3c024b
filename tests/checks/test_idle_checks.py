"""Checks that check nothing. Each case has a text, the code of its one warning, and what its first fix changes."""

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.text.edits import Edit, apply_edits
from tests.checks.reading import read

RUN = "// RUN: mlir-opt %s | FileCheck %s\n// CHECK: %[[SUM:.*]] =\n"

CASES = [
    (RUN + "// CHECK-NXT: a", "misspelt-directive", "CHECK-NEXT: a"),
    (RUN + "// CHECK_LABEL: a", "misspelt-directive", "CHECK-LABEL: a"),
    (RUN + "// CHECK NEXT: a", "misspelt-directive", "CHECK-NEXT: a"),
    (RUN + "// CHECK-COUNT12: a", "misspelt-directive", "CHECK-COUNT-12: a"),
    (RUN + "// CHECK-DAG-SAME: a", "misspelt-directive", "CHECK-SAME: a"),
    (RUN + "// CHECK : a", "misspelt-directive", "\n// CHECK: a"),
    (RUN + "// CHEK: a", "misspelt-directive", "\n// CHECK: a"),
    (RUN + "// CHECK arith.addi", "misspelt-directive", "CHECK: arith.addi"),
    (RUN + "// CHECK-SAME{literal}: [[1]]", "misspelt-directive", "CHECK-SAME{LITERAL}: [[1]]"),
    (RUN + "// GFX9-LABEL: a\n// GFX9: b", "unknown-prefix", "FileCheck --check-prefixes=CHECK,GFX9 %s"),
    (RUN.replace("Check %s", "Check %s --check-prefixes=CHECK,B"), "unused-prefix", "prefixes=CHECK\n"),
    (RUN + "// CHECK: %[[SUN]]", "undefined-variable", "CHECK: %[[SUM]]"),
    (RUN + "// expected-remark @+1 {{a}}\n", "unverified-diagnostics", "mlir-opt --verify-diagnostics %s"),
    ("// RUN: mlir-opt %s\n// CHECK: a\n// CHECK: b", "unfed-checks", "mlir-opt %s | FileCheck %s\n"),
]
FINE = [
    RUN + "// CHECK that nothing else is here.\n// Check: the sum.\n// NOTE: a\n// TODO-CHECK: a\n// COM: CHEK: a",
    RUN + "// CHECK-DAG is used since the order varies.\n// CHECK-NOT: [[LATER]]\n// CHECK: [[LATER:.*]]",
    RUN.replace("Check %s", "Check %s -DN=1 --check-prefixes=CHECK,B --allow-unused-prefixes") + "// CHECK: [[N]]",
    "// RUN: mlir-opt %s | %check\n// OTHER-LABEL: a",
    "// CHECK: a file that another test reads",
]


def warnings(text):
    return [each for each in Document(text, dialects.upstream()).diagnostics() if each.code != "unmet-expectation"]


@pytest.mark.parametrize(("text", "code", "mended"), CASES)
def test_is_found_and_fixed(text, code, mended):
    (found,) = warnings(text)
    assert (found.code, found.severity) == (code, "warning")
    assert mended in (fixed := apply_edits(text, found.fixes[0].edits))
    assert warnings(fixed) == []


@pytest.mark.parametrize("text", FINE)
def test_is_no_finding(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [("return", "return // OWN-NXT: x"), ("return", "return OWN: [[LOST]]"), ("OWN: func", "func"), ("@f", "@g")],
)
def test_an_edit_gives_the_warnings_of_a_fresh_analysis(old, new):
    text = "// RUN: mlir-opt %s | FileCheck %s --check-prefix=OWN\n// OWN: func\nfunc.func @f() {\n  return\n}\n"
    document = read(text)
    assert document.diagnostics() == []
    document.apply(Edit(at := text.index(old), at + len(old), new))
    assert document.diagnostics() == read(document.text).diagnostics()
    assert bool(document.diagnostics()) == (new != "@g")
