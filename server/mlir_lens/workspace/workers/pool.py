"""Starts workers when they are needed, keeps them for a while, and ends those whose work nobody wants."""

import pickle
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.document.overruling import Overruled
from mlir_lens.ir.plugins import PluginFault
from mlir_lens.process import Child, ProcessError, python_command
from mlir_lens.project.plugins import PluginOrigin
from mlir_lens.syntax.context import Context
from mlir_lens.trust import Trust
from mlir_lens.workspace.scheduling import after

if TYPE_CHECKING:  # most files have no project, and start-up time counts
    from mlir_lens.project.importing import Imported

_Result = TypeVar("_Result")

_MOST_SECONDS = 600
_MOST_AT_ONCE = 2
_IDLE_SECONDS = 60
_SECONDS_OF_GRACE = 0.5
"""Most of the work that an editor cancels is nearly done, and a new worker would take longer."""


class Dialects(NamedTuple):
    """What a context is made of."""

    imported: "Imported | None"
    """None where there is no project."""
    release: int | None
    plugins: list[PluginOrigin]


class Step(NamedTuple):
    """How far a task has come. A worker may send any number of these before the result."""

    done: int
    total: int


class Order(NamedTuple):
    """Where its context is not that of the last, its `Dialects` go before it."""

    task: Callable[..., object]
    """A function of a module, or a `partial` of one. What it takes and gives is pickled."""
    name: str
    text: str
    chips: ChipChoice
    ignored: frozenset[str]
    overruled: Overruled
    trust: Trust
    tells_steps: bool
    """Whether the task takes, after the document, a function to call with the fields of each `Step`."""


class _Worker:
    def __init__(self, title: str) -> None:
        command, environment = python_command(f"{__package__}.worker")
        self._child = Child(command, title, environment, keeps_log=False)
        self._context: Context | None = None
        self._is_ended = False

    @property
    def is_alive(self) -> bool:
        return not self._is_ended and self._child.process.poll() is None

    def fulfil(self, order: Order, context: Context, on_step: Callable[[int, int], object] | None) -> Any:
        """Raises `OSError`, `EOFError` or `UnpicklingError` where the worker has ended."""
        orders, replies = self._child.process.stdin, self._child.process.stdout
        assert orders and replies
        if context is not self._context:
            from mlir_lens.project.context import ProjectContext

            self._context = context
            imported = context.whole_import if isinstance(context, ProjectContext) else None
            origins = list(dict.fromkeys(cast(PluginOrigin, each.origin) for each in context.plugins))
            pickle.dump(Dialects(imported, context.number if context.is_named else None, origins), orders)
        pickle.dump(order, orders)
        orders.flush()
        while isinstance(reply := pickle.load(replies), Step | PluginFault):
            if isinstance(reply, PluginFault):
                next(each for each in context.plugins if each.name == reply.plugin).report(reply)
            elif on_step:
                on_step(*reply)
        return reply

    def end(self) -> None:
        self._is_ended = True
        self._child.kill()

    def close(self) -> None:
        self.end()
        with suppress(OSError), self._child.process:
            pass


class Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: dict[str, threading.Semaphore] = {}
        self._idle: dict[_Worker, threading.Timer] = {}

    def turn(self, title: str) -> threading.Semaphore:
        """Work waits only for that of the same title, so that slow previews leave room for actions."""
        return self._turns.setdefault(title, threading.Semaphore(_MOST_AT_ONCE))

    def take(self) -> _Worker | None:
        """The one that was used last, so that those which are seldom needed retire."""
        while True:
            with self._lock:
                if not self._idle:
                    return None
                worker, retirement = self._idle.popitem()
            retirement.cancel()
            if worker.is_alive:
                return worker
            worker.close()

    def keep(self, worker: _Worker) -> None:
        if not worker.is_alive:
            worker.close()
            return
        with self._lock:
            self._idle[worker] = after(_IDLE_SECONDS, lambda: self._retire(worker))

    def close(self) -> None:
        """End the idle workers."""
        while worker := self.take():
            worker.close()

    def _retire(self, worker: _Worker) -> None:
        with self._lock:
            is_idle = self._idle.pop(worker, None)
        if is_idle:
            worker.close()


class Work(Generic[_Result]):
    """It takes the document as it is now. Without a pool it gets a worker of its own. Errors call it `title`."""

    def __init__(
        self,
        title: str,
        task: Callable[..., _Result],
        document: Document,
        trust: Trust,
        pool: Pool | None,
        on_step: Callable[[int, int], object] | None = None,
    ) -> None:
        """`on_step` is called on the thread that performs it."""
        self._title, self._pool, self._on_step = title, pool, on_step
        self._order = Order(
            task,
            document.name,
            document.text,
            document.chips,
            document.ignored,
            copy(document.overruled),
            trust,
            bool(on_step),
        )
        self._context = document.context
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._obstacle = ""
        """Why it has been ended."""

    def perform(self) -> _Result:
        """Waits for the worker, so it needs a thread of its own. Raises `ProcessError`."""
        with self._pool.turn(self._title) if self._pool else nullcontext():
            return self._in_a_worker()

    def _in_a_worker(self) -> _Result:
        with self._lock:
            if self._obstacle:
                raise ProcessError(f"{self._title} {self._obstacle}")
            worker = self._worker = (self._pool and self._pool.take()) or _Worker(self._title)
        limit = after(_MOST_SECONDS, lambda: self._end(f"did not finish in {_MOST_SECONDS} s"))
        try:
            result: _Result = worker.fulfil(self._order, self._context, self._on_step)
        except (OSError, EOFError, pickle.UnpicklingError):
            worker.end()
            raise ProcessError(f"{self._title} {self._obstacle or 'failed; the log of the server says why'}") from None
        finally:
            limit.cancel()
            with self._lock:
                self._worker = None
            self._pool.keep(worker) if self._pool else worker.close()
        return result

    def cancel(self) -> None:
        """Any thread may call it."""
        self._obstacle = "was cancelled"
        after(_SECONDS_OF_GRACE if self._pool else 0, lambda: self._end(self._obstacle))

    def _end(self, obstacle: str) -> None:
        with self._lock:
            self._obstacle = obstacle
            if self._worker:
                self._worker.end()
