"""`gpu.ballot` is newer than MLIR 22, so mlir-opt cannot be its oracle."""

import pytest

from tests.support import opt_of, our_opt, run_program


def ballot(predicate, mask):
    return f"func.func @vote(%p: {predicate}) {{\n  %mask = gpu.ballot %p : {mask}\n  return\n}}\n"


@pytest.mark.parametrize("mask", ["i8", "i32", "i64", "i128"])
def test_the_mask_is_any_signless_integer(mask):
    assert f"%0 = gpu.ballot %arg0 : {mask}\n" in our_opt(stdin=ballot("i1", mask)).checked()


@pytest.mark.parametrize("mask", ["f32", "index", "ui32", "vector<4xi32>"])
def test_no_other_type_is_a_mask(mask):
    refusal = run_program(opt_of(23), stdin=ballot("i1", mask)).errors.partition("\n")[0]
    assert "error" in refusal
    assert refusal in our_opt("--mlir", "23", stdin=ballot("i1", mask)).errors


def test_the_predicate_is_one_bit():
    assert "expects different type than prior uses: 'i1' vs 'i32'" in our_opt(stdin=ballot("i32", "i32")).errors
