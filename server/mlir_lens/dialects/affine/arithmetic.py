"""The affine ops that compute indices."""

from mlir_lens import ir
from mlir_lens.dialects.affine.operands import parse_dims_and_symbols, spell_applied
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.ir import AffineMapAttr, Operation

dialect = Dialect("affine")

_MAP_OPS = ("affine.apply", "affine.min", "affine.max")


@dialect.parses(*_MAP_OPS)
def parse_application(p: OpParser, op: OpState) -> None:
    op.attributes["map"] = map = p.attribute_of_class(AffineMapAttr)
    dims, symbols = parse_dims_and_symbols(p)
    op.add(dims + symbols, ir.INDEX)
    op.attributes.update(p.optional_dictionary())
    is_apply = op.kind.name == "affine.apply"
    if is_apply and (len(dims), len(symbols)) != (map.dims, map.symbols):
        raise p.error("dimension or symbol index mismatch", op.start)
    op.result_types = [ir.INDEX] * (len(map.results) if is_apply else 1)


@dialect.prints(*_MAP_OPS)
def print_application(p: Printer, op: Operation) -> None:
    p.write(f" {spell_applied(p, op.attr('map', AffineMapAttr), op.operands)}")
    p.attributes(op, "map")


@dialect.verifies(*_MAP_OPS)
def has_an_operand_for_each_input(op: Operation) -> Faults:
    if len(op.operands) != op.attr("map", AffineMapAttr).input_count:
        yield "operand count and affine map dimension and symbol count must match"


@dialect.verifies("affine.apply")
def gives_one_value_and_keeps_dimensions_apart(op: Operation) -> Faults:
    map = op.attr("map", AffineMapAttr)
    if len(map.results) != 1:
        yield "mapping must produce one value"
    if (symbols := op.operands[map.dims :]) and op.kind.release >= 21:
        scope = Scope(op)
        if any(not scope.is_symbol(value) and scope.is_dimension(value) for value in symbols):
            yield plain("dimensional operand cannot be used as a symbol")


@dialect.verifies("affine.min", "affine.max", since=20)
def has_something_to_compare(op: Operation) -> Faults:
    if not op.attr("map", AffineMapAttr).results:
        yield "affine map expect at least one result"


@dialect.verifies("affine.delinearize_index", since=20)
def gives_an_index_for_each_basis_element(op: Operation) -> Faults:
    if len(op.results) - len(op.integers("static_basis")) not in (0, 1):
        yield "should return an index for each basis element and up to one extra index"


@dialect.verifies("affine.linearize_index")
def takes_an_index_for_each_basis_element(op: Operation) -> Faults:
    if len(op.operand_group("multi_index")) - len(op.integers("static_basis")) not in (0, 1):
        yield "should be passed a basis element for each index except possibly the first"


@dialect.verifies("affine.delinearize_index", "affine.linearize_index", since=20)
def has_a_value_for_each_dynamic_basis_element(op: Operation) -> Faults:
    if op.integers("static_basis").count(ir.DYNAMIC) != len(op.operand_group("dynamic_basis")):
        yield (
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry)"
            " -- this can only happen due to an incorrect fold/rewrite"
        )


@dialect.verifies("affine.delinearize_index", since=20)
def basis_is_positive(op: Operation) -> Faults:
    if any(ir.DYNAMIC < size <= 0 for size in op.integers("static_basis")):
        yield "no basis element may be statically non-positive"
