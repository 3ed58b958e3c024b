"""Branches, and the structured selections and loops around them."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects import cf
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv.attributes import attribute
from mlir_lens.dialects.spirv.parsing import bare_enum
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.ir import Block, Operation, Value

dialect = Dialect("spirv")

_CONTROLS = {"spirv.mlir.loop": "loop_control", "spirv.mlir.selection": "selection_control"}
_MERGE = "spirv.mlir.merge"
_CONSTRUCTS = "'spirv.mlir.selection' or 'spirv.mlir.loop'"

# Branches

dialect.implements(SuccessorOperands, "spirv.Branch")(cf.all_operands)
dialect.parses_directive("spirv.SwitchOpCases")(cf.parse_cases)
dialect.prints_directive("spirv.SwitchOpCases")(cf.print_cases)


@dialect.implements(SuccessorOperands, "spirv.BranchConditional")
def operands_of_one_side(op: Operation, index: int) -> Sequence[Value]:
    return op.operand_group("falseTargetOperands" if index else "trueTargetOperands")


@dialect.implements(SuccessorOperands, "spirv.Switch")
def operands_of_one_case(op: Operation, index: int) -> Sequence[Value]:
    cases = [op.operand_group("defaultOperands"), *op.nested_operands("targetOperands", "case_operand_segments")]
    return cases[index] if index < len(cases) else ()


@dialect.parses("spirv.BranchConditional")
def parse_conditional(p: OpParser, op: OpState) -> None:
    op.add(p.use(), ir.I1)
    if p.accept("["):
        if_true = p.attribute_of_class(ir.IntegerAttr, ir.I32)
        p.expect(",")
        op.attributes["branch_weights"] = ir.ArrayAttr((if_true, p.attribute_of_class(ir.IntegerAttr, ir.I32)))
        p.expect("]")
    sizes = []
    for _ in range(2):
        p.expect(",")
        successor, uses, types = p.successor_with_operands()
        op.successors.append(successor)
        op.add(uses, types)
        sizes.append(len(uses))
    op.set_segments(1, *sizes)


def _weights(op: Operation) -> list[int] | None:
    listed = op.optional_attr("branch_weights", ir.ArrayAttr)
    return None if listed is None else [item.value for item in listed if isinstance(item, ir.IntegerAttr)]


@dialect.prints("spirv.BranchConditional")
def print_conditional(p: Printer, op: Operation) -> None:
    p.write(f" {p.name(op.operands[0])}")
    if weights := _weights(op):
        p.write(f" {weights}")
    for index, successor in enumerate(op.successors):
        p.write(", ")
        p.successor(successor, operands_of_one_side(op, index))


@dialect.verifies("spirv.BranchConditional")
def has_a_weight_for_each_side(op: Operation) -> Faults:
    if (weights := _weights(op)) is None:
        return
    if len(weights) != 2:
        yield "must have exactly two branch weights"
    if not any(weights):
        yield "branch weights cannot both be zero"


@dialect.verifies("spirv.Switch")
def has_a_literal_for_each_target(op: Operation) -> Faults:
    literals, selector = op.optional_attr("literals", ir.DenseElementsAttr), op.operand("selector").type
    count, targets = literals.type.element_count if literals else 0, len(op.successors) - 1
    if literals and literals.type.element is not selector:
        yield f"'selector' type ({selector!r}) should match literals type ({literals.type.element!r})"
    if count != targets:
        yield f"number of literals ({count}) should match number of targets ({targets})"


@dialect.verifies("spirv.Unreachable")
def is_not_in_an_entry_block(op: Operation) -> Faults:
    if op.block and op.block.region and op.block is op.block.region.entry:
        yield "cannot be used in reachable block"


# Selections and loops


@dialect.parses(*_CONTROLS)
def parse_construct(p: OpParser, op: OpState) -> None:
    name = _CONTROLS[op.kind.name]
    op.attributes[name] = attribute(name, "None")
    if p.accept_keyword("control"):
        p.expect("(")
        op.attributes[name] = bare_enum(p, name)
        p.expect(")")
    op.result_types = p.types() if p.release >= 21 and p.accept("->") else []
    op.regions.append(p.region())


@dialect.prints(*_CONTROLS)
def print_construct(p: Printer, op: Operation) -> None:
    if (control := op.enum(_CONTROLS[op.name])) != "None":
        p.write(f" control({control})")
    p.write(f" -> {p.shown(op.result_types)} " if op.results else " ")
    p.region(op.regions[0])


def _only_op(block: Block, name: str) -> Operation | None:
    last = block.last
    return last if last and last.name == name and last is block.first else None


@dialect.verifies_last(*_CONTROLS)
def merges_in_its_last_block(op: Operation) -> Faults:
    blocks = op.regions[0].blocks
    if blocks and not _only_op(blocks[-1], _MERGE):
        yield f"last block must be the merge block with only one '{_MERGE}' op"
    if early := next((block.terminator for block in blocks[:-1] if block.terminator.name == _MERGE), None):
        if op.kind.release >= 21:
            yield f"should not have '{_MERGE}' op outside the merge block"
        yield plain(f"'{_MERGE}' op can only be used in the last block of {_CONSTRUCTS}", early)


@dialect.verifies_last("spirv.mlir.selection")
def has_a_header(op: Operation) -> Faults:
    if len(op.regions[0].blocks) == 1:
        yield "must have a selection header block"


@dialect.verifies_last("spirv.mlir.loop")
def has_entry_header_and_continue_blocks(op: Operation) -> Faults:
    if not (blocks := op.regions[0].blocks):
        return
    if len(blocks) == 1:
        yield "must have an entry block branching to the loop header block"
    if len(blocks) == 2:
        yield "must have a loop header block branched from the entry block"
    header, branch = blocks[1], _only_op(blocks[0], "spirv.Branch")
    if branch is None or branch.successors != (header,):
        yield "entry block must only have one 'spirv.Branch' op to the second block"
    if len(blocks) == 3:
        yield "requires a loop continue block branching to the loop header block"
    if header not in blocks[-2].terminator.successors:
        yield "second to last block must be the loop continue block that branches to the loop header block"
    if any(header in block.terminator.successors for block in blocks[2:-2]):
        yield "can only have the entry and loop continue block branching to the loop header block"


@dialect.verifies_last(*_CONTROLS, since=23)
def gives_what_it_merges(op: Operation) -> Faults:
    if (blocks := op.regions[0].blocks) and blocks[-1].terminator.operand_types != op.result_types:
        yield f"result types do not match types yielded with `{_MERGE}`"


@dialect.verifies(_MERGE, until=20)
def ends_a_construct(op: Operation) -> Faults:
    if op.parent is None or op.parent.name not in _CONTROLS:
        yield f"expected parent op to be {_CONSTRUCTS}"
