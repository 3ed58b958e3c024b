"""The types, terms and execution modes that MLIR 23 adds."""

from functools import partial

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, Term, handwritten_facts
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.spirv.parsing import flat_symbol, quoted_enum
from mlir_lens.dialects.spirv.types import MatrixType
from mlir_lens.ir import Operation, Type, symbols

dialect = Dialect("spirv", since=23)

_OPAQUE_TYPES = {"sampler": "spirv.SamplerType", "named_barrier": "spirv.NamedBarrierType"}
_MODE_BY_ID = "spirv.ExecutionModeId"

for _mnemonic, _class in _OPAQUE_TYPES.items():
    dialect.class_test(_class)(partial(ir.is_dialect_type, name=f"spirv.{_mnemonic}"))
dialect.term_function("num_rows")(lambda matrix: matrix.rows)
dialect.term_function("num_columns")(lambda matrix: matrix.columns)


@dialect.defines("spirv")
def add_types(facts: DialectFacts) -> None:
    facts["types"]["ptr"]["interfaces"] = ["VectorElementTypeInterface"]
    facts["types"]["matrix"]["interfaces"] = ["ShapedType"]
    facts["types"].update({mnemonic: handwritten_facts() for mnemonic in _OPAQUE_TYPES})


@dialect.term_function("component_type")
def component_type(type: Type) -> Type:
    return type.element if isinstance(type, MatrixType) else ir.element_of(type)


def _by_component(term: Term) -> Term:
    if isinstance(term, list):
        return [_by_component(part) for part in term]
    return "component_type" if term == "element_type_or_self" else term


@dialect.defines("spirv")
def look_into_matrices(facts: DialectFacts) -> None:
    """MLIR now counts a matrix as a shaped type, and we do not."""
    for name, op in facts["ops"].items():
        for relation in op.get("relations", ()) if "Matrix" in name or name in ("Transpose", "OuterProduct") else ():
            relation["test"] = _by_component(relation["test"])


@dialect.parses(_MODE_BY_ID)
def parse_mode_by_id(p: OpParser, op: OpState) -> None:
    op.attributes["fn"] = flat_symbol(p)
    op.attributes["execution_mode"] = quoted_enum(p, "execution_mode")
    op.attributes["values"] = ir.ArrayAttr(tuple(p.separated(lambda: flat_symbol(p))))


@dialect.prints(_MODE_BY_ID)
def print_mode_by_id(p: Printer, op: Operation) -> None:
    p.write(f' {op.attributes["fn"]} "{op.enum("execution_mode")}" {p.shown(op.attr("values", ir.ArrayAttr))}')


@dialect.verifies(_MODE_BY_ID)
def mode_takes_symbols(op: Operation) -> Faults:
    if (mode := op.enum("execution_mode")) not in ("SubgroupsPerWorkgroupId", "LocalSizeId", "LocalSizeHintId"):
        yield f"expected ExecutionMode that takes extra operands that are <id> operands, got: {mode}"
    if not (values := op.attr("values", ir.ArrayAttr).items):
        yield "expected at least one value operand"
    for value in values:
        if not isinstance(value, ir.SymbolRefAttr) or len(value.path) > 1:
            yield "expected value operands to be symbol reference"
        elif symbols.resolve(op, value) is None:
            yield f"cannot find symbol referenced by value operand: {value.path[0]}"
