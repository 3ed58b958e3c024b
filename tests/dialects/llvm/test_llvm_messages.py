"""Errors that an `invalid*.mlir` file cannot hold: mlir-opt follows them with more, or gives them no line."""

import pytest

from tests.support import mlir_opt, our_opt

CALL_WITHOUT_A_LOCATION = """
llvm.func @again() {
  llvm.call @again() : () -> () loc(unknown)
  llvm.return
} loc(fused<#llvm.di_subprogram<name = "again">>["a.c":1:1])
"""

CASES = {
    '#a = #llvm.di_basic_type<tag = DW_TAG_bass_type, name = "int">': "tag name: DW_TAG_bass_type",
    '#a = #llvm.di_basic_type<name = "int", encoding = DW_ATE_singed>': "encoding name: DW_ATE_singed",
    "#a = #llvm.di_subroutine_type<callingConvention = DW_CC_odd>": "calling convention name: DW_CC_odd",
    "#a = #llvm.di_expression<[DW_OP_lit32]>": "operation encoding name: DW_OP_lit32",
    "#a = #llvm.di_expression<[DW_OP_LLVM_convert(8, DW_ATE_odd)]>": 'unknown attribute encoding "DW_ATE_odd"',
    "#a = #llvm.di_namespace<scope = #llvm.di_null_type, exportSymbols = true>": "invalid kind of attribute",
    '#a = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.zero, 0>}>': "invalid kind of attribute",
    '#a = #llvm.loop_annotation<startLoc = loc("a":1:2)>': "invalid kind of attribute",
    CALL_WITHOUT_A_LOCATION: "must have a debug location",
}


@pytest.mark.parametrize(("text", "message"), CASES.items())
@pytest.mark.parametrize("opt", [our_opt, mlir_opt], ids=["ours", "mlir-opt"])
def test_the_first_error_says_what_is_wrong(opt, text, message):
    assert message in opt(stdin=text).errors.splitlines()[0]
