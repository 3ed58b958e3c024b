"""What the `.mlir` files cannot show: the public helpers, edits, and what mlir-opt cannot read back or word."""

import pytest

from mlir_lens import ir
from mlir_lens.dialects import upstream
from mlir_lens.dialects.spirv import attributes, types
from mlir_lens.document import Document
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.text.edits import Edit
from tests.support import our_opt


def parse_type(text):
    return BuiltinReader(text, upstream()).type()


def test_a_constructed_type_is_the_parsed_one():
    data = types.Member(types.runtime_array(ir.F32, stride=4), offset=0)
    buffer = types.pointer(types.struct([data], [types.Decoration("Block")]), "StorageBuffer")
    assert buffer is parse_type("!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>")


def test_a_member_of_a_recursive_struct_holds_the_whole_struct():
    node = parse_type("!spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Uniform>)>")
    assert node.member_types == (ir.I32, types.pointer(node, "Uniform"))


def test_the_parts_of_a_matrix_are_its_columns():
    matrix = types.matrix(columns=2, rows=3, element=ir.F16)
    assert (types.part_count(matrix), types.part_type(matrix, 1)) == (2, ir.VectorType((3,), ir.F16))


def test_an_op_has_the_target_of_its_module_or_else_the_default():
    op = ir.Operation(upstream().kind("spirv.Return"))
    module = ir.Operation(upstream().kind("builtin.module"), regions=[ir.Region([ir.Block()])])
    module.regions[0].entry.insert(op)
    assert (
        str(attributes.target_env(op)) == "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"
    )

    target = attributes.make_target_env(attributes.triple("v1.3", ["Kernel"]))
    module.set_attribute(attributes.TARGET_ENV, target)
    assert attributes.target_env(op) is target
    assert target.limits["subgroup_size"] == 32


def test_a_graph_prints_as_in_mlir_opt(recorded_mlir_opt):
    text = """
        !t = !spirv.arm.tensor<2xi8>
        spirv.ARM.Graph @g(%x: !t) -> (!t {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>})
            attributes {entry_point = true} {
          spirv.ARM.GraphOutputs %x : !t
        }
        spirv.ARM.GraphEntryPoint @g, @input, @output
    """
    assert our_opt(stdin=text).checked() == recorded_mlir_opt(stdin=text).checked()


def test_an_identifier_names_one_struct(recorded_mlir_opt):
    text = "func.func private @f(!spirv.struct<point, (f32)>, !spirv.struct<point, (f64)>)"
    assert recorded_mlir_opt(stdin=text).status == 1  # it gives no message
    assert "struct 'point' is already defined with a different body" in our_opt(stdin=text).errors


WRAPPED = """\
spirv.module Logical GLSL450 {
  spirv.func @main() -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %two = spirv.SpecConstantOperation wraps "spirv.IAdd"(%one, %one) : (i32, i32) -> i32
    spirv.ReturnValue %two : i32
  }
  spirv.EntryPoint "Vertex" @main
  spirv.EntryPoint "Kernel" @main
}
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('IAdd"(%one, %one) : (i32, i32) -> i32', 'IEqual"(%one, %one) : (i32, i32) -> i1'),
        ("i32, i32) -> i32", "i32, i32) -> i64"),
        ("IAdd", "BitwiseAnd_"),
        ("(%one, %one)", "(%one %one)"),
        ("spirv.Constant 1", "spirv.Undef"),
        ("spirv.Constant", "arith.constant"),
        ("Vertex", "Kernel"),
        ("() -> i32", "() -> i8"),
    ],
)
def test_an_edit_and_its_undoing_are_judged_as_fresh_texts_are(old, new):
    document, start = Document(WRAPPED, upstream()), WRAPPED.index(old)
    assert document.diagnostics() == []
    document.apply(Edit(start, start + len(old), new))
    assert document.diagnostics() == Document(document.text, upstream()).diagnostics() != []
    document.apply(Edit(start, start + len(new), old))
    assert document.diagnostics() == []
