"""Lowers an op, a function or a module in place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from mlir_lens import ir
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.rewriting.attempts import CannotRewrite, attempt, require_no_errors
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.rewriting.names import is_whole_group
from mlir_lens.document.scopes import stem
from mlir_lens.ir import Operation, Value, symbols
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.default_path import home_of, take_default_path, takes_default_path
from mlir_lens.passes.lowering import lowering_to
from mlir_lens.releases import BASE
from mlir_lens.syntax.tree.items import OpItem

ScopeName = Literal["op", "function", "module"]
FUNCTIONS = ("gpu.func", "func.func")
_WITH_A_FREE_BODY = ("linalg.generic", "linalg.map", "linalg.reduce")
_SYMBOL = re.compile(r'@("[^"\n]*+"|[\w$.]++)')
_TYING_ATTRIBUTES = {"func.call": "callee", "func.constant": "value", "memref.get_global": "name"}


@dataclass(frozen=True)
class Job:
    chunk: Chunk
    scope: ScopeName
    ops: Sequence[Operation]
    target: str
    chips: ChipChoice

    def check_source(self) -> None:
        require_no_errors(self.chunk, self.ops)
        for op in self.ops:
            if (parent := op.parent) and parent.has_trait("LinalgOp") and parent.name not in _WITH_A_FREE_BODY:
                raise CannotRewrite.at(self.chunk, op, f"the body of '{parent.name}' follows from its name")

    def _users(self) -> Iterator[Operation]:
        """The ops elsewhere that may name what is lowered, such as its launches."""
        modules = (op.enclosing("gpu.module") or op for op in self.ops) if self.scope != "op" else ()
        names = {module.symbol_name for module in modules if module.name == "gpu.module"}
        for found in _SYMBOL.finditer(self.chunk.text) if names else ():
            if (name := found[1].strip('"')) in names:
                item = self.chunk.source.root.item_at(found.start() + 1)
                if isinstance(item, OpItem) and item.op.symbol_name != name:
                    yield item.op

    @property
    def makes_kernels(self) -> bool:
        """Whether it is for functions of linalg ops, which take the default path first."""
        return self.scope == "function" and any(map(takes_default_path, self.ops))

    def _by_the_default_path(self) -> Draft:
        homes = list(dict.fromkeys(map(home_of, self.ops)))
        require_no_errors(self.chunk, [op for home in homes for op in home.children()])
        draft = Draft(self.chunk, [self.chunk.module])
        with attempt(draft, self.ops[0]):
            modules = [module for home in homes for module in take_default_path(draft.copy_of(home))]
            lowering_to(self.target).lower_modules(modules, self.chips)
        return draft

    def lowered(self) -> Draft:
        self.check_source()
        if self.makes_kernels:
            return self._by_the_default_path()
        draft = Draft(self.chunk, [*self.ops, *self._users()])
        copies, lowering = [draft.copy_of(op) for op in self.ops], lowering_to(self.target)
        with attempt(draft, self.ops[0]):
            if self.scope == "op":
                origins = {op.origin for op in self.ops}  # an op of another release may have become several
                made = (op for op in draft.walk() if op.origin in origins and not draft.original_of(op))
                chosen = {*copies, *made}
                lowering.lower_ops([op for op in draft.walk() if op in chosen], self.chips)
                _regroup(draft)
            elif self.scope == "function":
                lowering.lower_functions(copies, self.chips)
            else:
                lowering.lower_modules(copies, self.chips)
        return draft


def _regroup(draft: Draft) -> None:
    """Where other lines say `%pair#1`, tie the values that have taken the place of `%pair:2` together again."""
    groups: defaultdict[tuple[object, str], dict[str, Value]] = defaultdict(dict)
    for op in draft.walk():
        for value in () if draft.original_of(op) or is_whole_group(op.results) else op.results:
            members = groups[op.block, stem(value.name)] if "#" in value.name else {}
            if value.name not in members or any(map(draft.text_of, value.raw_users)):
                members[value.name] = value
    for (_, name), members in groups.items():
        values = [members[member] for number in range(len(members)) if (member := f"{name}#{number}") in members]
        users = [user for value in values for user in value.raw_users if draft.text_of(user)]
        if not users or len(values) < max(len(members), 2):
            continue
        last = max((value.defining_op for value in values if value.defining_op), key=lambda op: op.order)
        cast = Operation(draft.chunk.context.under(BASE).kind(CAST), values, [value.type for value in values])
        cast.origin = last.origin
        assert last.block
        last.block.insert(cast, last.next)
        replacements = dict(zip(values, cast.results, strict=True))
        for value, result in replacements.items():
            result.name = value.name
        for user in users:
            user.set_operands([replacements.get(operand, operand) for operand in user.operands])


def functions_tied_to(function: Operation) -> list[Operation]:
    """It and the functions beside it that calls or shared globals tie to it, however indirectly, in text order."""
    assert function.block
    siblings = function.block.ops
    ties: defaultdict[Operation, set[Operation]] = defaultdict(set)
    if any(op.name in ("func.func", "memref.global") for op in siblings):
        for user in siblings:
            for op in user.walk() if user.name in FUNCTIONS else ():
                reference = op.attributes.get(_TYING_ATTRIBUTES[op.name]) if op.name in _TYING_ATTRIBUTES else None
                if isinstance(reference, ir.SymbolRefAttr) and (used := symbols.resolve(op, reference)):
                    ties[user].add(used)
                    ties[used].add(user)
    found, pending = {function}, [function]
    while pending:
        pending += (new := ties[pending.pop()] - found)
        found |= new
    return [op for op in siblings if op in found and op.name in FUNCTIONS]
