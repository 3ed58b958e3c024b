"""A document's latest edits. A code lens stays on screen for a while after the text has changed."""

import random
from collections import deque
from itertools import islice

from mlir_lens.text.edits import Edit

_MOST_EDITS = 2_000


class History:
    def __init__(self) -> None:
        self.revision = random.getrandbits(30)
        """Counts the edits, from a start that another history's revisions will not be taken for."""
        self._edits: deque[tuple[int, int, int]] = deque(maxlen=_MOST_EDITS)
        """The start and end of each, and the length of its text."""

    def record(self, edit: Edit) -> None:
        self.revision += 1
        self._edits.append((edit.start, edit.end, len(edit.text)))

    def moved(self, offset: int, since: int) -> int | None:
        """Where the character is now that was at `offset` in that revision. None if it is gone, or that is long ago."""
        if not 0 <= (first := len(self._edits) - (self.revision - since)) <= len(self._edits):
            return None
        for start, end, length in islice(self._edits, first, None):
            if start <= offset < end:
                return None
            offset += length - (end - start) if end <= offset else 0
        return offset
