"""Functions and graphs. Selections and loops become merge instructions, and block arguments become phis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Id, Instruction, Section, blaming, instruction, literal_words, number_words
from mlir_lens.backends.spirv.decorations import decorate
from mlir_lens.backends.spirv.instructions import bind_global, encode
from mlir_lens.backends.spirv.scope import Scope
from mlir_lens.dialects.spirv.attributes import DECORATION
from mlir_lens.dialects.spirv.control_flow import operands_of_one_case, operands_of_one_side
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.locations import FileLoc
from mlir_lens.passes.origins import location_of
from mlir_lens.passes.patterns import Refusal

_CONSTRUCTS = ("spirv.mlir.loop", "spirv.mlir.selection")


def _reached_from(start: Block, *ends: Block) -> Iterator[Block]:
    """Depth first, so that each block comes after those that dominate it. Without `start` and `ends`."""
    seen, pending = {start, *ends}, list(reversed(start.terminator.successors))
    while pending:
        if (block := pending.pop()) not in seen:
            seen.add(block)
            yield block
            pending += reversed(block.terminator.successors)


class _Body:
    def __init__(self, scope: Scope, entry: Block) -> None:
        self._scope = scope
        self._entry = entry
        self._labels: defaultdict[Block, Id] = defaultdict(scope.binary.new_id)
        self._phis: dict[Block, list[Instruction]] = {}
        self._variables: list[Instruction] = []
        self._code: list[Instruction] = []
        self._current = self._labels[entry]
        """The block being written. One of MLIR's becomes several where it holds a selection or a loop."""
        self._line: tuple[str, int] | None = None

    def written(self) -> list[Instruction]:
        self._write_ops(self._entry.ops)
        for block in _reached_from(self._entry):
            self._write_block(block)
        return [instruction("Label", self._labels[self._entry]), *self._variables, *self._code]

    def _add(self, opcode: str, *operands: int) -> None:
        self._code.append(instruction(opcode, *operands))

    # Blocks

    def _phis_of(self, block: Block) -> list[Instruction]:
        if block not in self._phis:
            scope = self._scope
            self._phis[block] = [
                instruction("Phi", scope.declarations.type(each.type), scope.define(each)) for each in block.arguments
            ]
        return self._phis[block]

    def _start(self, label: Id) -> None:
        self._current, self._line = label, None
        self._add("Label", label)

    def _open(self, block: Block) -> None:
        self._start(self._labels[block])
        self._code += self._phis_of(block)

    def _write_block(self, block: Block) -> None:
        self._open(block)
        self._write_ops(block.ops)

    # Ops

    def _write_ops(self, ops: Sequence[Operation], merge: Instruction | None = None) -> None:
        """`merge` goes right before the branch that ends them."""
        for op in ops:
            with blaming(op):
                if bind_global(op, self._scope):
                    continue
                if op.name in _CONSTRUCTS:
                    self._write_construct(op)
                    continue
                self._note_line(op)
                if op.successors and op.kind.dialect == "spirv":
                    self._code += [*filter(None, [merge]), self._branch(op)]
                elif op.name == "spirv.Variable":
                    self._write_variable(op)
                else:
                    self._code.append(encode(op, self._scope))

    def _note_line(self, op: Operation) -> None:
        place = location_of(op)
        if isinstance(place, FileLoc) and (place.file, place.line) != self._line:
            self._line = place.file, place.line
            self._add("Line", self._scope.binary.string(place.file), place.line, place.column)

    def _write_variable(self, op: Operation) -> None:
        """Variables must open the function. One from a later block gets its value anew each time that block runs."""
        self._variables.append(variable := encode(op, self._scope))
        if op.operands and op.block is not self._entry:
            self._add("Store", self._scope.value(op.result), variable.pop())

    # Control flow

    def _branch(self, op: Operation) -> Instruction:
        if op.name == "spirv.Branch":
            return instruction("Branch", *self._edges(op, [op.operands]))
        choice = op.operands[0]
        if op.name == "spirv.BranchConditional":
            labels = self._edges(op, [operands_of_one_side(op, side) for side in range(2)])
            weights = literal_words(op.attributes.get("branch_weights", ir.UNIT))
            return instruction("BranchConditional", self._scope.value(choice), *labels, *weights)
        default, *labels = self._edges(op, [operands_of_one_case(op, at) for at in range(len(op.successors))])
        literals = op.attr("literals", ir.DenseElementsAttr).values if labels else ()
        cases = [(*number_words(literal, choice.type), label) for literal, label in zip(literals, labels, strict=True)]
        return instruction("Switch", self._scope.value(choice), default, *(word for case in cases for word in case))

    def _edges(self, op: Operation, forwarded: Sequence[Sequence[Value]]) -> list[Id]:
        """The labels of its successors, whose phis learn what comes from here."""
        passed: dict[Block, list[Id]] = {}
        for block, values in zip(op.successors, forwarded, strict=True):
            ids = list(map(self._scope.value, values))
            if passed.setdefault(block, ids) != ids:
                raise Refusal("it passes different values to one block, and a phi has one value for each predecessor")
        for block, ids in passed.items():
            for phi, value in zip(self._phis_of(block), ids, strict=True):
                phi += (value, self._current)
        return [self._labels[block] for block in op.successors]

    def _write_construct(self, op: Operation) -> None:
        if not (blocks := op.regions[0].blocks):
            return
        (self._write_loop if op.name == "spirv.mlir.loop" else self._write_selection)(op, blocks)
        self._open(blocks[-1])
        for result, value in zip(op.results, blocks[-1].terminator.operands, strict=True):
            self._scope.values[result] = self._scope.value(value)

    def _write_selection(self, op: Operation, blocks: Sequence[Block]) -> None:
        header, end = blocks[0], blocks[-1]
        merge = instruction("SelectionMerge", self._labels[end], *literal_words(op.attributes["selection_control"]))
        self._add("Branch", self._labels[header])
        self._open(header)
        self._write_ops(header.ops, None if header.terminator.name == "spirv.Branch" else merge)
        for block in _reached_from(header, end):
            self._write_block(block)

    def _write_loop(self, op: Operation, blocks: Sequence[Block]) -> None:
        entry, header, *_, latch, end = blocks
        control = literal_words(op.attributes["loop_control"])
        merge = instruction("LoopMerge", self._labels[end], self._labels[latch], *control)
        self._write_ops(entry.ops)
        self._open(header)
        if header.terminator.name in ("spirv.Branch", "spirv.BranchConditional") and not any(
            inner.name in _CONSTRUCTS for inner in header.ops
        ):
            self._write_ops(header.ops, merge)
        else:
            # The block that the back edge leads to must itself hold the merge instruction.
            rest = self._scope.binary.new_id()
            self._code += [merge, instruction("Branch", rest)]
            self._start(rest)
            self._write_ops(header.ops)
        for block in (*_reached_from(header, latch, end), latch):
            self._write_block(block)


