"""Finds the state in which a dump's op was last seen.

A function is seen in its own dumps and in those of its module, and a module is out of date once a pass has run on one
of its functions. So the dumps since the last one of the module are replayed on a tree. Given the dumps in reverse
order, the same finds the state in which an op is next seen.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from mlir_lens.logs.headers import MODULE, Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.printout import Part, indent_of
from mlir_lens.logs.relations import Reader, Relations
from mlir_lens.logs.state import Piece, State

_MOST_REPLAYS = 4


@dataclass(eq=False)
class _Node:
    identity: Identity
    dump: Dump
    part: Part | None
    """None for all of the dump."""
    parent: "_Node | None" = None
    slot: Part | None = None
    """The lines that it takes in its parent's dump."""
    children: list["_Node"] = field(default_factory=list)

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _marks(part: Part) -> set[Hashable]:
    """Many modules have no name, or the same one. They are known by the symbols in them."""
    symbols = (inner.identity.symbol for inner in part.parts)
    return {(part.identity, symbol) for symbol in symbols if symbol is not None}


def _symbols_in(part: Part) -> set[str]:
    """At any depth, but not those of a module in it."""
    inner = [each for each in part.parts if each.identity.op != MODULE]
    return {each.identity.symbol for each in inner if each.identity.symbol}.union(*map(_symbols_in, inner))


class Timeline:
    def __init__(self, dumps: Sequence[Dump], read: Reader, relations: Relations) -> None:
        self._dumps, self._read, self._relations = dumps, read, relations
        self._is_reversed = dumps[0].number > dumps[-1].number
        self._containers = [at for at, dump in enumerate(dumps) if not (dump.is_module or dump.printed.is_function)]
        self._modules = [at for at, dump in enumerate(dumps) if dump.is_module]
        self._contents: dict[int, frozenset[Hashable]] = {}
        self._distinct_contents: dict[frozenset[Hashable], frozenset[Hashable]] = {}
        self._replays: dict[int, _Replay] = {}

    def last_state(self, dump: Dump) -> State | None:
        replay = self._replay_until(dump)
        node = replay.node_for(dump)
        return State(list(replay.pieces(node, 0))) if node else None

    def surroundings(self, dump: Dump) -> State:
        """The outermost op that is known to be around the dump's, with the dump in its place."""
        replay = self._replay_until(dump)
        node = replay.advance()
        while node.parent:
            node = node.parent
        return State(list(replay.pieces(node, 0)))

    def owners(self, dump: Dump) -> tuple[str, ...] | None:
        """The names of the ops around the dump's, from the outside. None if no dump so far shows it in another."""
        node, names = self._replay_until(dump).node_for(dump), list[str | None]()
        while node and (node := node.parent):
            names.append(node.identity.symbol)
        return tuple(filter(None, reversed(names))) if names else None

    def _replay_until(self, dump: Dump) -> "_Replay":
        end = abs(dump.number - self._dumps[0].number)
        start = max(self._start_for(dump, end), end - end % self._relations.run_length)
        replay = self._replays.pop(start, None)
        if replay is None or replay.at > end:
            replay = _Replay(self._dumps, start, self._read, self._relations, is_reversed=self._is_reversed)
        self._replays[start] = replay
        if len(self._replays) > _MOST_REPLAYS:
            del self._replays[next(iter(self._replays))]
        while replay.at < end:
            replay.advance()
        return replay

    def _start_for(self, dump: Dump, end: int) -> int:
        """The last dump of a module that has the op. A module within it, or another beside it, has not."""
        count = bisect_left(self._modules, end)
        marks = set() if dump.printed.is_function else _marks(self._read(dump).root)
        modules, others = self._modules[:count], self._containers[: bisect_left(self._containers, end)]
        for wanted, places in ((marks, modules), (marks, others), ({dump.printed}, modules)):
            for at in reversed(places if wanted else []):
                if not self._contents_of(at).isdisjoint(wanted):
                    return at
        return self._modules[count - 1] if count else 0

    def _contents_of(self, at: int) -> frozenset[Hashable]:
        if at not in self._contents:
            parts = self._read(self._dumps[at]).root.walk()
            contents = frozenset(mark for part in parts for mark in (part.identity, *_marks(part)))
            self._contents[at] = self._distinct_contents.setdefault(contents, contents)
        return self._contents[at]


