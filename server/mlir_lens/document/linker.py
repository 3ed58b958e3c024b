"""Makes the IR follow the splices of the syntax tree: its ops, blocks and regions, and the names they define.

Uses are bound afterwards, by the binder, from what is noted here in `Changes`.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from mlir_lens.document.scopes import HeaderName, Scope, stem
from mlir_lens.ir import Block, Operation, Region, Type, Unknowable, Value, dominance
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.tree.items import Body, Item, LabelItem, OpItem, Reading, RegionForm, Splice

_log = logging.getLogger(__name__)


@dataclass
class Changes:
    """What a batch of splices leaves to do."""

    unbound: dict[OpItem, Scope] = field(default_factory=dict)
    """New ops."""
    stale: set[Operation] = field(default_factory=set)
    """Old ops whose names must be looked up again."""
    unverified: list[Operation] = field(default_factory=list)
    changed: set[Hashable] = field(default_factory=set)
    """What rules may have recorded."""
    renamed: dict[Scope, set[str]] = field(default_factory=dict)
    """Names that an old scope has gained or lost."""
    recast: list[str] = field(default_factory=list)
    """Names of arguments that have become guesses, or have ceased to be."""
    new_scopes: list[Scope] = field(default_factory=list)
    relabelled: set[Scope] = field(default_factory=set)
    unfinished: set[Scope] = field(default_factory=set)
    """Scopes that may lack or have lost the need for an implied terminator."""
    dropped: list[Item] = field(default_factory=list)
    dropped_values: list[Value] = field(default_factory=list)
    dropped_ops: list[Operation] = field(default_factory=list)
    used: list[Value] = field(default_factory=list)
    """Values that have gained a use."""


class Linker:
    def __init__(self, root: Body, module: Operation) -> None:
        self.scopes: dict[Body, Scope] = {root: Scope(root, None)}
        self.changes = Changes()
        scope = self.scopes[root]
        scope.region.set_blocks([scope.entry])
        module.set_regions([scope.region])
        self._spare: dict[str, Value] = {}
        """Values of the ops being replaced, which their successors take over so that no use has to change."""

    def apply(self, splice: Splice) -> None:
        scope, changes = self.scopes[splice.body], self.changes
        kept = {body for item in splice.removed for body in item.bodies if body in self.scopes}
        kept &= {body for item in splice.added for body in item.bodies}
        labels = [item for item in splice.removed + splice.added if isinstance(item, LabelItem)]
        keeps_order = not labels and (not kept or len(splice.removed) == len(splice.added) == 1)
        self._drop_implied(scope)
        old_names = {
            item.names[slot]
            for item in splice.removed
            if isinstance(item, OpItem)
            for slot in range(len(item.form.result_counts))
        }
        former_owners = {body: self.scopes[body].region.raw_parent for body in kept}
        for item in splice.removed:
            self._remove(item, scope, kept, keeps_values=keeps_order)
        new_ops = self._add_all(splice.added, scope)
        self._retire(self._spare.values())
        new_names = {stem(result.name) for op in new_ops for result in op.results if result.name}
        renamed = old_names ^ new_names if keeps_order else old_names | new_names
        if scope.repeats:
            renamed.update(scope.repeats.keys() & new_names)
        renamed.update([stem(name) for name in self._spare], *[label.names[1:] for label in labels])
        self._rename(scope, renamed)
        self._spare = {}
        if labels or self._changes_entry(scope):
            self._relink(scope)
        elif new_ops:
            self._insert(new_ops, scope, splice)
        for body, former in former_owners.items():
            self._reseat(self.scopes[body], former)
        changes.unfinished.add(scope)

    @staticmethod
    def _changes_entry(scope: Scope) -> bool:
        """Whether the region gains or loses the block that has no label."""
        first = next((item for item in scope.body if isinstance(item, OpItem | LabelItem)), None)
        needs_entry = isinstance(first, OpItem) or bool(scope.entry.raw_arguments) or scope.parent is None
        return needs_entry != (scope.region.raw_blocks[:1] == [scope.entry])

    def _rename(self, scope: Scope, names: Iterable[str]) -> None:
        self.changes.renamed.setdefault(scope, set()).update(names)

    # Taking away

    def _retire(self, values: Iterable[Value]) -> None:
        for value in values:
            self.changes.stale.update(value.raw_users)
            value.raw_users.clear()  # at once, since taking them out one by one is quadratic
            self.changes.changed.add(value)
            self.changes.dropped_values.append(value)

    def _remove(self, item: Item, scope: Scope, kept: set[Body], *, keeps_values: bool) -> None:
        changes = self.changes
        changes.dropped.append(item)
        if isinstance(item, LabelItem) and scope.labels:
            block = scope.labels.pop(item)
            for argument in block.raw_arguments:
                scope.undefine(argument.name, argument)
            self._retire(block.raw_arguments)
            changes.changed.update((block, (block, "arguments")))
        if not isinstance(item, OpItem):
            return
        op = item.op
        for name, first in _groups(op):
            scope.undefine(name, first)
        for result in op.results:
            if keeps_values and result.name and self._spare.setdefault(result.name, result) is result:
                continue
            self._retire([result])
        self._unlink(op, scope)
        changes.unbound.pop(item, None)
        for inner in _implied_ops(item):
            changes.dropped_ops.append(inner)
            inner.detach()
        for body in item.bodies:
            if body not in kept:
                self._remove_scope(self.scopes.pop(body))

    def _unlink(self, op: Operation, scope: Scope) -> None:
        changes = self.changes
        changes.changed.update((op, op.block, (scope.region, op.symbol_name or "")))
        changes.changed.update((operand.defined, "users") for operand in op.operands)
        if op.raw_next is None:
            self._last_changed(op, scope)
        op.set_operands(())
        changes.dropped_ops.append(op)
        op.detach()

    def _last_changed(self, op: Operation, scope: Scope) -> None:
        """`op` is becoming, or ceasing to be, the last of its block."""
        self.changes.unverified += filter(None, (op.raw_previous, scope.region.raw_parent))
        if op.successors or (op.raw_previous and op.raw_previous.successors):
            self._control_flow_changed(scope)

    def _control_flow_changed(self, scope: Scope) -> None:
        dominance.control_flow_changed(scope.region)
        self.changes.changed.add(dominance.control_flow_key(scope.region))

    def _remove_scope(self, scope: Scope) -> None:
        self._drop_implied(scope)
        for item in scope.body:
            self._remove(item, scope, set(), keeps_values=False)
        for value in (arguments := (*scope.entry.raw_arguments, *(scope.guesses or {}).values())):
            scope.count(value.name, -1)
        self._retire(arguments)
        if scope.parent and scope.parent.children:
            scope.parent.children.discard(scope)

    def _drop_implied(self, scope: Scope) -> None:
        if scope.implied:
            self._unlink(scope.implied, scope)
            scope.implied = None

    # Adding

    def _add_all(self, items: Iterable[Item], scope: Scope) -> list[Operation]:
        ops = []
        for item in items:
            if isinstance(item, OpItem):
                ops.append(self._add_op(item, scope))
            elif isinstance(item, LabelItem):
                self._add_label(item, scope)
        return ops

    def _add_label(self, item: LabelItem, scope: Scope) -> None:
        block = Block(item.types, item.names[0])
        block.origin = item
        scope.labels = scope.labels or {}
        scope.labels[item] = block
        for argument, name in zip(block.raw_arguments, item.names[1:], strict=True):
            argument.name = name
            scope.define(name, argument)

    def _add_op(self, item: OpItem, scope: Scope) -> Operation:
        form = item.form
        op = item.op = Operation(form.kind, (), form.result_types, form.attributes)
        op.origin, op.location, op.is_opaque = item, form.location, form.reading is Reading.TOLERANT
        if len(op.results) == 1 and form.result_counts and not self._spare:  # by far the commonest, so kept short
            name = op.results[0].name = item.names[0]
            scope.define(name, op.results[0])
        elif form.result_counts:
            self._define_results(item, scope)
        self.changes.unbound[item] = scope
        if form.regions:
            spare, self._spare = self._spare, {}
            bodies = iter(item.region_bodies)
            op.set_regions(
                [
                    self._region(item, region, next(bodies), scope) if region.is_written else Region()
                    for region in form.regions
                ]
            )
            self._spare = spare
        return op

    def _define_results(self, item: OpItem, scope: Scope) -> None:
        op = item.op
        firsts, first = [], 0
        for slot, count in enumerate(item.form.result_counts):
            name = item.names[slot]
            for number in range(count):
                op.results[first + number].name = name if count == 1 else f"{name}#{number}"
            firsts.append(first)
            first += count
        if self._spare:
            op.results = tuple([self._adopt(result, self._spare) for result in op.results])
        for slot, first in enumerate(firsts):
            scope.define(item.names[slot], op.results[first])

    def _adopt(self, value: Value, spare: dict[str, Value]) -> Value:
        """The old value of the same name and type, moved into the place of `value`."""
        old = spare.get(value.name)
        if old is None or old.type is not value.type:
            return value
        del spare[value.name]
        old.raw_owner, old.index = value.raw_owner, value.index
        self.changes.changed.add(old)
        return old

    def _region(self, owner: OpItem, form: RegionForm, body: Body, parent: Scope) -> Region:
        is_new = body not in self.scopes
        if is_new:
            self.scopes[body] = Scope(body, parent, is_counted="SymbolTable" not in owner.form.kind.traits)
            parent.children = parent.children or set()
            parent.children.add(self.scopes[body])
            self.changes.new_scopes.append(self.scopes[body])
        scope = self.scopes[body]
        arguments = [(owner.names[slot], type) for slot, type in form.arguments]
        is_guessed = owner.form.reading is Reading.TOLERANT
        if is_guessed or not is_new:
            self._set_arguments(scope, arguments, is_guessed=is_guessed, is_new=is_new)
        else:
            scope.define_arguments([HeaderName(type, name, scope) for name, type in arguments])
        if is_new:
            self._add_all(body, scope)
            self._link(scope)
        self.changes.unfinished.add(scope)
        return scope.region

    def _set_arguments(
        self, scope: Scope, arguments: list[tuple[str, Type]], *, is_guessed: bool, is_new: bool
    ) -> None:
        old = [*scope.entry.raw_arguments, *(scope.guesses or {}).values()]
        for argument in scope.entry.raw_arguments:
            scope.undefine(argument.name, argument)
        spare: dict[str, Value] = {value.name: value for value in old}
        values = [self._adopt(HeaderName(type, name, scope, is_guessed), spare) for name, type in arguments]
        named = [value for value in values if isinstance(value, HeaderName)]
        recast = [value for value in named if value.is_guess != is_guessed]
        for value in recast:
            value.is_guess = is_guessed
        for name in scope.guesses or ():
            scope.count(name, -1)
        for name, _ in arguments if is_guessed else ():
            scope.count(name, 1)
        scope.guesses = {value.name: value for value in named if is_guessed} or None
        scope.define_arguments(() if is_guessed else values)
        if not is_new:
            self._retire([value for value in old if value not in values])
            self._rename(scope, [value.name for value in set(old) ^ set(values)] + list(scope.repeats or ()))
            self.changes.changed.add((scope.entry, "arguments"))
        for value in recast:
            self.changes.dropped_values.append(value)
            self.changes.recast.append(value.name)
            if not scope.is_sole_holder(value.name):
                self._rename(scope, [value.name])
                self.changes.stale.update(value.raw_users)

    # Blocks

    def _link(self, scope: Scope) -> None:
        """Put every op into its block."""
        block, blocks = scope.entry, []
        for item in scope.body:
            if isinstance(item, OpItem):
                block.insert(item.op)
            elif isinstance(item, LabelItem) and scope.labels:
                blocks.append(block := scope.labels[item])
        has_entry = scope.entry.raw_first or scope.entry.raw_arguments or scope.parent is None
        scope.region.set_blocks([scope.entry, *blocks] if has_entry else blocks)

    def _relink(self, scope: Scope) -> None:
        changes, old_blocks = self.changes, scope.region.raw_blocks
        for item in scope.body:
            if isinstance(item, OpItem):
                item.op.detach()
        for block in (scope.entry, *(scope.labels or {}).values()):
            block.region = None
        self._link(scope)
        self._control_flow_changed(scope)
        changes.changed.update((scope.region, *old_blocks, *scope.region.raw_blocks))
        changes.changed.update((scope.region, name) for name in scope.region.raw_symbol_names)
        changes.unverified += (*scope.region.walk(), *filter(None, [scope.region.raw_parent]))
        changes.relabelled.add(scope)

    def _insert(self, ops: list[Operation], scope: Scope, splice: Splice) -> None:
        """For a splice that leaves the blocks as they are."""
        earlier = scope.body.before(splice.added[0])
        while earlier is not None and not isinstance(earlier, OpItem | LabelItem):
            earlier = scope.body.before(earlier)
        if isinstance(earlier, OpItem):
            block, before = earlier.op.block, earlier.op.raw_next
        else:
            block = scope.labels[earlier] if earlier and scope.labels else scope.entry
            before = block.raw_first
        assert block
        for op in ops:
            block.insert(op, before)
            if (name := op.symbol_name) is not None:
                self.changes.changed.add((scope.region, name))
        self.changes.changed.add(block)
        if before is None:
            self._last_changed(ops[0], scope)
            self._last_changed(ops[-1], scope)

    def _reseat(self, scope: Scope, former: Operation | None) -> None:
        """The region has a new owner."""
        owner = scope.region.raw_parent
        assert owner and former
        self._drop_implied(scope)
        # Verdicts deep inside an op rest on its kind without recording it.
        if owner.kind is not former.kind or self._changes_entry(scope):
            self._relink(scope)
        if owner.kind is not former.kind or owner.is_opaque != former.is_opaque:
            self.changes.new_scopes += (
                scope.inwards() if not (owner.kind.is_registered and former.kind.is_registered) else ()
            )

    # What the custom form leaves out. This needs bound operands.

    def finish(self, scope: Scope) -> None:
        item, region = scope.body.owner, scope.region
        if item is None or scope.implied or item.form.reading is not Reading.CUSTOM:
            return
        if region.raw_blocks and (end := region.raw_blocks[-1].raw_last) and end.has_trait("IsTerminator"):
            return
        op, kind = item.op, item.form.kind
        assert isinstance(kind, OpDefinition)
        end_block = hooks.ImpliedTerminator.of(kind)
        if not (end_block or "terminator" in kind.facts or "SingleBlock" in kind.traits):
            return
        if not region.raw_blocks and ("syntax" in kind.facts or end_block or "terminator" in kind.facts):
            region.set_blocks([scope.entry])
            self.changes.changed.add(region)
        block = region.raw_blocks[-1] if region.raw_blocks else None
        last = block and block.raw_last
        if block is None or (isinstance(last, Operation) and _may_end_a_block(last, kind.context)):
            return
        if end_block:
            scope.implied = _guarded(lambda: end_block(op, block))
        elif "terminator" in kind.facts:
            terminator = kind.context.kind(kind.facts["terminator"])
            scope.implied = Operation(terminator, attributes=terminator.defaults)
        if scope.implied:
            block.insert(scope.implied)
            self._last_changed(scope.implied, scope)
            self.changes.changed.add(block)
            self.changes.unverified.append(scope.implied)

    def complete(self, item: OpItem) -> None:
        if item.form.reading is Reading.CUSTOM and (fill := hooks.ImpliedRegions.of(item.op.kind)):
            _guarded(lambda: fill(item.op, item.form.extra))
            self.changes.unverified += _implied_ops(item)


def _implied_ops(item: OpItem) -> list[Operation]:
    """Those in the regions that its text leaves out."""
    regions = zip(item.form.regions, item.op.regions, strict=True)
    return [op for form, region in regions if not form.is_written for op in region.walk()]


def _may_end_a_block(op: Operation, context: Context) -> bool:
    """An op that its dialect does not have may be a misspelt terminator."""
    is_misspelt = (
        op.is_opaque and not op.kind.is_registered and (not op.kind.dialect or context.has_dialect(op.kind.dialect))
    )
    return op.has_trait("IsTerminator") or is_misspelt


def _guarded(hook: Callable[[], Operation | None]) -> Operation | None:
    try:
        return hook()
    except Unknowable:
        return None
    except Exception:
        _log.exception("completing an op failed")
        return None


def _groups(op: Operation) -> Iterator[tuple[str, Value]]:
    """Each name before the `=`, with its first value."""
    for result in op.results:
        if "#" not in result.name:
            if result.name:
                yield result.name, result
        elif result.name.endswith("#0"):
            yield result.name[:-2], result