def write_function(op: Operation, scope: Scope) -> None:
    type, blocks, type_id = signature_of(op), op.regions[0].blocks, scope.declarations.type
    result = type_id(type.results[0] if type.results else ir.NONE)
    control = literal_words(op.attributes["function_control"])
    code = [instruction("Function", result, scope.symbol(op), *control, type_id(type))]
    for at, argument in enumerate(blocks[0].arguments if blocks else map(Value, type.inputs)):
        code.append(instruction("FunctionParameter", type_id(argument.type), parameter := scope.define(argument)))
        if ir.is_dialect_attr(decoration := attributes_at(op, "arg_attrs", at).get(DECORATION), DECORATION):
            decorate(scope.binary, parameter, decoration.parameters[0])
    if blocks:
        code += _Body(scope, blocks[0]).written()
    scope.binary.extend(Section.FUNCTIONS, [*code, instruction("FunctionEnd")])


def write_graph(op: Operation, scope: Scope) -> None:
    if len(op.regions[0].blocks) != 1:
        raise Refusal("a graph's body must be one block")
    block, declarations = op.regions[0].entry, scope.declarations
    code = [instruction("GraphARM", declarations.graph_type(signature_of(op)), scope.symbol(op))]
    for at, argument in enumerate(block.arguments):
        type = declarations.type(argument.type)
        code.append(instruction("GraphInputARM", type, scope.define(argument), declarations.integer(at)))
    for inner in block.ops[:-1]:
        with blaming(inner):
            if not bind_global(inner, scope):
                code.append(encode(inner, scope))
    for at, output in enumerate(block.terminator.operands):
        code.append(instruction("GraphSetOutputARM", scope.value(output), declarations.integer(at)))
    scope.binary.extend(Section.GRAPHS, [*code, instruction("GraphEndARM")])
