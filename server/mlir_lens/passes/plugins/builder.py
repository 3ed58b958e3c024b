"""The builder of the Python API."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from mlir_lens.ir import UNKNOWN, Attribute, Block, Operation, Region, Type, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, OpKind
from mlir_lens.ir.plugins import changing_ir
from mlir_lens.passes.builder import Operands
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins import parts
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.passes.plugins.plain_values import attribute_in, constant_of, type_in
from mlir_lens.syntax.context import Context
from mlir_lens.text.suggestions import closest

_Part = TypeVar("_Part")

Replacement = Value | Sequence[Value] | Operation
Pattern = Callable[[Operation, "Builder"], Replacement | None]
"""It returns what replaces the op. With None the op stays, and if nothing else has changed, it does not apply."""


@dataclass
class Scope:
    """The IR that builders may change."""

    root: Operation
    context: Context
    counterpart: Callable[[Any], Any] = field(default=lambda part: part)
    """Where the IR is a copy: from an op, value, block or region of the original to its own."""

    @cached_property
    def unknown_dialects(self) -> set[str]:
        return {op.kind.dialect for op in self.root.walk() if not op.kind.is_registered}


class _Place(NamedTuple):
    block: Block
    before: Operation | None
    source: Operation
    """New ops have its location, and take its comments."""


class Builder:
    """What a pattern or a pass changes IR with. It is given one, which lasts until it returns."""

    def __init__(self, scope: Scope, journal: Journal, op: Operation, *, is_inside: bool = False) -> None:
        self._scope, self._changes, self._subject = scope, journal, op
        block = next((region.blocks[0] for region in op.regions if region.blocks), None) if is_inside else op.block
        self._place = _Place(block, block.raw_first if is_inside else op, op) if block else None

    @property
    def _journal(self) -> Journal:
        if self._changes.is_closed:
            raise RuntimeError("it uses the builder of an earlier call")
        return self._changes

    def type(self, text: str) -> Type:
        """Raises `ValueError` for a text that is no type. Aliases are not known here."""
        return type_in(text, self._scope.context)

    def attribute(self, text: str) -> Attribute:
        return attribute_in(text, self._scope.context)

    @changing_ir()
    def op(
        self,
        name: str,
        operands: Operands = (),
        results: Sequence[Type | str] | None = None,
        *,
        attributes: Mapping[str, Any] | None = None,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
    ) -> Operation:
        """A new op. Its `results` are inferred where its definition allows. It takes the blocks out of `regions`."""
        kind, context, place = self._kind(name), self._scope.context, self._here()
        if isinstance(results, str | Type):
            raise TypeError("`results` must be a list of types")
        types = None if results is None else [type_in(each, context) for each in results]
        stored = parts.attributes_of(kind, {}, attributes or {}, types[0] if types else None, context)
        if OPERAND_SEGMENTS in self._subject.kind.inherent and OPERAND_SEGMENTS not in kind.inherent:
            stored.pop(OPERAND_SEGMENTS, None)  # it has come along with the old op's attributes
        values = self._values(parts.operands_of(kind, operands, stored, None))
        given = [self._own_region(each) for each in regions]
        types = list(parts.inferred_results(kind, values, stored, given)) if types is None else types
        if UNKNOWN in (*types, *(each.type for each in values)):
            raise Refusal(f"'{name}' would need a type that only an op of unknown syntax states")
        taken = [self._journal.take_blocks(each) for each in given]
        taken += [Region() for group in kind.regions.all[len(taken) :] if group.arity == "one"]
        op = Operation(kind, values, types, stored, taken, [self._own(each, Block) for each in successors])
        op.origin, op.location = place.source.origin, place.source.location
        self._journal.insert(op, place.block, place.before)
        return op

    def constant(self, value: float | Sequence[Any], type: Type | str) -> Value:
        """An `arith.constant`. A vector or tensor takes one number for all its elements, or a list of them."""
        type = type_in(type, self._scope.context)
        return self.op("arith.constant", (), [type], attributes={"value": constant_of(value, type)}).result

    @contextmanager
    def region(self, *argument_types: Type | str) -> Iterator[Region]:
        """A region of one block, for `op`. The ops that are built inside the `with` go there."""
        block = Block([type_in(each, self._scope.context) for each in argument_types])
        region = Region([block])
        self._journal.regions.append(region)
        with self._at(_Place(block, None, self._here().source)):
            yield region

    def before(self, op: Operation) -> AbstractContextManager[None]:
        """Inside the `with`, new ops go there. Otherwise they go before the op that the pattern was given."""
        op, block = self._placed(op)
        return self._at(_Place(block, op, op))

    def after(self, op: Operation) -> AbstractContextManager[None]:
        op, block = self._placed(op)
        return self._at(_Place(block, op.raw_next, op))

    @changing_ir()
    def replace(self, op: Operation, replacement: Replacement) -> None:
        """Its users get the replacement, which must have the same types, and it is erased."""
        op, _ = self._placed(op)
        given = replacement.results if isinstance(replacement, Operation) else replacement
        if not isinstance(given, Value | list | tuple):
            raise TypeError(f"it gave {type(given).__name__} where an op, a value or a list of values is needed")
        values = self._values([given] if isinstance(given, Value) else given)
        self._substitute(op.results, values, f"the results of '{op.name}'")
        self._journal.erase(op)

    @changing_ir()
    def erase(self, op: Operation) -> None:
        """By the time that the pattern returns, nothing may use its results."""
        self._journal.erase(self._placed(op)[0])

    @changing_ir()
    def change(
        self, op: Operation, *, operands: Operands | None = None, attributes: Mapping[str, Any] | None = None
    ) -> None:
        """Only the attributes that are named change, and None removes one. The same holds for operands in a dict."""
        if (op := self._own_op(op)).is_opaque:
            raise Refusal(f"the syntax of '{op.name}' is not known")
        result = op.result.type if op.results else None
        stored = parts.attributes_of(op.kind, op.attributes, attributes or {}, result, self._scope.context)
        values = op.operands if operands is None else self._values(parts.operands_of(op.kind, operands, stored, op))
        if tuple(values) != op.operands or stored != {**op.kind.defaults, **op.attributes}:
            self._journal.change(op, values, stored)

    @changing_ir()
    def inline(self, region: Region, arguments: Sequence[Value] = ()) -> list[Value]:
        """Moves the ops of a region's one block here, without the terminator. Returns the operands of that."""
        region, place = self._own_region(region), self._here()
        if len(region.blocks) != 1:
            raise Refusal(f"a region of {len(region.blocks)} blocks cannot be inlined")
        block = self._journal.take_blocks(region).entry
        self._substitute(block.arguments, self._values(arguments), "the region's arguments")
        ops, yielded = block.ops, []
        if ops and not ops[-1].kind.is_registered:
            raise Refusal(f"it is not known whether '{ops[-1].name}' is a terminator")
        if ops and ops[-1].has_trait("IsTerminator"):
            yielded = list(ops[-1].operands)
            self._journal.erase(ops.pop())
        for op in ops:
            self._journal.move(op, place.block, place.before)
        return yielded

    @contextmanager
    def _at(self, place: _Place) -> Iterator[None]:
        outer, self._place = self._place, place
        try:
            yield
        finally:
            self._place = outer

    def _here(self) -> _Place:
        if self._place is None:
            raise ValueError("there is no place for new ops; use `with build.before(op)`")
        return self._place

    def _kind(self, name: str) -> OpKind:
        context, dialect = self._scope.context, name.partition(".")[0]
        if kind := context.any_definition(name):
            return kind
        is_foreign = not self._subject.kind.is_registered or dialect in self._scope.unknown_dialects
        if "." in name and is_foreign and not context.has_dialect(dialect):
            return context.kind(name)
        meant = closest(name, context.op_names(dialect))
        raise ValueError(f"'{name}' is not a known op" + (f"; did you mean '{meant}'?" if meant else ""))

    def _substitute(self, old: Sequence[Value], new: Sequence[Value], what: str) -> None:
        if len(old) != len(new):
            raise ValueError(f"{what} are {len(old)}, and {len(new)} values were given for them")
        for one, other in zip(old, new, strict=True):
            if one.type is not other.type and UNKNOWN not in (one.type, other.type):
                raise TypeError(f"a value of type {other.type} cannot replace one of type {one.type} among {what}")
            self._journal.replace_uses(one, other)

    def _own(self, part: object, expected: "Callable[..., _Part]") -> _Part:
        if not isinstance(part, expected):  # type: ignore[arg-type]  # `type` is a method here
            raise TypeError(f"it gave {part.__class__.__name__} where {expected.__name__} is needed")
        own: _Part = self._scope.counterpart(part)
        return own

    def _values(self, given: Sequence[Value]) -> list[Value]:
        return [self._own(each, Value) for each in given]

    def _own_op(self, given: Operation) -> Operation:
        outer = op = self._own(given, Operation)
        while outer is not self._scope.root and outer.raw_parent:
            outer = outer.raw_parent
        if outer is not self._scope.root and not (outer.block and outer.block.region in self._journal.regions):
            raise ValueError(f"'{op.name}' has been erased, or lies outside what is being rewritten")
        return op

    def _placed(self, given: Operation) -> tuple[Operation, Block]:
        if (op := self._own_op(given)) is self._scope.root or op.block is None:
            raise ValueError(f"'{op.name}' is the root of what is being rewritten, so it must keep its place")
        return op, op.block

    def _own_region(self, given: Region) -> Region:
        region = self._own(given, Region)
        if region.raw_parent and self._own_op(region.raw_parent).is_opaque:
            raise Refusal(f"the syntax of '{region.raw_parent.name}' is not known")
        return region
