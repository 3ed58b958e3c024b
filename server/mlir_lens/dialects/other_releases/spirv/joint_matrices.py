"""Intel's joint matrices, which MLIR 20 dropped."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, handwritten_facts
from mlir_lens.dialects.dialect import Dialect, Faults, Reader, plain
from mlir_lens.dialects.spirv.type_syntax import next_case, parse_element, parse_sizes
from mlir_lens.dialects.spirv.types import JOINT_MATRIX, PointerType, is_scalar
from mlir_lens.interfaces.threads import Collective, Level
from mlir_lens.ir import Operation, Show, Type

dialect = Dialect("spirv", until=19)

_ACCESSES = ("spirv.INTEL.JointMatrixLoad", "spirv.INTEL.JointMatrixStore")
_PRODUCT = "spirv.INTEL.JointMatrixMad"

dialect.class_test("spirv.JointMatrixINTELType")(lambda type: ir.is_dialect_type(type, JOINT_MATRIX))
dialect.implements(Collective, *_ACCESSES, _PRODUCT)(lambda op: Level.__members__.get(str(op.enum("scope")).upper()))


@dialect.defines("spirv")
def add_type(facts: DialectFacts) -> None:
    facts["types"]["jointmatrix"] = handwritten_facts("rows", "columns", "element_type", "layout", "scope")


@dialect.parses_parameters(f"!{JOINT_MATRIX}")
def parse_joint_matrix(p: Reader) -> Sequence[Any]:
    p.expect("<")
    parameters = (
        *parse_sizes(p, 2, "expected rows and columns size"),
        parse_element(p),
        next_case(p, "MatrixLayout", "invalid matrixLayout <id> attribute specification: {}"),
        next_case(p, "Scope", "invalid scope <id> attribute specification: {}"),
    )
    p.expect(">")
    return parameters


@dialect.prints_parameters(f"!{JOINT_MATRIX}")
def spell_joint_matrix(show: Show, rows: int, columns: int, element: Type, layout: str, scope: str) -> str:
    return f"<{rows}x{columns}x{show(element)}, {layout}, {scope}>"


@dialect.verifies(*_ACCESSES)
def accesses_plain_elements(op: Operation) -> Faults:
    pointer = op.operand("pointer").typed(PointerType)
    if not isinstance(pointer.pointee, ir.VectorType) and not is_scalar(pointer.pointee):
        yield plain(f"Pointer must point to a scalar or vector type but provided {pointer.pointee!r}")
    if (storage := pointer.storage_class) not in ("Workgroup", "CrossWorkgroup", "UniformConstant", "Generic"):
        yield plain(f"Pointer storage class must be Workgroup or CrossWorkgroup but provided {storage}")


@dialect.verifies(_PRODUCT)
def operands_fit_each_other(op: Operation) -> Faults:
    a, b, c = (operand.typed(ir.DialectType) for operand in op.operands)
    if (a["rows"], a["columns"], b["columns"]) != (c["rows"], b["rows"], c["columns"]):
        yield "matrix size must match"
    if not a["scope"] == b["scope"] == c["scope"]:
        yield "matrix scope must match"
    if a["element_type"] is not b["element_type"]:
        yield "matrix element type must match"
