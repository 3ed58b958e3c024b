"""The rules of the traits and interfaces that many dialects share."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, plain
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.ir import Operation, Type, Unknowable
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.op_parser import InferenceError, ResultTypes

dialect = Dialect("builtin")

CompatibleResults: Hook[Callable[[Operation, Sequence[object]], bool]] = Hook()
"""Whether an op's result types go with the inferred ones, where they need not be equal."""


def _definition(op: Operation) -> OpDefinition:
    assert isinstance(op.kind, OpDefinition)
    return op.kind


@dialect.verifies("HasParent")
def has_parent(op: Operation) -> Faults:
    parents = _definition(op).facts.get("parents")
    if parents and (op.parent is None or op.parent.name not in parents):
        yield f"expects parent op {'to be one of ' * (len(parents) > 1)}'{', '.join(parents)}'"


@dialect.verifies("SingleBlock")
def has_single_block(op: Operation) -> Faults:
    for index, region in enumerate(op.regions):
        if len(region.blocks) > 1:
            yield f"expects region #{index} to have 0 or 1 blocks"
        if region.blocks and not op.has_trait("NoTerminator") and region.entry.last is None:
            yield "expects a non-empty block"


@dialect.verifies_last("SingleBlockImplicitTerminator")
def ends_with_its_terminator(op: Operation) -> Faults:
    terminator = _definition(op).facts.get("terminator")
    for region in op.regions:
        if terminator and region.blocks and (last := region.entry.last) and last.name != terminator:
            if last.kind.is_registered and not last.has_trait("IsTerminator"):
                continue  # that op is blamed for leaving its block without a terminator
            note = f"in custom textual format, the absence of terminator implies '{terminator}'"
            yield Fault(f"expects regions to end with '{terminator}', found '{last.name}'", notes=((None, note),))


@dialect.verifies("NoRegionArguments")
def regions_take_nothing(op: Operation) -> Faults:
    for index, region in enumerate(op.regions):
        if region.blocks and region.entry.arguments:
            yield f"region {f'#{index} ' * (len(op.regions) > 1)}should have no arguments"


@dialect.verifies("IsTerminator")
def is_last(op: Operation) -> Faults:
    if op.next is not None:
        yield "must be the last operation in the parent block"


@dialect.verifies("SameTypeOperands")
def operands_have_one_type(op: Operation) -> Faults:
    if len(set(op.operand_types)) > 1:
        yield "requires all operands to have the same type"


def _all_types(op: Operation) -> tuple[Type, ...]:
    return op.operand_types + op.result_types


@dialect.verifies("SameOperandsAndResultType")
def all_have_one_type(op: Operation) -> Faults:
    types = _all_types(op)
    if not op.operands:
        yield "expected 1 or more operands, but found 0"
    if len(set(types)) > 1:
        model = op.result_types[0] if op.results else types[0]
        if any(
            ir.element_of(each) is not ir.element_of(model) or not ir.have_compatible_shapes([each, model])
            for each in types
        ):
            yield "requires the same type for all operands and results"
        if len({each.encoding for each in types if isinstance(each, ir.TensorType) and each.has_rank}) > 1:
            yield "requires the same encoding for all operands and results"


def _have_one_shape(types: tuple[Type, ...]) -> bool:
    is_scalable = {bool(each.scalable) for each in types if isinstance(each, ir.VectorType)}
    return ir.have_compatible_shapes(types) and len(is_scalable) < 2


@dialect.verifies("SameOperandsAndResultShape")
def all_have_one_shape(op: Operation) -> Faults:
    if not _have_one_shape(_all_types(op)):
        yield "requires the same shape for all operands and results"


@dialect.verifies("SameOperandsShape")
def operands_have_one_shape(op: Operation) -> Faults:
    if not _have_one_shape(op.operand_types):
        yield "requires the same shape for all operands"


@dialect.verifies("SameOperandsElementType")
def operands_have_one_element_type(op: Operation) -> Faults:
    if len(set(map(ir.element_of, op.operand_types))) > 1:
        yield "requires the same element type for all operands"


