"""What completion offers."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from mlir_lens.ide.completion.templates import Template
from mlir_lens.text.edits import Edit


class Kind(Enum):
    DIALECT = auto()
    OP = auto()
    VALUE = auto()
    BLOCK = auto()
    SYMBOL = auto()
    ALIAS = auto()
    TYPE = auto()
    ATTRIBUTE = auto()
    KEY = auto()
    CASE = auto()
    KEYWORD = auto()
    PASS = auto()


class Completion(NamedTuple):
    label: str
    kind: Kind
    detail: str = ""
    template: Template | None = None
    """What is inserted, where that is more than the label."""
    op_name: str = ""
    """Of the op whose docs go with it."""
    documentation: str = ""
    """Plain text, where it is short enough to be sent at once."""
    edits: tuple[Edit, ...] = ()
    """What must change with it elsewhere on the line, in the document's coordinates."""


def matcher(typed: str) -> Callable[[str], object]:
    """Whether a label has the typed characters, in their order. The editor ranks the matches."""
    escaped = map(re.escape, typed)
    return re.compile("".join(f"[^{each}]*+{each}" for each in escaped), re.IGNORECASE).match
