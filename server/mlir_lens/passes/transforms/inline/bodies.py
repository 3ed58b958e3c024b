"""Puts the body of a function in the place of one call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir_lens.analysis.calls import arguments_of, callee_of
from mlir_lens.ir import Block, Operation, symbols
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.locations import CallSiteLoc
from mlir_lens.passes.transforms.inline.builder import Inlining
from mlir_lens.passes.transforms.inline.rules import (
    AfterInlining,
    InlinableCall,
    Jump,
    Movable,
    PassedValues,
    TakesBodies,
)


def _is_straight(blocks: Sequence[Block]) -> bool:
    return len(blocks) == 1 and Jump.of(blocks[0].terminator.kind) is not None


def can_inline(call: Operation, callee: Operation) -> bool:
    host, body = call.parent, callee.regions[0]
    if host is None or call.has_trait("IsTerminator") or any(op.is_opaque for op in body.walk()):
        return False
    if body.entry.argument_types != tuple(each.type for each in arguments_of(call)):
        return False
    if symbols.nearest_table(call) is not symbols.nearest_table(callee):
        return False  # the names in its body would mean something else
    if host.has_trait("SingleBlock") and not _is_straight(body.blocks):
        return False
    if not all(test and test(call, callee) for test in (InlinableCall.of(call.kind), TakesBodies.of(host.kind))):
        return False
    return all((test := Movable.of(op.kind)) and test(op, host) for op in body.walk())


def _splits_its_block(call: Operation) -> bool:
    callee, host = callee_of(call), call.parent
    has_blocks = callee is not None and bool(callee.regions) and len(callee.regions[0].blocks) > 1
    return has_blocks and host is not None and not host.has_trait("SingleBlock")


@contextmanager
def in_short_blocks(build: Inlining, calls: Sequence[Operation]) -> Iterator[None]:
    """Meanwhile each of these that may split its block starts one. Else each would move all the ops after it."""
    cuts = [build.split_block(call) for call in reversed(calls) if _splits_its_block(call)]
    try:
        yield
    finally:
        are_cuts = set(cuts)
        for region in filter(None, {cut.region for cut in cuts}):
            whole: list[Block] = []
            for block in region.blocks:
                if block not in are_cuts:
                    whole.append(block)
                    continue
                for op in block.ops:
                    whole[-1].insert(op)
            region.set_blocks(whole)


def _join(build: Inlining, call: Operation, blocks: Sequence[Block]) -> None:
    """The returns branch to a new block, which has all that follows the call."""
    rest = build.split_block(call)
    for result in call.results:
        build.replace_value(result, rest.add_argument(result.type))
    for block in blocks:
        if jump := Jump.of((end := block.terminator).kind):
            build.start(end)
            build.op(jump, end.operands, successors=[rest])
            end.erase()


def inline_call(build: Inlining, call: Operation, callee: Operation) -> list[Operation]:
    """Gives the copies of the function's ops, without its returns."""
    build.start(call)
    cloner = Cloner()
    body = cloner.region(callee.regions[0])
    entry, *others = blocks = list(body.blocks)
    pass_values = PassedValues.of(callee.kind)
    passed = pass_values(build, call, callee, blocks) if pass_values else arguments_of(call)
    for argument, value in zip(entry.arguments, passed, strict=True):
        argument.replace_uses(value)
    entry.set_arguments(())
    for op in cloner.ops.values():
        if op.location and call.location:
            op.location = CallSiteLoc(op.location, call.location)
    if mend := AfterInlining.of(callee.kind):
        mend(build, call, blocks)
    build.start(call)
    if _is_straight(blocks):
        build.replace(call, build.splice(entry, ()))
    else:
        home = build.block
        _join(build, call, blocks)
        build.move_to_end(home)
        build.inline_block(entry, ())
        if others:
            assert call.block
            build.inline_region(body, call.block)
        call.erase()
    return [op for op in cloner.ops.values() if op.block]
