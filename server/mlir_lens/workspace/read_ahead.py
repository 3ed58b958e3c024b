"""Has spare cores read a long file from its end, so that its errors can be shown before we have read all of it.

Each child is a fork, which starts with the document as it is. Nothing waits for a child, so one that is slow or has
died only leaves more for us to read.
"""

import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path

from mlir_lens.document import Document
from mlir_lens.document.vouching import Vouch, Vouching, pieces_to_read_first

_FEWEST_PIECES = 16
_MOST_CHILDREN = 3
_MOST_REHEARSED = 50
_MOST_SECONDS = 600
_LONGEST_REPORT = 1 << 17


def _spare_cores() -> int:
    """Elsewhere there is no fork, or the system's own libraries do not survive one."""
    return len(os.sched_getaffinity(0)) - 1 if sys.platform == "linux" else 0


def _let_go_of_files(kept: int) -> None:
    """Other processes wait for the ends of our pipes to close."""
    void = os.open(os.devnull, os.O_RDWR)
    for number in {int(each.name) for each in Path("/proc/self/fd").iterdir()} - {kept}:
        os.dup2(void, number)


class _Child:
    def __init__(self, reports: Iterator[tuple[int, Vouch | None]]) -> None:
        """It sends them, and ends when it can no longer do that. Raises `OSError`."""
        self._ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._ours.setblocking(False)
        with theirs:
            self._id = os.fork()
            if not self._id:
                try:
                    signal.alarm(_MOST_SECONDS)
                    _let_go_of_files(theirs.fileno())
                    for report in reports:
                        if len(packet := pickle.dumps(report)) < _LONGEST_REPORT:
                            theirs.send(packet)
                finally:
                    os._exit(0)

    def reports(self) -> Iterator[tuple[int, Vouch | None]]:
        """Those that have arrived."""
        with suppress(OSError):
            while packet := self._ours.recv(_LONGEST_REPORT):
                yield pickle.loads(packet)

    def end(self) -> None:
        self._ours.close()
        with suppress(ProcessLookupError):
            os.kill(self._id, signal.SIGKILL)
        threading.Thread(target=self._reap, daemon=True).start()  # freeing its memory takes a while

    def _reap(self) -> None:
        with suppress(ChildProcessError):  # whoever started us may have had the system do that
            os.waitpid(self._id, 0)


def reading_ahead(document: Document, show: Callable[[], object]) -> Generator[bool, None, None]:
    """Steps that take the place of the document's own `work`, until it is edited. The last may call `show`."""
    if not _spare_cores() or (chunk := document.only_chunk) is None or document.may_be_test:
        return
    chunk.begin()
    yield True
    while len(chunk.source.unread) >= _FEWEST_PIECES and (pieces := pieces_to_read_first(chunk)):
        for first in filter(chunk.source.unread.__contains__, pieces):
            chunk.read(first)
            yield True
    if len(chunk.source.unread) < _FEWEST_PIECES:
        return
    vouching, children, count = Vouching(chunk), [], min(_spare_cores(), _MOST_CHILDREN)
    try:
        with suppress(OSError):
            for share in range(count):
                children.append(_Child(vouching.examine(range(len(vouching.pieces) - 1 - share, 0, -count))))
        yield from (True for _ in vouching.verify_sound_ops())
        is_rehearsed = False
        while piece := vouching.piece_to_read():
            chunk.read(piece)
            yield True
            if chunk.binder.misuses and not is_rehearsed and len(chunk.verdicts.pending) <= _MOST_REHEARSED:
                is_rehearsed = True  # a file's first error loads much, which is best done while the children read
                with vouching.relied_on():
                    document.diagnostics(waits_for_warnings=False, wants_fixes=False)
                yield True
            for child in children:
                for report in child.reports():
                    vouching.accept(*report)
    finally:
        for child in children:
            child.end()
    for is_ready in vouching.conclude():
        if is_ready:
            with vouching.relied_on():
                show()
        yield True
