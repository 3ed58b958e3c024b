"""The terminator that a block lacks, or should have in place of the one that it has."""

import re
from collections.abc import Iterator
from itertools import islice, product

from mlir_lens import ir
from mlir_lens.document.advice.mistakes import Mistake, Suggestion, respelling
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.visibility import nearest_of_types, values_at
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.ir import Block, Operation, Type
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.tree.items import Body, Item, LabelItem, OpItem
from mlir_lens.text.diagnostics import Fix
from mlir_lens.text.edits import Edit
from mlir_lens.text.suggestions import similar

_NO_TERMINATOR = ("block with no terminator", "empty block")
_USUAL_NAMES = ("return", "yield", "terminator")
_ENDS_THE_PROGRAM = ("llvm.resume", "llvm.unreachable", "spirv.EXT.EmitMeshTasks", "spirv.Kill", "spirv.Unreachable")
_LONGEST_LINE = 1_000
_MOST_BLOCKS = 16
_MOST_CHOICES = 8
_REST_OF_LINE = re.compile(r"[ \t]*(?://[^\r\n]*)?(?=(\r?\n))")


def is_for_lack_of_one(chunk: Chunk, op: Operation, message: str) -> bool:
    """Whether the op's error may be. An implied terminator has no operands, so it does not always do."""
    lacks_operands = bool(op.results) and any(block.last and not block.last.origin for _, block in _blocks(chunk, op))
    return message.startswith(_NO_TERMINATOR) or not op.origin or lacks_operands


def suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    chunk, item, error = mistake
    if not isinstance(item, OpItem) or error.span != item.name_span:
        return
    op, body = item.op, item.body
    if error.message.startswith(_NO_TERMINATOR[0]) and body.owner and op.block:
        others = [each for each in _unfinished(chunk, body.owner.op) if each[1] is not op.block]
        yield from _additions(chunk, [(body, op.block), *others])
    elif not mistake.is_in_syntax and (blocks := _unfinished(chunk, op)):
        yield from _additions(chunk, blocks)
    # A wrong terminator may be blamed on the op around it.
    for last in (op, *(block.last for _, block in _blocks(chunk, op) if block.last)):
        if last.block and last.next is None and isinstance(last.origin, OpItem) and _is_meant_as_one(last.origin):
            yield from ([each] for each in _replacements(chunk, last.origin, last.block))


def _blocks(chunk: Chunk, op: Operation) -> list[tuple[Body, Block]]:
    """An empty region is given the block that it would have."""
    scopes = [chunk.scopes[body] for body in op.origin.bodies] if isinstance(op.origin, Item) else []
    return [(scope.body, block) for scope in scopes for block in scope.region.blocks[:_MOST_BLOCKS] or [scope.entry]]


def _last_written(block: Block) -> Item | None:
    last = block.last if block.last is None or block.last.origin else block.last.previous
    origin = last.origin if last else block.origin
    return origin if isinstance(origin, Item) else None


def _unfinished(chunk: Chunk, op: Operation) -> list[tuple[Body, Block]]:
    """The blocks whose text has no terminator."""

    def is_unfinished(last: Operation | None) -> bool:
        return not (last and last.origin) or (last.kind.is_registered and not last.has_trait("IsTerminator"))

    return [] if op.has_trait("NoTerminator") else [each for each in _blocks(chunk, op) if is_unfinished(each[1].last)]


# What may end a block


@memoized()
def _terminators_of(owner: OpDefinition) -> list[OpDefinition]:
    """Those that are made for it, or else those of its dialect that stand anywhere."""
    context = owner.context
    if "terminator" in owner.facts:
        return list(filter(None, [context.definition(owner.facts["terminator"])]))
    dialect = context.load(owner.dialect)
    assert dialect
    parents = {
        f"{dialect.name}.{mnemonic}": facts.get("parents", ())
        for mnemonic, facts in dialect.facts["ops"].items()
        if "IsTerminator" in facts.get("traits", ()) and not facts.get("successors")
    }
    own = [name for name in parents if owner.name in parents[name]]
    general = [name for name in parents if not parents[name] and name not in _ENDS_THE_PROGRAM]
    return sorted(filter(None, map(context.definition, own or general)), key=lambda op: "ReturnLike" not in op.traits)


def _handed_back(owner: Operation, block: Block) -> list[tuple[Type, ...]]:
    """The types that the block's terminator may have to take."""
    if signature := known_signature(owner):
        return [signature.results]
    elements = tuple(map(ir.element_of, owner.result_types))
    last_argument = tuple(argument.type for argument in block.arguments[-1:])
    return list(dict.fromkeys([owner.result_types, elements, owner.operand_types, last_argument]))