class _Replay:
    def __init__(
        self, dumps: Sequence[Dump], start: int, read: Reader, relations: Relations, *, is_reversed: bool
    ) -> None:
        self._relations = relations
        self._dumps, self.at, self._read, self._is_reversed = dumps, start, read, is_reversed
        self._nodes = defaultdict[Identity, list[_Node]](list)
        self._first: _Node | None = None
        self._turns: dict[Dump, int | None] = {}

    def advance(self) -> _Node:
        dump = self._dumps[self.at]
        if node := self.node_for(dump):
            for old in node.walk():
                if old is not node or node.identity != dump.printed:
                    self._nodes[old.identity].remove(old)
        if node is None or node.identity != dump.printed:
            node = node or _Node(dump.printed, dump, None)
            self._nodes[dump.printed].append(node)
        node.identity, node.dump, node.part, node.children = dump.printed, dump, None, []
        if not dump.printed.is_function:
            self._add_children(node, self._read(dump).root)
        self._first = self._first or node
        self.at += 1
        return node

    def _add_children(self, node: _Node, part: Part) -> None:
        for inner in part.parts:
            node.children.append(child := _Node(inner.identity, node.dump, inner, node, inner))
            self._nodes[inner.identity].append(child)
            self._add_children(child, inner)

    def node_for(self, dump: Dump) -> _Node | None:
        nodes = self._nodes[dump.printed]
        if not dump.printed.is_function:
            nodes = self._containers_for(dump, nodes)
        elif self._has_unseen_namesakes(dump):
            turn = self._relations.turn_of(dump)
            own = (node for node in nodes if node.part is None and self._relations.turn_of(node.dump) == turn)
            return None if turn is None else next(own, None)
        if len(nodes) <= 1:
            return nodes[0] if nodes else None
        if dump.printed.is_function and (turn := self._turn_of(dump, len(nodes))) is not None:
            return nodes[-1 - turn if self._is_reversed else turn]
        shapes = {line.shape for line in State.of(self._read(dump)).lines}
        return min(nodes, key=lambda node: len(shapes ^ {line.shape for line in State([*self.pieces(node, 0)]).lines}))

    def _containers_for(self, dump: Dump, nodes: list[_Node]) -> list[_Node]:
        """Those that share the most symbols with it. One that shares none is another op, if there can be another."""
        root, first = self._read(dump).root, self._first
        symbols = {part.identity.symbol for part in root.parts} - {None}
        if not nodes and dump.is_module and first and first.identity.op == MODULE:  # a pass may give it a name
            named = [each for each in (first.identity, dump.printed) if each.symbol is not None]
            is_alike = any(each.identity.symbol in symbols for each in first.children)
            return [first] if is_alike and len(named) == 1 and not self._relations.is_nested(named[0]) else []
        shared = [sum(child.identity.symbol in symbols for child in node.children) for node in nodes]
        if symbols and not any(shared):
            return [node for node in nodes if not self._may_be_beside(node, dump)]
        return [node for node, count in zip(nodes, shared, strict=True) if count == max(shared)]

    def _may_be_beside(self, node: _Node, dump: Dump) -> bool:
        if all(child.identity.symbol is None for child in node.children):
            return False
        if node.parent and dump.printed.symbol is not None:
            return False
        own = node.part or self._read(node.dump).root
        if _symbols_in(own) & _symbols_in(self._read(dump).root):  # a pass has wrapped them in another op
            return False
        runs = sum(other.header == dump.header and other.printed == dump.printed for other in self._dumps)
        return runs > 1 or self._relations.is_nested(dump.printed)

    def _has_unseen_namesakes(self, dump: Dump) -> bool:
        """The replay has not met the module that shows them all."""
        first = self._first
        if first is None or sum(node.parent is not None for node in self._nodes[dump.printed]) > 1:
            return False
        if not (homes := self._relations.homes(dump.printed.symbol)):
            return False
        is_alike = any(part.identity == first.identity for part in homes[0].parts)
        is_leaf = not any(child.children for child in first.children)
        return first.identity != homes[0].identity or (is_alike and is_leaf)

    def _turn_of(self, dump: Dump, count: int) -> int | None:
        """Namesakes go through the same passes. On one thread they take turns, which tells them apart."""
        if dump not in self._turns:
            run = []
            for other in map(self._dumps.__getitem__, range(self.at, len(self._dumps))):
                if other.is_module:
                    break
                if other.printed == dump.printed:
                    run.append(other)
            passes, length = [other.header for other in run], len(run) // count
            is_in_turn = passes == passes[:length] * count and run[0].file is run[-1].file
            self._turns.update((other, at // length if is_in_turn else None) for at, other in enumerate(run))
        return self._turns[dump]

    def pieces(self, node: _Node, indent: int) -> Iterator[Piece]:
        printout = self._read(node.dump)
        start, end = (node.part.start, node.part.end) if node.part else (printout.start, printout.end)
        shift = indent - indent_of(printout.lines[start]) if start < end else 0
        for child in node.children:
            if child.slot and any(inner.dump is not node.dump for inner in child.walk()):
                yield Piece(printout, start, child.slot.start, shift)
                yield from self.pieces(child, indent_of(printout.lines[child.slot.start]) + shift)
                start = child.slot.end
        yield Piece(printout, start, end, shift)
