"""Names for the values and blocks of rewritten IR: the old ones where possible, and readable new ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.scopes import stem
from mlir_lens.ir import Block, Operation, Region, Type, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.rewriter import is_named
from mlir_lens.syntax.tree.items import OpItem

_NOT_IN_A_NAME = re.compile(r"\W+", re.ASCII)
_LONGEST_CHAIN = 20
_TYPE_WORDS = {"llvm.struct": "desc", "llvm.ptr": "ptr", "llvm.array": "array", "spirv.ptr": "ptr"}
_OP_WORDS = {
    "getelementptr": "ptr",
    "extractvalue": "field",
    "insertvalue": "part",
    "extractelement": "element",
    "insertelement": "part",
}


def _type_word(type: Type) -> str:
    if isinstance(type, ir.DialectType):
        return _TYPE_WORDS.get(type.name) or type.name.rpartition(".")[2]
    return str(type).partition("<")[0].lstrip("!").rpartition(".")[2]


def _joined(base: str, word: str) -> str:
    """A name that starts with a digit can hold nothing else, so a number gets a letter before it."""
    base = base.replace("#", "_")
    return f"%{'v' * base[1].isdigit()}{base[1:]}_{word}" if base else f"%{'v' * word[0].isdigit()}{word}"


def _goal_of(value: Value) -> str:
    """The name of the value that it is a step towards, such as a descriptor that is being filled in."""
    for _ in range(_LONGEST_CHAIN):
        if len(value.raw_users) != 1 or len(value.raw_users[0].results) != 1:
            break
        if is_named(value := value.raw_users[0].result):
            return value.name
    return ""


def is_whole_group(values: tuple[Value, ...]) -> bool:
    """Whether the names of an op's results can be written before its `=`."""
    counts = Counter(stem(value.name) for value in values if "#" in value.name)
    seen: Counter[str] = Counter()
    for value in values:
        if "#" in value.name:
            if value.name != f"{stem(value.name)}#{seen[stem(value.name)]}" or counts[stem(value.name)] < 2:
                return False
            seen[stem(value.name)] += 1
    return True


