"""`affine.delinearize_index` and `affine.linearize_index` in MLIR 19 and 23."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.common.relations import relation_about
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation, Type

dialect = Dialect("affine")


@dialect.defines("affine", since=23)
def complete_relations(facts: DialectFacts) -> None:
    relation_about(facts["ops"]["delinearize_index"], "must match")["transform"] = ["first_type", "$self"]
    each_matches = ["all", "$multi_index", ["==", "$item", "$linear_index"]]
    relation_about(facts["ops"]["linearize_index"], "must match")["test"] = each_matches


@dialect.term_function("first_type")
def first_type(types: Type | tuple[Type, ...]) -> Type:
    return types if isinstance(types, ir.Type) else types[0]


@dialect.verifies("affine.delinearize_index", until=19)
def gives_exactly_one_index_for_each_basis_element(op: Operation) -> Faults:
    if not (basis := op.operand_group("dynamic_basis")):
        yield "basis should not be empty"
    if len(basis) != len(op.results):
        yield "should return an index for each basis element"
