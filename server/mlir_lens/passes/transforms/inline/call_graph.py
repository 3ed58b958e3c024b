"""The functions of a program, the order in which to inline them, and how often each is referred to."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mlir_lens.analysis.calls import callee_of
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.ir import Operation, symbols
from mlir_lens.passes.transforms.symbol_dce import removable_symbols


def _is_defined_function(op: Operation) -> bool:
    return op.has_trait("FunctionOpInterface") and not op.is_opaque and bool(op.regions and op.regions[0].blocks)


def own_ops(outer: Operation) -> Iterator[Operation]:
    """Those inside it, except what is inside a further function."""
    pending = [*outer.children()][::-1]
    while pending:
        yield (op := pending.pop())
        if op.regions and not _is_defined_function(op):
            pending += [*op.children()][::-1]


class CallGraph:
    def __init__(self, root: Operation) -> None:
        functions = [op for op in root.walk() if op is not root and _is_defined_function(op)]
        self.inner = {each: list(filter(_is_defined_function, own_ops(each))) for each in functions}
        self.callees: dict[Operation, dict[Operation, None]] = {}
        """Before anything was inlined."""
        for function in functions:
            called = map(callee_of, filter(is_call, own_ops(function)))
            self.callees[function] = dict.fromkeys(each for each in called if each and each in self.inner)
        # An op that could not be read may refer to any of them.
        self._removable = set() if any(op.is_opaque for op in root.walk()) else set(removable_symbols(root))
        self._uses = Counter[Operation]()
        self._uses_in = {each: Counter[Operation]() for each in (root, *functions)}
        self.count(root, [root, *own_ops(root)], 1)
        for function in functions:
            self.recount(function)

    def count(self, holder: Operation, ops: Iterable[Operation], change: int) -> None:
        for symbol in (symbol for op in ops for symbol in symbols.referred_to(op)):
            self._uses[symbol] += change
            self._uses_in[holder][symbol] += change

    def forget(self, function: Operation) -> None:
        self._uses.subtract(self._uses_in[function])
        self._uses_in[function].clear()

    def recount(self, function: Operation) -> None:
        self.forget(function)
        self.count(function, own_ops(function), 1)

    def has_uses(self, function: Operation, count: int) -> bool:
        """False where there may be some outside the program."""
        return function in self._removable and self._uses[function] == count

    def cycles(self) -> Iterator[list[Operation]]:
        """The groups of functions that lead to each other, callees first, by Tarjan's algorithm."""
        lowest: dict[Operation, int] = {}
        waiting: list[Operation] = []
        path: list[tuple[int, Iterator[Operation]]] = []
        done = len(self.inner)

        def enter(function: Operation) -> None:
            lowest[function] = len(waiting)
            path.append((len(waiting), iter((*self.callees[function], *self.inner[function]))))
            waiting.append(function)

        for start in self.inner:
            if start not in lowest:
                enter(start)
            while path:
                at, following = path[-1]
                function = waiting[at]
                if (other := next(following, None)) is None:
                    path.pop()
                    if lowest[function] == at:
                        cycle, waiting[at:] = waiting[at:][::-1], []
                        lowest.update(dict.fromkeys(cycle, done))
                        yield cycle
                    else:
                        caller = waiting[path[-1][0]]
                        lowest[caller] = min(lowest[caller], lowest[function])
                elif other in lowest:
                    lowest[function] = min(lowest[function], lowest[other])
                else:
                    enter(other)
