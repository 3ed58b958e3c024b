"""Answers that come later. Their futures are settled and cancelled on the working thread alone."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

_Answer = TypeVar("_Answer")


class RequestFailed(JsonRpcException):
    """A request that is sound but cannot be carried out. The client shows the message."""

    CODE = types.LSPErrorCodes.RequestFailed.value


class Superseded(JsonRpcException):
    CODE = types.LSPErrorCodes.ContentModified.value
    MESSAGE = "the file has changed"


def stoppable(
    work: "Future[_Answer] | Future[_Answer | Future[_Answer]]", stop: Callable[[], object]
) -> Future[_Answer]:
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
