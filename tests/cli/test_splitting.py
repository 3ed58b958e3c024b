"""Chunks and expectations, with mlir-opt as the judge."""

import pytest

from tests.support import mlir_lens, our_opt

SAME = "func.func private @same()"


@pytest.mark.parametrize(
    ("marker", "between"),
    [
        ("", "\n   // -----\n"),
        ("", " // ----- // why\n"),
        ("", "\n// -----0\n"),
        ("", "\n// ------\n"),
        ("", "\n// ----\n"),
        ("", " // ----- "),
        ("// ====", "\n// ====\n"),
        ("// ====", "\n// -----\n"),
        ("#cut", "\n#cut\n"),
    ],
)
def test_a_file_is_split_where_mlir_opt_splits_it(marker, between, recorded_mlir_opt):
    flag = "--split-input-file" + f"={marker}" * bool(marker)
    written = "--split-input-file" + f"='{marker[:1]}''{marker[1:]}'" * bool(marker)
    text = f"// RUN: mlir-opt %s {written}\n{SAME}{between}{SAME}\n"
    theirs, ours = recorded_mlir_opt(flag, stdin=text), our_opt(flag, "-", stdin=text)
    assert (ours.status, ours.output) == (theirs.status, theirs.output)
    assert mlir_lens("check", "-", stdin=text).status == theirs.status


@pytest.mark.parametrize("which", ["", "=all", "=only-expected"])
@pytest.mark.parametrize(
    "announcement", ["", "// expected-error@below {{undeclared}}", "// expected-error@below {{other}}"]
)
def test_diagnostics_are_verified_as_by_mlir_opt(which, announcement, recorded_mlir_opt):
    text, flag = f'{announcement}\n"my.op"(%x) : (f32) -> ()\n', f"--verify-diagnostics{which}"
    assert our_opt(flag, "-", stdin=text).status == recorded_mlir_opt(flag, stdin=text).status