def _endings(chunk: Chunk, body: Body, block: Block, *, without: Item | None = None) -> Iterator[str]:
    """Whole ops, with the nearest values that fit as their operands."""
    if body.owner is None or not isinstance(kind := body.owner.form.kind, OpDefinition):
        return
    values = values_at(chunk.scopes[body], _last_written(block), is_inside=without is not None)
    for terminator in _terminators_of(kind):
        name, arities = _written(terminator, body), [group.arity for group in terminator.operands.all]
        if arities == ["one", "variadic"]:  # a condition comes first
            if not all(condition := nearest_of_types(values, [ir.I1])):
                continue
            name, arities = f"{name}({condition[0]})", arities[1:]
        for types in _handed_back(body.owner.op, block) if arities else [()]:
            names = nearest_of_types(values, types)
            if all(names) and (len(types) == 1 or arities != ["one"]):
                yield f"{name} {', '.join(names)} : {', '.join(map(str, types))}" if names else name


def _written(terminator: OpDefinition, body: Body) -> str:
    """Only `func`'s is commonly written without its dialect."""
    return "return" if (terminator.name, body.default_dialect) == ("func.return", "func") else terminator.name


# Missing ones


def _additions(chunk: Chunk, blocks: list[tuple[Body, Block]]) -> Iterator[list[Suggestion]]:
    choices = [list(_endings(chunk, body, block)) for body, block in blocks]
    places = [_last_written(block) or body.owner for body, block in blocks]
    for endings in islice(product(*choices), _MOST_CHOICES):
        edits = (_appended(chunk, *place, ending) for place, ending in zip(blocks, endings, strict=True))
        title = "Add " + " and ".join(f"'{each}'" for each in dict.fromkeys(endings))
        needs = tuple((item, ending) for item, ending in zip(places, endings, strict=True) if item)
        yield [Suggestion(Fix(title, tuple(sorted(edits))), needs=needs)]


def _appended(chunk: Chunk, body: Body, block: Block, ending: str) -> Edit:
    """On a line of its own after any comment, unless the region's brace closes on that line."""
    last = _last_written(block)
    end = last.span.end if last else body.start
    rest = _REST_OF_LINE.match(chunk.slice(end, min(end + _LONGEST_LINE, chunk.source.pieces.length)))
    if rest is None:
        return Edit(end, end, f" {ending}" + " " * (end == body.span.end))
    model = last or body.owner
    start = model.start if model else 0
    line = chunk.slice(max(start - _LONGEST_LINE, 0), start).rpartition("\n")[2]
    indent = line[: len(line) - len(line.lstrip())] + "  " * (last is None or isinstance(last, LabelItem))
    return Edit(end + rest.end(), end + rest.end(), f"{rest[1]}{indent}{ending}")


# Wrong ones


def _is_meant_as_one(item: OpItem) -> bool:
    """Not a return from inside a branch or a loop: that is an early exit, which no terminator there makes."""
    kind, owner = item.form.kind, item.body.owner
    mnemonic = kind.name.rpartition(".")[2].lower()
    usual = (
        [mnemonic] if mnemonic in _USUAL_NAMES else [name for lot in similar(mnemonic, _USUAL_NAMES) for name in lot]
    )
    if owner is None or item.form.successors or item.bodies:
        return False
    is_early_exit = "return" in usual and owner.op.has_trait("RegionBranchOpInterface") and not owner.op.results
    return not is_early_exit and ("IsTerminator" in kind.traits if kind.is_registered else bool(usual))


def _replacements(chunk: Chunk, item: OpItem, block: Block) -> Iterator[Suggestion]:
    """Operands that are written stay."""
    body, kind = item.body, item.body.owner and item.body.owner.form.kind
    is_generic = chunk.slice(item.name_span.start, item.name_span.start + 1) == '"'
    terminators = _terminators_of(kind) if isinstance(kind, OpDefinition) else []
    for terminator in (each for each in terminators if each is not item.form.kind):
        name = f'"{terminator.name}"' if is_generic else _written(terminator, body)
        yield respelling(item.name_span, name)._replace(needs=((item, name),))
    for ending in _endings(chunk, body, block, without=item) if item.span == item.name_span else ():
        yield Suggestion(Fix(f"Change to '{ending}'", (Edit(*item.span, ending),)), needs=((item, ending),))