class Names:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._names: dict[Value | Block, str] = {}
        self._defined_in: defaultdict[str, set[Region]] = defaultdict(set)
        self._defined_below: defaultdict[str, set[Region]] = defaultdict(set)
        self._holders: dict[str, Value] = {}
        self._counts: Counter[tuple[str, Region]] = Counter()
        self._chains: dict[Region, list[Region]] = {}
        self._settled: dict[Operation, bool] = {}
        self._name_all()

    def value(self, value: Value) -> str:
        return self._names.get(value.defined, value.name)

    def block(self, block: Block) -> str:
        return self._names.get(block, block.name)

    def _regions(self) -> Iterator[Region]:
        yield self._draft.root.regions[0]
        for op in self._draft.walk():
            yield from op.regions

    def _name_all(self) -> None:
        draft = self._draft
        loose: list[tuple[Value, Region]] = []
        for region in self._regions():
            self._name_blocks(region)
            owner = region.parent
            assert owner
            is_settled = self._settled[owner] = draft.is_in_its_place(owner, self._settled)
            for block in region.blocks:
                is_kept = draft.label_of(block) or (block is region.entry and draft.text_of(owner))
                definitions = [
                    (block.arguments, is_settled and is_kept and draft.is_in_its_place(block, self._settled))
                ]
                definitions += [(op.results, is_settled and self._stays(op, owner)) for op in block.ops]
                for values, stays in definitions:
                    for value in values:
                        if stays and not value.name.startswith(HINT):
                            self._take(value, value.name, region)
                        else:
                            loose.append((value, region))
            if owner.is_opaque and isinstance(owner.origin, OpItem):
                for name in owner.origin.names:
                    self._reserve(name, region)
        self._reserve_unseen({region for _, region in loose})
        # A name goes first to the value that unchanged text calls by it.
        for value, region in sorted(loose, key=lambda entry: not any(map(draft.text_of, entry[0].raw_users))):
            if is_named(value) and value not in self._names:
                self._claim(value, region)
        for value, region in loose:
            if value not in self._names:
                self._take(value, self._free(self._derived(value), region), region)

    def _stays(self, op: Operation, owner: Operation) -> bool:
        original = self._draft.original_of(op)
        return (
            original is not None and original.parent is self._draft.original_of(owner) and self._draft.is_unchanged(op)
        )

    def _reserve_unseen(self, regions: set[Region]) -> None:
        """New values beside a function that was not copied must keep clear of the names inside it."""
        for region in regions:
            headers = (op.origin for block in region.blocks for op in block.ops if self._draft.is_header(op))
            for body in (body for item in headers if isinstance(item, OpItem) for body in item.bodies):
                for name in (name for scope in self._draft.chunk.scopes[body].inwards() for name in scope.values):
                    self._defined_below[name].add(region)

    def _chain(self, region: Region) -> list[Region]:
        """It and the regions around it."""
        if region not in self._chains:
            outer = region.parent and region.parent.block and region.parent.block.region
            self._chains[region] = [region, *(self._chain(outer) if isinstance(outer, Region) else ())]
        return self._chains[region]

    def _is_free(self, name: str, region: Region) -> bool:
        if name not in self._defined_below:
            return True
        return region not in self._defined_below[name] and self._defined_in[name].isdisjoint(self._chain(region))

    def _reserve(self, name: str, region: Region) -> None:
        self._defined_in[name].add(region)
        self._defined_below[name].update(self._chain(region))

    def _take(self, value: Value, name: str, region: Region) -> None:
        self._names[value] = name
        self._holders[name] = value
        self._reserve(stem(name), region)

    def _claim(self, value: Value, region: Region) -> None:
        """Give it its old name, if that is free. The members of a group get theirs together."""
        owner = value.raw_owner
        group = [value]
        if "#" in value.name:
            if not isinstance(owner, Operation) or not is_whole_group(owner.results):
                return
            group = [each for each in owner.results if stem(each.name) == stem(value.name)]
        kept = isinstance(owner, Operation) and self._draft.text_of(owner)
        name = stem(value.name)
        if kept and len(group) > 1:
            name = self._free(name, region)
        if self._is_free(name, region):
            for each in group:
                self._take(each, name + each.name[len(stem(each.name)) :], region)

    def _free(self, wanted: str, region: Region) -> str:
        name = wanted
        if (wanted, region) not in self._counts and not self._is_free(name, region):
            # In a deep nest, each level would otherwise try the numbers of all the levels around it.
            counts = (self._counts.get((wanted, outer)) for outer in self._chain(region))
            self._counts[wanted, region] = next(filter(None, counts), 0)
        while not self._is_free(name, region):
            self._counts[wanted, region] += 1
            name = _joined(wanted, str(self._counts[wanted, region]))
        return name

    def _derived(self, value: Value) -> str:
        owner = value.raw_owner
        if is_named(value):
            holder = self._holders.get(value.name)
            if holder and holder.type is not value.type:
                return _joined(value.name, _type_word(value.type))
            return _joined(*value.name.split("#")) if "#" in value.name else value.name
        hint = _NOT_IN_A_NAME.sub("_", value.name.removeprefix(HINT))
        if not isinstance(owner, Operation):
            return _joined("", hint or "arg")
        if not hint and owner.name == CAST and len(owner.operands) == 1:
            source = owner.operands[0].defined
            return _joined(source.name if is_named(source) else self._names.get(source, ""), _type_word(value.type))
        constant = owner.attributes.get("value") if owner.has_trait("ConstantLike") else None
        if not hint and isinstance(constant, ir.IntegerAttr) and abs(constant.value) < 100_000:
            return f"%c{constant.value}_{_type_word(value.type)}"
        item = owner.origin
        base = item.names[0] if isinstance(item, OpItem) and item.form.result_counts else _goal_of(value)
        mnemonic = owner.name.rpartition(".")[2]
        return _joined(
            "" if base[1:].isdigit() else base,
            hint or _OP_WORDS.get(mnemonic) or _NOT_IN_A_NAME.sub("_", mnemonic.lower()),
        )

    def _name_blocks(self, region: Region) -> None:
        blocks = region.blocks
        if len(blocks) == 1 and (blocks[0].name or not blocks[0].arguments):
            return
        taken: set[str] = set()
        counts: Counter[str] = Counter()
        for block in sorted(
            blocks,
            key=lambda block: not (block.name.startswith("^") and self._draft.is_in_its_place(block, self._settled)),
        ):
            name = wanted = f"^{block.name[1:] or ('entry' if block is blocks[0] else 'next')}"
            while name in taken:
                counts[wanted] += 1
                name = f"^{'bb' * wanted[1].isdigit()}{wanted[1:]}_{counts[wanted]}"
            taken.add(name)
            self._names[block] = name
