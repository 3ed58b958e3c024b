"""The hand-written syntax that linalg has only before or after MLIR 22."""

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import parse_index_list, spell_index_list
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.linalg.bodies import build_body
from mlir_lens.dialects.linalg.named import Named
from mlir_lens.dialects.linalg.syntax import parse_unplanned, plan_region, print_named
from mlir_lens.ir import Operation
from mlir_lens.syntax.grammars.attribute_grammar import parse_dense_array

dialect = Dialect("linalg")

_ELEMENTWISE = {
    "linalg.elemwise_unary": (1, "a cast", "linalg.unary_fn", "exp"),
    "linalg.elemwise_binary": (2, "a cast b cast", "linalg.binary_fn", "add"),
}

dialect.completes(*_ELEMENTWISE)(build_body)
dialect.prints(*_ELEMENTWISE)(print_named)


@dialect.parses(*_ELEMENTWISE)
def parse_with_function(p: OpParser, op: OpState) -> None:
    input_count, inputs, attribute, default = _ELEMENTWISE[op.kind.name]
    start = parse_unplanned(p, op)
    stated = op.attributes.get("fun")
    function = stated["value"] if ir.is_dialect_attr(stated, attribute) else default
    plan_region(p, op, Named(input_count, f"{inputs} {function}"), start)


@dialect.parses("linalg.pack", "linalg.unpack", since=23)
def parse_packing(p: OpParser, op: OpState) -> None:
    is_pack = op.kind.name == "linalg.pack"
    source, padding, padding_types = p.use(), [], []
    if is_pack and p.accept_keyword("padding_value"):
        p.expect("(")
        padding, padding_types = [p.use()], [p.colon_type()]
        p.expect(")")
    if p.accept_keyword("outer_dims_perm"):
        p.expect("=")
        op.attributes["outer_dims_perm"] = parse_dense_array(p, ir.I64)
    p.expect_keyword("inner_dims_pos")
    p.expect("=")
    op.attributes["inner_dims_pos"] = parse_dense_array(p, ir.I64)
    p.expect_keyword("inner_tiles")
    p.expect("=")
    tiles, op.attributes["static_inner_tiles"] = parse_index_list(p)
    p.expect_keyword("into")
    destination = p.use()
    op.attributes.update(p.optional_dictionary())
    source_type = p.colon_type()
    if not p.accept("->"):
        raise p.error("pack/unpack requires '->' and destination type")
    destination_type = p.type()
    op.add([source, destination, *padding], [source_type, destination_type, *padding_types])
    op.add(tiles, ir.INDEX)
    if is_pack:
        op.set_segments(1, 1, len(padding), len(tiles))
    op.result_types = [] if isinstance(source_type, ir.MemRefType) else [destination_type]


@dialect.prints("linalg.pack", "linalg.unpack", since=23)
def print_packing(p: Printer, op: Operation) -> None:
    source, destination = op.operands[:2]
    p.write(f" {p.name(source)}")
    if op.name == "linalg.pack" and (padding := op.optional_operand("padding_value")):
        p.write(f" padding_value({p.name(padding)} : {p.show(padding.type)})")
    if "outer_dims_perm" in op.attributes and (order := op.integers("outer_dims_perm")):
        p.write(f" outer_dims_perm = {list(order)}")
    tiles = spell_index_list(p, op.integers("static_inner_tiles"), op.operand_group("inner_tiles"))
    p.write(f" inner_dims_pos = {list(op.integers('inner_dims_pos'))} inner_tiles = {tiles} into {p.name(destination)}")
    p.attributes(op, *op.kind.inherent)
    p.write(f" : {p.show(source.type)} -> {p.show(destination.type)}")
