"""inline. Callees come before their callers, and each function is simplified before it is copied."""

from dataclasses import dataclass
from functools import cache, partial

from mlir_lens.analysis.calls import callee_of
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.ir import Operation
from mlir_lens.passes.invocations import MODULE, PipelineError
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.pipeline import Step, parse_pipeline
from mlir_lens.passes.plugins.running import context_around
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.transforms.inline.bodies import can_inline, in_short_blocks, inline_call
from mlir_lens.passes.transforms.inline.builder import Inlining
from mlir_lens.passes.transforms.inline.call_graph import CallGraph, own_ops

_NO_THRESHOLD = 2**32 - 1
_MOST_COPIED_OPS = 200_000
"""A chain of functions that each call the next twice doubles at each step."""


@dataclass(frozen=True)
class Options:
    default_pipeline: str = "canonicalize"
    op_pipelines: tuple[str, ...] = ()
    max_iterations: int = 4
    inlining_threshold: int = _NO_THRESHOLD


def _steps_for(root: Operation, options: Options, name: str) -> list[Step]:
    """What simplifies a function of that op name."""
    own = (each for each in options.op_pipelines if each.partition("(")[0].strip() == name)
    try:
        steps = parse_pipeline(f"{MODULE}({next(own, f'{name}({options.default_pipeline})')})", context_around(root))
    except PipelineError as error:
        raise PassError(root, f"the pipeline of inline is at fault: {error}") from None
    for step in steps:
        if not step.pass_.run.__module__.startswith("mlir_lens.passes."):
            raise PassError(root, f"{step.pass_.name} runs other programs, so inline does not take it")
    return [step._replace(nesting=step.nesting[1:]) for step in steps]


def _size(function: Operation) -> int:
    return sum(1 for _ in function.walk()) - 1


class _Inliner:
    def __init__(self, root: Operation, options: Options) -> None:
        self._options, self._graph = options, CallGraph(root)
        self._build = Inlining(root)
        self._steps_for = cache(partial(_steps_for, root, options))
        self._dead: set[Operation] = set()
        self._copied = 0

    def run(self) -> None:
        for cycle in self._graph.cycles():
            for _ in range(max(self._options.max_iterations, 1)):
                functions = [each for each in cycle if each not in self._dead]
                for function in functions:
                    self._simplify(function)
                # In a cycle of several, a function may be copied while its own calls are being replaced.
                calls = list(filter(is_call, own_ops(functions[0]))) if len(functions) == 1 else []
                with in_short_blocks(self._build, calls):
                    if not self._inline_calls(functions):
                        break
        for function in self._dead:
            function.erase()

    def _simplify(self, function: Operation) -> None:
        if function.has_trait("IsIsolatedFromAbove") and not self._graph.inner[function]:
            for step in self._steps_for(function.name):
                step.run(function)
            self._graph.recount(function)

    def _is_wanted(self, call: Operation, caller: Operation, callee: Operation) -> bool:
        callees = self._graph.callees.get(callee)
        if callees is None or callee in callees or caller in callees or callee in call.ancestors():
            return False
        threshold = self._options.inlining_threshold % 2**32
        return threshold == _NO_THRESHOLD or 0 < threshold >= _size(callee) * 100 // _size(caller)

    def _inline_calls(self, functions: list[Operation]) -> bool:
        """Whether there were any. The calls that inlining brings along are taken too, up to where they would recur."""
        graph, has_inlined = self._graph, False
        self._dead.update(each for each in functions if graph.has_uses(each, 0))
        pending = [(op, each, frozenset[Operation]()) for each in functions for op in own_ops(each) if is_call(op)]
        for call, caller, passed_through in pending:
            callee = None if caller in self._dead else callee_of(call)
            if callee is None or callee in passed_through or not self._is_wanted(call, caller, callee):
                continue
            if not can_inline(call, callee):
                continue
            is_last_use = graph.has_uses(callee, 1)
            graph.count(caller, [call], -1)
            made = inline_call(self._build, call, callee)
            graph.count(caller, made, 1)
            pending += ((op, caller, passed_through | {callee}) for op in made if is_call(op))
            has_inlined = True
            if is_last_use:
                graph.forget(callee)
                self._dead.add(callee)
            elif (copied := self._copied + len(made)) > _MOST_COPIED_OPS:
                raise PassError(caller, f"inline would copy more than {_MOST_COPIED_OPS:,} ops")
            else:
                self._copied = copied
        return has_inlined


@defines_pass("inline", options=Options)
def inline(root: Operation, options: Options) -> None:
    """Replace calls by the bodies of their functions, and remove the private functions that are then unused."""
    if not root.has_trait("SymbolTable"):
        message = f"'{root.name}' op  was scheduled to run under the inliner, but does not define a symbol table"
        raise PassError(root, message)
    _Inliner(root, options).run()
