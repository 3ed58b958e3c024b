"""Respells the types and attributes in any text, also in that of an op whose syntax is not known."""

import re
from collections.abc import Sequence
from typing import TypeVar

from mlir_lens.document.upgrading.merging import merged
from mlir_lens.document.upgrading.trials import Trial
from mlir_lens.ir import Attribute, Interned, Show, Type
from mlir_lens.passes.migrations.instances import carried
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.text.edits import Edit

_Instance = TypeVar("_Instance", bound=Interned)
_TERM = re.compile(rf'(?P<term>[!#](?P<dialect>[a-z_]\w*+)[.<]|\bdense<(?="0x))|{STRING_PATTERN}|//[^\r\n]*+')
_ALIAS = re.compile(rf"[!#]{SUFFIX}")


class Terms:
    def __init__(self, goal: Context) -> None:
        self._goal = goal
        self.old_aliases: dict[str, Type | Attribute | None] = {}
        self.new_aliases: dict[str, Type | Attribute | None] = {}

    def carried(self, instance: _Instance, release: int) -> _Instance:
        """From that release to the later one. Raises `Refusal`."""
        for step in range(release + 1, self._goal.number + 1):
            instance = carried(instance, self._goal.under(step))
        return instance

    def show_like(self, text: str) -> Show:
        """With the aliases that the text uses."""
        names = {value: name for name in _ALIAS.findall(text) if (value := self.new_aliases.get(name)) is not None}

        def show(value: Interned) -> str:
            return names.get(value) or value.render(show)  # type: ignore[call-overload]

        return show if names else str

    def edits(self, text: str, readers: Sequence[Context]) -> list[Edit]:
        """Each term is taken as that of the first release that can read it. Raises `Refusal`."""
        edits, position = list[Edit](), 0
        while found := _TERM.search(text, position):
            position = found.end()
            if found["term"] and (own := self._respelt(text, found.start(), readers)):
                position, changes = own
                edits += changes
        return edits

    def _respelt(self, text: str, start: int, readers: Sequence[Context]) -> tuple[int, list[Edit]] | None:
        """With its end. None where it stays, since one that we do not know may hold others."""
        for reader in readers:
            trial = Trial(text, reader, self.old_aliases)
            if (old := trial.term_at(start)) is not None:
                new, written = self.carried(old, reader.number), text[start : trial.last_end]
                if Trial(written, self._goal, self.new_aliases).term_at(0) is new:
                    return None
                edits = merged(written, self.show_like(written)(new), ends_the_op=False)
                return trial.last_end, [edit.shifted(start) for edit in edits]
        return None
