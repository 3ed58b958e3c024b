"""A file's latest edits. A code lens stays on screen for a while after the text has changed."""

from collections import deque

from mlir_lens.text.edits import Edit

_MOST_EDITS = 2_000


class History:
    def __init__(self, version: int) -> None:
        self._edits: deque[tuple[int, int, int, int]] = deque()
        """Each with the version that it leads to, its start and end, and the length of its text."""
        self._oldest = version

    def record(self, version: int, edit: Edit) -> None:
        self._edits.append((version, edit.start, edit.end, len(edit.text)))
        if len(self._edits) > _MOST_EDITS:
            self._oldest = self._edits.popleft()[0]

    def moved(self, offset: int, since: int) -> int | None:
        """Where the character is now that was at `offset` in that version. None if it is gone, or that is long ago."""
        if since < self._oldest:
            return None
        for version, start, end, length in self._edits:
            if version > since and start <= offset:
                if offset < end:
                    return None
                offset += length - (end - start)
        return offset
