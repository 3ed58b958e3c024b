"""The part of a structured op's hover that shows its formula and its loops."""

import re
from collections.abc import Iterator

from mlir_lens.document import Chunk
from mlir_lens.document.walking import own_length
from mlir_lens.ide.formulas import Formula, operand_names
from mlir_lens.ide.markdown import code, code_block, paragraphs
from mlir_lens.interfaces.structured import Structure, structure_of
from mlir_lens.ir import DYNAMIC, AffineMapAttr, ArrayAttr, DictionaryAttr, Operation, Unknowable
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.syntax.tree.marking import marks_in
from mlir_lens.verifier import verify

_MOST_OPS = 60
_LONGEST_ITEM = 20_000
_USUAL_LOOPS = "ijkl"
_DIMENSIONS = re.compile(r"affine_map\s*<\s*\(([\w\s,$.]*)\)")


def describe_structure(chunk: Chunk, item: OpItem) -> str | None:
    op = item.op
    try:
        structure = None if op.is_opaque or verify(op, chunk.context) else structure_of(op)
    except Unknowable:
        return None
    if structure is None:
        return None
    loops = shown_loop_names(chunk, item, structure)
    names = operand_names(op, structure, loops)
    return paragraphs(
        _formula(chunk, structure, names, loops), _legend(op, structure, names), _table(structure, names, loops)
    )


def _written_dimensions(chunk: Chunk, item: Item, seen: set[str]) -> Iterator[list[str]]:
    """Those of each map that is written in the item, or in an alias that it uses."""
    for span, value, alias in marks_in(chunk.source, item) if own_length(item) <= _LONGEST_ITEM else ():
        if not isinstance(value, AffineMapAttr | ArrayAttr | DictionaryAttr):
            continue
        if found := _DIMENSIONS.match(chunk.slice(*span)):
            yield [name.strip() for name in found[1].split(",")]
        elif alias not in seen and (definition := chunk.source.alias_named(alias)):
            seen.add(alias)
            yield from _written_dimensions(chunk, definition, seen)


def shown_loop_names(chunk: Chunk, item: OpItem, structure: Structure) -> list[str]:
    count = len(structure.iterators)
    written = next((names for names in _written_dimensions(chunk, item, {""}) if len(names) == count), [])
    numbered = [f"d{loop}" for loop in range(count)]
    if count and written and (written != numbered or not structure.loop_names):
        return written
    return list(structure.loop_names or (_USUAL_LOOPS[:count] if count <= len(_USUAL_LOOPS) else numbered))


def _formula(chunk: Chunk, structure: Structure, names: list[str], loops: list[str]) -> str | None:
    ops = structure.body.ops
    if not 0 < len(ops) <= _MOST_OPS or ops[-1].is_opaque or any(verify(op, chunk.context) for op in ops):
        return None
    if not ops[-1].has_trait("IsTerminator") or len(ops[-1].operands) != len(structure.inits):
        return None
    return code_block("\n".join(Formula(structure, names, loops).lines()), "text")


def _legend(op: Operation, structure: Structure, names: list[str]) -> str | None:
    parts = []
    for at, (name, value) in enumerate(zip(names, structure.operands, strict=True)):
        if f"%{name}" == value.name:
            continue
        if not op.results or at < len(structure.inputs):
            parts.append(f"{code(name)} is {code(value.name)}")
        elif structure.reads(at):
            parts.append(f"{code(name)} starts as {code(value.name)}")
    return f"{', '.join(parts)}." if parts else None


def _table(structure: Structure, names: list[str], loops: list[str]) -> str | None:
    rows = []
    for loop, (name, size, kind) in enumerate(zip(loops, structure.loop_sizes(), structure.iterators, strict=True)):
        operand, dimension = structure.dimensions_of(loop)[0]
        spelled = f"dimension {dimension} of {code(names[operand])}" if size == DYNAMIC else str(size)
        rows.append(f"| {code(name)} | {spelled} | {kind} |")
    return "\n".join(["| Loop | Size | Kind |", "|---|---|---|", *rows]) if rows else None
