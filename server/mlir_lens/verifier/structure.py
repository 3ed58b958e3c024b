"""The rules that hold for every op: dominance, isolation, terminators and successors."""

from mlir_lens.ir import TOKEN, Block, Operation, Region, Value, dominance, symbols
from mlir_lens.ir.tracking import record
from mlir_lens.syntax.printing.printer import Printer, SourceNaming
from mlir_lens.syntax.tree.items import Body
from mlir_lens.verifier.rules import Fault, Faults, plain


def _home(value: Value) -> Block | None:
    return value.raw_owner.block if isinstance(value.raw_owner, Operation) else value.raw_owner


def has_plain_operands(op: Operation) -> bool:
    """The usual case, told quickly: each is defined earlier in the op's block, or in one around it."""
    for operand in op.operands:
        definer, user = operand.raw_owner, op
        home = definer.block if type(definer) is Operation else definer
        while user.block is not home:
            block = user.block
            if block is None or block.region is None or (outer := block.region.raw_parent) is None:
                return False
            if "IsIsolatedFromAbove" in outer.kind.traits:
                return False
            user = outer
        if type(definer) is Operation and definer.order >= user.order:
            return False
    return True


def operands_are_available(op: Operation) -> Faults:
    block = op.block
    for index, operand in enumerate(op.operands):
        value = operand.defined
        record(value)  # a guessed argument has no home until its header is mended
        home = _home(value)
        if home is None or block is None:
            continue
        inner, isolated = op, None
        while inner.block and inner.block.region is not home.region and (outer := inner.raw_parent):
            isolated = isolated or (outer if outer.has_trait("IsIsolatedFromAbove") else None)
            inner = outer
        if isolated:
            notes = ((isolated, "required by region isolation constraints"),)
            yield Fault("using value defined outside the region", notes=notes)
        if not dominance.dominates(value, op) and dominance.is_reachable(block):
            yield plain(f"operand #{index} does not dominate this use", notes=((value, _where(value, op)),))


def _where(value: Value, user: Operation) -> str:
    home = _home(value)
    assert home and home.region and user.block
    is_local = home.region is user.block.region
    relation = "in the same region" if is_local else "in a parent region"
    if isinstance(value.raw_owner, Operation):
        return f"operand defined here (op {'in the same block' if home is user.block else relation})"
    return f"operand defined as a block argument (block #{home.region.blocks.index(home)} {relation})"


def _needs_terminator(region: Region) -> bool:
    owner = region.parent
    return len(region.blocks) > 1 or not (
        owner is None or not owner.kind.is_registered or owner.has_trait("NoTerminator")
    )


class _Outline(Printer):
    def region(self, region: Region, **_: bool) -> None:
        self.write("{...}")


def ends_its_block(op: Operation) -> Faults:
    block = op.block
    if block is None or block.region is None:
        return
    if op.successors and op.next is not None:
        yield plain("operation with block successors must terminate its parent block")
    is_unterminated = op.raw_next is None and op.kind.is_registered and not op.has_trait("IsTerminator")
    if is_unterminated and _needs_terminator(block.region):
        printer = _Outline(SourceNaming())
        printer.is_generic = True
        printer.op(op)
        yield plain(f"block with no terminator, has {printer.take_text()}")


def blocks_are_whole(op: Operation) -> Faults:
    for index, region in enumerate(op.regions):
        blocks = region.blocks
        if len(blocks) > 1 and op.has_trait("HasOnlyGraphRegion"):
            yield f"expects graph region #{index} to have 0 or 1 blocks"
        if blocks and blocks[0].name:
            record(dominance.control_flow_key(region))
            if any(blocks[0] in dominance.successors_of(block) for block in blocks):
                yield plain("entry block of region may not have predecessors")
        if (
            len(blocks) > 1
            and isinstance(blocks[0].origin, Body)
            and blocks[0].raw_first is None
            and blocks[0].arguments
        ):
            yield plain("invalid block name in region with named arguments", at=blocks[1])
        if any(block.raw_first is None for block in blocks) and _needs_terminator(region):
            yield plain("empty block: expect at least a terminator")
        for block in blocks:
            yield from _token_arguments(op, block, is_entry=block is blocks[0])


def _token_arguments(op: Operation, block: Block, *, is_entry: bool) -> Faults:
    for at, argument in enumerate(block.arguments):
        if argument.type is not TOKEN:
            continue
        if not is_entry:
            yield plain(f"token block argument #{at} is only allowed in a region entry block", at=block)
        elif op.kind.is_registered and not op.has_trait("TokenProducerTrait"):
            yield plain(
                f"token entry block argument #{at} requires the parent operation to have the TokenProducerTrait"
            )


def is_defined_once(op: Operation) -> Faults:
    """For any op that has a `sym_name`."""
    table = op.parent
    if table and op.symbol_name is not None and table.has_trait("SymbolTable"):
        first = symbols.lookup_in(table, op.symbol_name)
        if first is not None and first is not op:
            notes = ((first, "see existing symbol definition here"),)
            yield plain(f"redefinition of symbol named '{op.symbol_name}'", notes=notes)
