"""One working thread touches the documents. Others only wait, and hand it what they have waited for."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from mlir_lens.ide import Refused

_log = logging.getLogger(__name__)

_Done = TypeVar("_Done")
_Answer = TypeVar("_Answer")
Task = Callable[[], object]

_SECONDS_A_SLICE = 0.005


class Superseded(Refused):
    def __init__(self) -> None:
        super().__init__("the file has changed")


def after(seconds: float, action: Task) -> threading.Timer:
    """On a thread of its own."""
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


class Scheduler:
    """The working thread is the one that calls `run_next`. Futures are settled and cancelled on it alone."""

    def __init__(self) -> None:
        self._tasks: queue.SimpleQueue[Task] = queue.SimpleQueue()

    def post(self, task: Task) -> None:
        """Any thread may call it."""
        self._tasks.put(task)

    def later(self, seconds: float, task: Task) -> None:
        after(seconds, partial(self.post, task))

    @property
    def is_idle(self) -> bool:
        return self._tasks.empty()

    def run_next(self) -> None:
        """It waits for a task, if there is none."""
        try:
            self._tasks.get()()
        except BrokenPipeError:  # nobody is left to work for
            raise
        except Exception:
            _log.exception("a task of the working thread failed")

    def in_slices(self, items: Iterator[_Done], then: Callable[[list[_Done]], _Answer]) -> Future[_Answer]:
        """It takes them on the working thread, between other tasks, until the answer is there or is given up."""
        answer: Future[_Answer] = Future()
        taken: list[_Done] = []

        def take() -> None:
            deadline = time.perf_counter() + _SECONDS_A_SLICE
            try:
                for item in () if answer.done() else items:
                    taken.append(item)
                    if time.perf_counter() > deadline:
                        self.post(take)
                        return
                if not answer.done():
                    answer.set_result(then(taken))
            except Exception as error:
                if answer.done():
                    raise
                answer.set_exception(error)

        take()
        return answer

    def in_background(self, work: Callable[[], _Done], then: Callable[[_Done], _Answer]) -> Future[_Answer]:
        """`work` gets a thread of its own, so it must not touch a document. `then` runs on the working thread."""
        result: Future[_Answer] = Future()
        result.set_running_or_notify_cancel()  # `stoppable` makes one that can be cancelled

        def settle(done: _Done) -> None:
            try:
                result.set_result(then(done))
            except Exception as error:
                fail(error)

        def fail(error: Exception) -> None:
            if not isinstance(error, Refused):
                _log.error("work in the background failed", exc_info=error)
            result.set_exception(error)

        def run() -> None:
            try:
                self.post(partial(settle, work()))
            except Exception as error:
                self.post(partial(fail, error))

        threading.Thread(target=run, daemon=True).start()
        return result


def stoppable(work: "Future[_Answer] | Future[_Answer | Future[_Answer]]", stop: Task) -> Future[_Answer]:
    """What `work` gives, or the future that it gives. If the answer ends before that, `stop` is called."""
    answer: Future[_Answer] = Future()

    def follow(done: Future[Any]) -> None:
        if answer.done():
            return
        if error := done.exception():
            answer.set_exception(error)
        elif isinstance(result := done.result(), Future):
            answer.add_done_callback(lambda _: result.cancel())
            result.add_done_callback(follow)
        else:
            answer.set_result(result)

    answer.add_done_callback(lambda _: work.done() or stop())
    work.add_done_callback(follow)
    return answer