@dialect.verifies("SameOperandsAndResultElementType")
def all_have_one_element_type(op: Operation) -> Faults:
    if len(set(map(ir.element_of, _all_types(op)))) > 1:
        yield "requires the same element type for all operands and results"


@dialect.verifies("Elementwise")
def maps_over_elements(op: Operation) -> Faults:
    def mapped(types: tuple[Type, ...]) -> tuple[Type, ...]:
        return tuple(each for each in types if isinstance(each, ir.VectorType | ir.TensorType))

    operands, results = mapped(op.operand_types), mapped(op.result_types)
    if results and not operands:
        yield "if a result is non-scalar, then at least one operand must be non-scalar"
    if operands and not results:
        yield "if an operand is non-scalar, then there must be at least one non-scalar result"
    if operands and len(results) != len(op.results):
        yield "if an operand is non-scalar, then all results must be non-scalar"
    bases = {(type(each), isinstance(each, ir.ShapedType) and each.has_rank) for each in operands + results}
    if len(bases) > 1 or not _have_one_shape(operands + results):
        yield "all non-scalar operands/results must have the same shape and base type"


@dialect.verifies_last("InferTypeOpInterface")
def results_are_as_inferred(op: Operation) -> Faults:
    if (infer := ResultTypes.of(op.kind)) is None:
        return
    try:
        inferred = tuple(infer(op))
    except InferenceError as error:
        yield plain(str(error))
        return
    accepts = CompatibleResults.of(op.kind)
    if inferred != op.result_types and not (accepts and accepts(op, inferred)):
        actual = f"return type(s) of operation {ir.quoted(op.result_types)}"
        yield f"inferred type(s) {ir.quoted(inferred)} are incompatible with {actual}"


@dialect.verifies("BranchOpInterface")
def passes_what_successors_take(op: Operation) -> Faults:
    forwarded = SuccessorOperands.of(op.kind)
    for index, successor in enumerate(op.successors if forwarded else ()):
        assert forwarded
        operands, arguments = forwarded(op, index), successor.arguments
        if successor.region is None:
            raise Unknowable  # an undefined block, reported where it is named
        if len(operands) != len(arguments):
            yield plain(
                f"branch has {len(operands)} operands for successor #{index}, but target block has {len(arguments)}"
            )
        for at, (operand, argument) in enumerate(zip(operands, arguments, strict=True)):
            if operand.type is not argument.type:
                yield plain(f"type mismatch for bb argument #{at} of successor #{index}")


@dialect.verifies("WeightedBranchOpInterface")
def has_a_weight_for_each_successor(op: Operation) -> Faults:
    weights = op.optional_attr("branch_weights", ir.DenseArrayAttr)
    if weights and weights.values and len(weights.values) != len(op.successors):
        counts = f"{len(weights.values)} vs {len(op.successors)}"
        yield plain(f"expects number of branch weights to match number of successors: {counts}")
    if weights and weights.values and not any(weights.values):
        yield plain("branch weights cannot all be zero")


@dialect.verifies("SymbolOpInterface")
def is_a_symbol(op: Operation) -> Faults:
    slot = _definition(op).attribute_slots.get("sym_name")
    if "sym_name" not in op.attributes and slot and slot.get("optional"):
        return
    if op.symbol_name is None:
        yield "requires string attribute 'sym_name'"
    visibility = op.attributes.get("sym_visibility")
    if visibility and not isinstance(visibility, ir.StringAttr):
        yield f"requires visibility attribute 'sym_visibility' to be a string attribute, but got {visibility}"
    if isinstance(visibility, ir.StringAttr) and visibility.value not in ("public", "private", "nested"):
        yield f'visibility expected to be one of ["public", "private", "nested"], but got {visibility}'
    if (parent := op.parent) and parent.kind.is_registered and not parent.has_trait("SymbolTable"):
        yield "symbol's parent must have the SymbolTable trait"


@dialect.verifies("SymbolTable")
def is_a_symbol_table(op: Operation) -> Faults:
    if len(op.regions) != 1:
        yield "Operations with a 'SymbolTable' must have exactly one region"
    if len(op.regions[0].blocks) != 1:
        yield "Operations with a 'SymbolTable' must have exactly one block"
