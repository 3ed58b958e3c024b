"""Lets copies of a chunk vouch for its unread pieces, so that its errors are known before all of it is read.

A piece of a module needs no reading for that if it has nothing to report, and no verdict depends on whether it is read.
Reading one changes only the module's block and the symbols in it, and each verdict has recorded if it rests on those.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from mlir_lens.checks import retired
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import first_foreign_uses
from mlir_lens.ir import Location, Operation
from mlir_lens.syntax.grammars.trail import AliasRead, Foreign, LocationUse, Trace
from mlir_lens.syntax.tree.items import Body, Item, OpItem, UnreadItem
from mlir_lens.syntax.tree.source import notable_items

_OPS_AT_ONCE = 500
"""Where more than that have a fault, most have it for want of the unread pieces."""
_MOST_ROUNDS = 4

Symbol = tuple[int, str]
"""The number of a module that has unread pieces, and a name in it."""


class Vouch(NamedTuple):
    """That a piece has nothing to report, as long as its symbols mean what they meant to the copy."""

    defined: list[Symbol]
    looked_up: dict[Symbol, int]
    """How many definitions of each it has seen."""


def _is_module(body: Body) -> bool:
    return body.owner is None or body.owner.form.kind.traits >= {"SymbolTable", "NoTerminator"}


def pieces_to_read_first(chunk: Chunk) -> list[UnreadItem]:
    """Others may depend on them in ways that no verdict records."""
    return [each for each in chunk.source.unread if not _is_module(each.body) or chunk.may_define_aliases(each)]


def _has_items_meeting(body: Body, offset: int) -> bool:
    return body.locate(offset)[1] == offset


class Vouching:
    """For a chunk that has no `pieces_to_read_first`. It holds until the text is edited."""

    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.pieces = list(chunk.source.unread)
        self._places = [(piece.body, piece.body.offset_of(piece)) for piece in self.pieces]
        self._modules = [chunk.scopes[body] for body in dict.fromkeys(body for body, _ in self._places)]
        self._numbers = {scope.region: number for number, scope in enumerate(self._modules)}
        self._blocks = {scope.entry for scope in self._modules}
        self._surroundings = self._present_surroundings()
        start = min(piece.start for piece in self.pieces)
        self._hinted = {use.dialect for use in first_foreign_uses(chunk) if use.span.start < start}
        """The unknown dialects that get their hint before any of the pieces."""
        self._vouches: dict[UnreadItem, Vouch] = {}
        self._refused: list[UnreadItem] = []
        self._rounds = 0

    def _present_surroundings(self) -> object:
        """What reading a piece depends on, apart from its text."""
        scopes = [outer for scope in self._modules for outer in scope.outwards()]
        aliases = sum(map(len, self.chunk.source.aliases.values()))
        return aliases, [(each.body in self.chunk.scopes, each.body.owner, each.labels) for each in scopes]

    def _symbols_among(self, keys: Iterable[Hashable]) -> set[Symbol]:
        numbers = self._numbers
        return {(numbers[key[0]], key[1]) for key in keys if type(key) is tuple and key[0] in numbers}

    def _definitions(self, symbol: Symbol) -> int:
        return len(self._modules[symbol[0]].region.symbols_named(symbol[1]))

    # In a copy

    def examine(self, numbers: Iterable[int]) -> Iterator[tuple[int, Vouch | None]]:
        """Reads those pieces. It stops at one that does not end where it was taken to end."""
        for number in numbers:
            piece, (body, start) = self.pieces[number], self._places[number]
            end, complaints, left = start + piece.lead + piece.length, self._complaints(), len(self.chunk.source.unread)
            neighbours = body.before(piece), body.after(piece)
            affected = self.chunk.read(piece)
            while len(self.chunk.source.unread) >= left:
                affected += self.chunk.read(next(reversed(self.chunk.source.unread)))
            if (body.locate(start - 1)[0], body.locate(end)[0]) != neighbours or not _has_items_meeting(body, end):
                return
            items, item = [], body.locate(start)[0]
            while item and item is not neighbours[1]:
                items.append(item)
                item = body.after(item)
            yield number, self._vouch_for(body, items, affected) if self._complaints() == complaints else None

    def _complaints(self) -> tuple[int, ...]:
        binder = self.chunk.binder
        return len(binder.misuses), len(binder.redefinitions), len(binder.repeated_labels)

    def _vouch_for(self, body: Body, items: list[Item], affected: list[Operation]) -> Vouch | None:
        ops = [item.op for item in items if isinstance(item, OpItem) and not item.op.results]
        traces = (trace for item in notable_items(items, set(), []) for trace in item.traces)
        if len(ops) < len(items) or not all(map(self._is_silent, traces)):
            return None
        has_fault, keys = self.chunk.verdicts.grounds(affected)
        if has_fault or not self._blocks.isdisjoint(keys):
            return None
        module = self._numbers[self.chunk.scopes[body].region]
        defined = [(module, name) for op in ops if (name := op.symbol_name) is not None]
        return Vouch(defined, {symbol: self._definitions(symbol) for symbol in self._symbols_among(keys)})

    def _is_silent(self, trace: Trace) -> bool:
        if isinstance(trace, LocationUse):
            alias = self.chunk.source.alias_named(trace.name)
            return alias is not None and isinstance(alias.value, Location)
        if isinstance(trace, Foreign):
            return trace.dialect in self._hinted and trace.dialect not in retired.DIALECTS
        return isinstance(trace, AliasRead)

    # In the original

    def accept(self, number: int, vouch: Vouch | None) -> None:
        if vouch:
            self._vouches[self.pieces[number]] = vouch
        else:
            self._refused.append(self.pieces[number])

    def piece_to_read(self) -> UnreadItem | None:
        """One that nobody has vouched for, and if possible one that nobody will."""
        unread = self.chunk.source.unread
        self._refused = [piece for piece in self._refused if piece in unread]
        return next((piece for piece in chain(self._refused, unread) if piece not in self._vouches), None)

    def verify_sound_ops(self) -> Iterator[None]:
        """Those that were read without being verified, in steps."""
        waiting = list(self.chunk.verdicts.pending)
        for at in range(0, len(waiting), _OPS_AT_ONCE):
            self.chunk.verdicts.settle_sound(waiting[at : at + _OPS_AT_ONCE])
            yield

    def conclude(self) -> Iterator[bool]:
        """Takes the steps that are left. The last is True if the vouches can be `relied_on`."""
        chunk = self.chunk
        yield from (False for _ in self.verify_sound_ops())
        while chunk.source.unread and chunk.is_intact:
            if piece := self.piece_to_read():
                chunk.read(piece)
            elif self._is_hopeless():
                return
            elif not self._drop_doubtful():
                if chunk.verdicts.is_settled:
                    yield True
                    return
                chunk.verdicts.settle()
            yield False

    def _is_hopeless(self) -> bool:
        """Whether no vouch can be relied on."""
        chunk, scopes = self.chunk, [outer for scope in self._modules for outer in scope.outwards()]
        return (
            self._rounds > _MOST_ROUNDS
            or len(chunk.verdicts.pending) > _OPS_AT_ONCE
            or self._present_surroundings() != self._surroundings
            or any(scope.values or scope.guesses or scope.labels for scope in scopes)
            or not all(_has_items_meeting(*place) for place in self._places)
            or any(block in chunk.verdicts.keys_read for block in self._blocks)
            # Whether one release accepts the whole program depends on all its ops.
            or bool(chunk.source.borrowed)
            or any(faults[0].accepted_by for faults in chunk.verdicts.faults.values())
        )

    def _drop_doubtful(self) -> bool:
        """Where there is no `piece_to_read`: drop the vouches that the symbols put in doubt. Says if there were any."""
        verdicts = self.chunk.verdicts
        vouches = {piece: self._vouches[piece] for piece in self.chunk.source.unread}
        wanted = self._symbols_among(chain(verdicts.keys_read, verdicts.grounds(verdicts.pending)[1]))
        unread = Counter(symbol for vouch in vouches.values() for symbol in vouch.defined)
        is_any_missing = not all(map(self._definitions, wanted - unread.keys()))  # any name may then be suggested
        self._vouches = {
            piece: vouch
            for piece, vouch in vouches.items()
            if not is_any_missing
            and wanted.isdisjoint(vouch.defined)
            and all(self._definitions(symbol) + unread[symbol] == seen for symbol, seen in vouch.looked_up.items())
        }
        self._rounds += len(self._vouches) < len(vouches)
        return len(self._vouches) < len(vouches)

    @contextmanager
    def relied_on(self) -> Iterator[None]:
        """Meanwhile the chunk counts as read."""
        source = self.chunk.source
        unread, source.unread = source.unread, {}
        try:
            yield
        finally:
            source.unread = unread
