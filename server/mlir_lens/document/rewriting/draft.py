"""A private copy of the part of a chunk's IR that a rewrite needs."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from mlir_lens import ir
from mlir_lens.dialects.gpu.launch_func import CONTAINER_MODULE
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir import Block, Operation, Region, Value, symbols
from mlir_lens.ir.cloning import Cloner
from mlir_lens.syntax.tree.items import LabelItem, OpItem, Reading


def outermost_below_modules(op: Operation) -> Operation:
    """The function, or other such op, that holds `op`; or `op` itself, where only modules hold it."""
    found = op
    for ancestor in op.ancestors():
        if ancestor.has_trait("FunctionOpInterface"):
            return ancestor
        if not ancestor.has_trait("SymbolTable"):
            found = ancestor
    return found


class Draft:
    def __init__(self, chunk: Chunk, ops: Sequence[Operation]) -> None:
        """Whatever holds `ops` is copied whole, and of the ops beside it only the headers."""
        self.chunk = chunk
        whole = set(map(outermost_below_modules, ops))
        around = {ancestor for op in whole for ancestor in op.ancestors()}
        self._cloner = Cloner(lambda op: op in whole or op in around or op.parent not in around)
        self.root = self._cloner.op(chunk.module)
        self._originals = {copy: original for original, copy in self._cloner.ops.items()}
        self._original_blocks = {copy: original for original, copy in self._cloner.blocks.items()}
        self._headers = {
            copy for copy, op in self._originals.items() if op.parent in around and op not in around and op not in whole
        }

    def copy_of(self, op: Operation) -> Operation:
        return self._cloner.ops[op]

    def counterpart(self, part: object) -> object:
        """The copy of an op, value, block or region. Anything else stands for itself."""
        cloner = self._cloner
        if isinstance(part, Region):
            owner = part.raw_parent
            return cloner.ops[owner].regions[owner.regions.index(part)] if owner in cloner.ops else part
        if isinstance(part, Value):
            return cloner.value(part) if part.defined in cloner.values else part
        if isinstance(part, Block):
            return cloner.blocks.get(part, part)
        return cloner.ops.get(part, part) if isinstance(part, Operation) else part

    def has_copy_of(self, op: Operation) -> bool:
        return op in self._cloner.ops

    def original_of(self, op: Operation) -> Operation | None:
        return self._originals.get(op)

    def is_header(self, op: Operation) -> bool:
        """Whether it was copied without its regions."""
        return op in self._headers

    def looks_into_a_header(self, op: Operation) -> bool:
        """Whether it names a symbol inside an op whose regions were not copied."""
        roots = (
            each.path[0] for each in op.attributes.values() if isinstance(each, ir.SymbolRefAttr) and each.path[1:]
        )
        return any(symbols.lookup_in(table, root) in self._headers for root in roots for table in op.ancestors())

    def walk(self) -> Iterator[Operation]:
        return self.root.regions[0].walk()

    def is_unchanged(self, op: Operation) -> bool:
        """Whether its own text still says what it is, given other names for its operands and successors."""
        original = self._originals.get(op)
        if original is None or op.is_opaque:
            return original is not None
        return (
            op.kind is original.kind
            and (op.attributes == original.attributes or self.becomes_a_container(op))
            and op.operand_types == original.operand_types
            and op.result_types == original.result_types
            and len(op.successors) == len(original.successors)
            and (self.is_header(op) or all(map(self._starts_alike, op.regions, original.regions)))
        )

    def becomes_a_container(self, op: Operation) -> bool:
        """Whether it is a module, not in generic form, whose only change is that it now launches kernels."""
        original = self._originals.get(op) if op.name == "builtin.module" else None
        return (
            original is not None
            and CONTAINER_MODULE not in original.attributes
            and op.attributes == {**original.attributes, CONTAINER_MODULE: ir.UNIT}
            and not (isinstance(op.origin, OpItem) and op.origin.form.reading is Reading.GENERIC)
        )

    def _starts_alike(self, region: Region, original: Region) -> bool:
        if not region.blocks or not original.blocks:
            return not region.blocks and not original.blocks
        return self._has_arguments_of(region.entry, original.entry)

    def _has_arguments_of(self, block: Block, original: Block) -> bool:
        copies = tuple(self._cloner.values[argument] for argument in original.arguments)
        return block.arguments == copies and block.argument_types == original.argument_types

    def text_of(self, op: Operation) -> OpItem | None:
        """The item whose text can stand for it."""
        return op.origin if isinstance(op.origin, OpItem) and self.is_unchanged(op) else None

    def label_of(self, block: Block) -> LabelItem | None:
        """The item whose text can stand for its label."""
        original = self._original_blocks.get(block)
        is_alike = original is not None and self._has_arguments_of(block, original)
        return block.origin if is_alike and isinstance(block.origin, LabelItem) else None

    def is_in_its_place(self, node: Operation | Block, known: Mapping[Operation, bool] = MappingProxyType({})) -> bool:
        """Whether it is still in the copy of the region that held it, and likewise everything around it.

        `known` has earlier answers, which spare it the way up a deep nest.
        """
        while node is not self.root:
            if isinstance(node, Operation) and node in known:
                return known[node]
            block = node.block if isinstance(node, Operation) else node
            original = self._originals.get(node) if isinstance(node, Operation) else self._original_blocks.get(node)
            owner = block.parent if block else None
            if original is None or owner is None or self._originals.get(owner) is not original.parent:
                return False
            node = owner
        return True
