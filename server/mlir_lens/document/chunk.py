"""One program: its text, syntax and IR, kept in step through edits."""

import re
from collections.abc import Iterator

from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.document.acceptance import Objections
from mlir_lens.document.binder import Binder
from mlir_lens.document.hazards import Hazards
from mlir_lens.document.linker import Changes, Linker
from mlir_lens.document.plugins.warnings import plugin_hazards
from mlir_lens.document.verdicts import Verdicts
from mlir_lens.interfaces.running import is_described
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import Body, Item, OpItem, Splice, UnreadItem
from mlir_lens.syntax.tree.line_cache import LineCache
from mlir_lens.syntax.tree.source import Source
from mlir_lens.text.edits import Edit
from mlir_lens.verifier.verify import meets_upstreams_rules

_OPS_VERIFIED_AT_ONCE = 500
_PIECES_WAITED_FOR = 4
_ALIAS_LINE = re.compile(r"^[#!]", re.MULTILINE)


class Chunk:
    """Its offsets count from its own start."""

    def __init__(
        self,
        text: str,
        context: Context,
        start: int = 0,
        piece_size: int | None = None,
        *,
        lines: LineCache | None = None,
        is_deferred: bool = False,
    ) -> None:
        """One that `is_deferred` has only its `text`, until it is told to `begin` or to read."""
        self.context = context
        self.start = start
        """Where it lies in its document."""
        self.source = Source(context, piece_size, lines)
        self.module = Operation(context.kind("builtin.module"))
        """Holds the top-level ops, whether or not they are one module themselves."""
        self._kept_program: Operation | None = None
        self._linker = Linker(self.source.root, self.module)
        self.scopes = self._linker.scopes
        self.binder = Binder(self._linker)
        self.verdicts = Verdicts(self.source)
        self.objections = Objections(self.source, self.module)
        self.hazards = Hazards(self.module, self.is_valid, self._plugin_hazards)
        self.is_intact = True
        """False once a fault of ours has interrupted an update."""
        self._deferred: str | None = text
        if not is_deferred:
            self.begin()

    @property
    def has_begun(self) -> bool:
        return self._deferred is None

    def begin(self) -> None:
        if (text := self._deferred) is not None:
            self._deferred = None
            self.apply(Edit(0, 0, text))

    @property
    def text(self) -> str:
        """After an edit, this copies all of it. `slice` gives a part."""
        return self.source.text if self._deferred is None else self._deferred

    def slice(self, start: int, end: int) -> str:
        return self.source.pieces.slice(start, end)

    @property
    def program(self) -> Operation:
        """The op that mlir-opt works on: the one top-level module, or else one made around all the ops."""
        if self._kept_program:
            return self._kept_program
        ops = self.module.regions[0].entry
        return (
            ops.raw_first
            if ops.raw_first and ops.raw_first is ops.raw_last and ops.raw_first.name == "builtin.module"
            else self.module
        )

    def keep_program(self) -> Operation:
        """For passes that change its IR. One may leave a lone module inside the one around all the ops."""
        self._kept_program = self.program
        return self._kept_program

    def is_valid(self, op: Operation) -> bool:
        """Whether the op itself is known to meet all its rules."""
        is_read = op.kind.is_registered and not op.is_opaque and op.origin not in self.binder.misuses
        if not is_read or self.verdicts.has_error(op):
            return False
        return bool(op.kind.hook_name or (meets_upstreams_rules(op) if op.kind.upstream else is_described(op)))

    def has_error(self, op: Operation) -> bool:
        """Unlike `is_valid`, it holds nothing against an op whose syntax or rules we do not know."""
        return op.origin in self.source.broken or op.origin in self.binder.misuses or self.verdicts.has_error(op)

    def _plugin_hazards(self) -> Iterator[Hazard | None]:
        return plugin_hazards(self.source, self.module, self.has_error)

    def apply(self, edit: Edit) -> None:
        """The IR follows at once; verdicts wait for `work`."""
        self.begin()
        self._follow(self.source.apply(edit))

    def _follow(self, passes: Iterator[list[Splice]], *, is_eager: bool = False) -> list[Operation]:
        linker, all_affected = self._linker, list[Operation]()
        self.is_intact = False
        self.hazards.note_edit()
        for splices in passes:
            for splice in splices:
                linker.apply(splice)
            self.binder.bind(linker.changes)
            for scope in list(linker.changes.unfinished):
                if scope.body in self.scopes:
                    linker.finish(scope)
            affected = self.verdicts.note(linker.changes, is_eager=is_eager)
            self.hazards.note(linker.changes, affected)
            self.objections.note(affected, linker.changes.dropped_ops)
            all_affected += affected
            linker.changes = Changes()
        self.is_intact = True
        return all_affected

    @property
    def is_settled(self) -> bool:
        return self.has_begun and not self.source.unread and self.verdicts.is_settled

    def work(self) -> None:
        """Do a few milliseconds of what is left."""
        if not self.has_begun:
            self.begin()
        elif self.source.unread:
            self.read(next(iter(self.source.unread)))
        else:
            self.verdicts.settle(_OPS_VERIFIED_AT_ONCE)

    def read(self, piece: UnreadItem) -> list[Operation]:
        """It may leave smaller ones behind. Returns the new ops, and the old ones that they affect."""
        return self._follow(self.source.read(piece), is_eager=True)

    def may_define_aliases(self, piece: UnreadItem) -> bool:
        return piece.body is self.source.root and bool(_ALIAS_LINE.search(self.text, *piece.span))

    def read_all(self) -> None:
        self.begin()
        while self.source.unread:
            self.work()

    def settle(self) -> None:
        self.read_all()
        self.verdicts.settle()

    def read_around(self, offset: int, *, is_hasty: bool = False) -> None:
        """Read the function that holds the offset, and the aliases that it may use.

        If `is_hasty`, a very long function is read only until the names of the op there are bound.
        """
        self.begin()
        while self.source.unread and (piece := self._piece_needed_at(offset, is_hasty)):
            self._follow(self.source.read(piece))

    def _piece_needed_at(self, offset: int, is_hasty: bool) -> UnreadItem | None:
        root = self.source.root
        for piece in self.source.unread:
            if piece.body is root and piece.start < offset and self.may_define_aliases(piece):
                return piece
        here = root.item_at(offset)
        if not isinstance(here, OpItem):
            return here if isinstance(here, UnreadItem) else None
        pieces = self.unread_of_function(here.op)
        if not is_hasty or len(pieces) <= _PIECES_WAITED_FOR:
            return next(iter(pieces), None)
        if here not in self.binder.misuses and not here.op.is_opaque:
            return None
        return min(pieces, key=lambda piece: (piece.start > offset, abs(offset - piece.start)))

    def unread_of_function(self, op: Operation) -> list[UnreadItem]:
        """Of the one that it is, or is in."""
        function = op if op.has_trait("FunctionOpInterface") else op.enclosing("FunctionOpInterface")
        bodies = function.origin.bodies if function and isinstance(function.origin, OpItem) else ()
        return [piece for piece in self.source.unread if any(_holds(body, piece) for body in bodies)]


def _holds(body: Body, item: Item | None) -> bool:
    while item and item.body is not body:
        item = item.body.owner
    return item is not None
