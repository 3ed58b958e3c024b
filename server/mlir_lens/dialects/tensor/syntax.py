"""What the tensor dialect's formats need."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.common.relations import derive, relation_about
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("tensor")

_NAMED_AFTER_THEIR_OP = ("cast", "concat", "dim", "from_elements", "gather", "rank", "reshape", "scatter", "splat")
_RESULT_NAMES = {
    **{name: name for name in _NAMED_AFTER_THEIR_OP},
    "collapse_shape": "collapsed",
    "expand_shape": "expanded",
    "extract": "extracted",
    "extract_slice": "extracted_slice",
    "generate": "generated",
    "insert": "inserted",
    "insert_slice": "inserted_slice",
    "pad": "padded",
}

dialect.names_results(*(f"tensor.{name}" for name in _RESULT_NAMES))(
    lambda op: [_RESULT_NAMES[op.name.removeprefix("tensor.")]]
)


@dialect.defines("tensor")
def complete_relations(facts: DialectFacts) -> None:
    derive(relation_about(facts["ops"]["from_elements"], "operand types"), "result", "elements", "type_of_each_element")
