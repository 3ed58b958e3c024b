"""Binds the uses of values and blocks to their definitions. Binding is not dominance."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.document.linker import Changes, Linker
from mlir_lens.document.scopes import HeaderName, Scope, as_guess, member, stem, visible_from
from mlir_lens.ir import Block, Operation, StandIn, Value, dominance
from mlir_lens.syntax.tree.items import Item, LabelItem, OperandForm, OpItem
from mlir_lens.verifier.verify import has_opaque_part


class Misuse(NamedTuple):
    """A name that cannot be used as it is. `value` is the definition that it clashes with."""

    slot: int
    message: str
    value: Value | None = None
    stated: ir.Type | None = None


def type_clash(item: OpItem, form: OperandForm, value: Value) -> str:
    types = f"{form.type!r} vs {value.type!r}"
    return f"use of value '{item.names[form.slot]}' expects different type than prior uses: {types}"


class Binder:
    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self.misuses: dict[Item, list[Misuse]] = {}
        self.redefinitions: dict[Value, Value] = {}
        """Each value whose name was already taken, with the one that took it."""
        self.repeated_labels: dict[Scope, list[LabelItem]] = {}
        self._unresolved: defaultdict[str, set[Operation]] = defaultdict(set)

    def bind(self, changes: Changes) -> None:
        scopes = self._linker.scopes
        for item in changes.dropped:
            self._forget(item)
        for value in changes.dropped_values:
            self.redefinitions.pop(value, None)
        self.repeated_labels = {scope: labels for scope, labels in self.repeated_labels.items() if scope.body in scopes}
        self._check_definitions(changes)
        blocks: dict[Scope, dict[str, Block]] = {}
        for scope in (*changes.new_scopes, *changes.relabelled):
            if scope.body in scopes and (scope.labels or scope in changes.relabelled):
                blocks[scope] = self._label_table(scope)
                changes.stale.update(
                    item.op for item in scope.body if isinstance(item, OpItem) and item.form.successors
                )
        for op in changes.stale:
            old = op.origin
            if isinstance(old, OpItem) and op.block and old not in changes.unbound:
                self._forget(old)
                changes.changed.update((op, op.block, *[(operand.defined, "users") for operand in op.operands]))
                self._bind(old, scopes[old.body], blocks, changes)
                changes.unfinished.add(scopes[old.body])
        for item, scope in changes.unbound.items():
            self._bind(item, scope, blocks, changes)
            if item.form.regions:
                self._linker.complete(item)

    def _forget(self, item: Item) -> None:
        self.misuses.pop(item, None)
        for name in item.names if self._unresolved and isinstance(item, OpItem) else ():
            if name in self._unresolved and isinstance(item, OpItem):
                self._unresolved[name].discard(item.op)
                if not self._unresolved[name]:
                    del self._unresolved[name]

    # Definitions

    def _check_definitions(self, changes: Changes) -> None:
        scopes = self._linker.scopes
        for name in changes.recast:
            changes.stale.update(self._unresolved.get(name, ()))
        for scope, names in changes.renamed.items():
            if names and scope.body in scopes:
                self._follow_names(scope, names, changes)
        for scope in changes.new_scopes:
            for name in scope.contested_names() if scope.body in scopes else ():
                self._check_name(scope, name)

    def _follow_names(self, scope: Scope, names: set[str], changes: Changes) -> None:
        """The scope has gained or lost these, so a use inside it may mean another definition than before."""
        for name in self._unresolved.keys() & names:
            changes.stale.update(self._unresolved[name])
        for outer in scope.outwards():
            rivals = (outer.repeats or {}).keys() if outer is scope else outer.values.keys()
            for first in [first for name in rivals & names for first in outer.definitions(name)]:
                changes.stale.update(user for value in _group(first) for user in value.raw_users)
        inside = list(scope.inwards()) if scope.may_hold_inside(names) else [scope]
        for other in (*scope.outwards(), *inside):
            if other.guesses and (guessed := other.guesses.keys() & names):
                changes.stale.update(
                    *[other.guesses[name].raw_users for name in guessed], filter(None, [other.region.raw_parent])
                )
        for inner in inside:
            own = inner.values.keys() & names
            for name in own if self.redefinitions or not own else inner.contested_among(own):
                self._check_name(inner, name)

    def _check_name(self, scope: Scope, name: str) -> None:
        rivals = []
        for outer in scope.outwards():
            rivals += outer.definitions(name)
            if outer.may_shadow:
                break
        first = min(rivals, key=lambda value: (visible_from(value), value.index)) if len(rivals) > 1 else rivals[0]
        for value in scope.definitions(name):
            if value is first:
                self.redefinitions.pop(value, None)
            else:
                self.redefinitions[value] = first

    def _label_table(self, scope: Scope) -> dict[str, Block]:
        table: dict[str, Block] = {}
        labels = scope.labels or {}
        in_order = [item for item in scope.body if isinstance(item, LabelItem)] if labels else []
        repeated = [item for item in in_order if table.setdefault(item.names[0], labels[item]) is not labels[item]]
        self.repeated_labels.pop(scope, None)
        if repeated:
            self.repeated_labels[scope] = repeated
        return table

    # Uses

    def _bind(self, item: OpItem, scope: Scope, blocks: dict[Scope, dict[str, Block]], changes: Changes) -> None:
        op, names, local = item.op, item.names, scope.values
        operands = []
        is_doubtful = scope.repeats or op.is_opaque
        for form in item.form.operands:
            value = local.get(names[form.slot])
            if value is None or value.type is not form.type or form.number or is_doubtful:
                value = self._resolve(item, form, scope)
            operands.append(value)
        if operands or op.operands:
            op.set_operands(operands)
            changes.used += operands
        if item.form.successors:
            self._bind_successors(item, scope, blocks, changes)
        changes.unverified.append(op)

    def _resolve(self, item: OpItem, form: OperandForm, scope: Scope) -> Value:
        name, op = item.names[form.slot], item.op
        written = f"{name}#{form.number}" if form.number else name
        first = scope.find(name, item)
        own = self._guess_at(item, form.slot) if op.is_opaque and item.bodies else None
        if first is None or (own and not as_guess(first) and not own.gives_way_to(first)):
            self._unresolved[name].add(op)
            self._misuse(item, Misuse(form.slot, "use of undeclared SSA value name"))
            return StandIn(form.type, written, own)
        value = member(first, form.number)
        if value is None:
            if not as_guess(first):
                self._misuse(item, Misuse(form.slot, "reference to invalid result number"))
            self._unresolved[name].add(op)
            return StandIn(form.type, written, first)
        if value.type is form.type or op.is_opaque:
            return value
        if value.type is not ir.UNKNOWN and not (has_opaque_part(value.type) and has_opaque_part(form.type)):
            self._misuse(item, Misuse(form.slot, type_clash(item, form, value), value, form.type))
        return StandIn(form.type, written, value)

    def _guess_at(self, item: OpItem, slot: int) -> HeaderName | None:
        """The argument that the name in that slot may be."""
        regions = list(zip(item.form.regions, item.bodies, strict=True))
        declaring = [body for form, body in regions if slot in dict(form.arguments)] or item.bodies
        guesses = [(self._linker.scopes[body].guesses or {}).get(item.names[slot]) for body in declaring]
        return next(filter(None, guesses), None)

    def _misuse(self, item: OpItem, misuse: Misuse) -> None:
        if not item.op.is_opaque:
            self.misuses.setdefault(item, []).append(misuse)

    def _bind_successors(
        self, item: OpItem, scope: Scope, blocks: dict[Scope, dict[str, Block]], changes: Changes
    ) -> None:
        if scope not in blocks:
            blocks[scope] = self._label_table(scope)
        successors = []
        for slot in item.form.successors:
            if (block := blocks[scope].get(item.names[slot])) is None:
                self._misuse(item, Misuse(slot, "reference to an undefined block"))
            successors.append(block or Block(name=item.names[slot]))
        item.op.successors = tuple(successors)
        dominance.control_flow_changed(scope.region)
        changes.changed.add(dominance.control_flow_key(scope.region))


def _group(first: Value) -> list[Value]:
    owner = first.raw_owner
    if not isinstance(owner, Operation):
        return [first]
    return [value for value in owner.results if stem(value.name) == stem(first.name)]
