"""Keeps Python's cycle collector from pausing the server.

A full collection visits every object, and a large file has millions. So collections happen only between messages,
their survivors are frozen out of the collector's sight, and all is thawed only when most of it must be garbage.
"""

import gc
import sys

_FEW, _MANY = 5_000, 30_000
"""New objects: fewer are not worth a collection, and more would make it a pause."""
_OBJECTS_A_CHARACTER = 0.3
"""About what an analysed text keeps alive."""
_OBJECTS_A_MODULE = 100
_SLACK = 2


class Collector:
    def __init__(self) -> None:
        gc.disable()
        gc.freeze()
        self._frozen = self._baseline = gc.get_freeze_count()
        self._first_modules = len(sys.modules)

    def between_messages(self, open_text: int) -> None:
        """`open_text` is the length of all the open files."""
        if (young := gc.get_count()[0]) > _FEW:
            self._frozen += young - (gc.collect() if young < _MANY else 0)
            gc.freeze()
        needed = int(open_text * _OBJECTS_A_CHARACTER) + (len(sys.modules) - self._first_modules) * _OBJECTS_A_MODULE
        if self._frozen > _SLACK * (self._baseline + needed):
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._frozen = gc.get_freeze_count()
            self._baseline = max(self._frozen - needed, self._baseline)
