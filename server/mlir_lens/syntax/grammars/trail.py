"""What a parse leaves behind besides its result."""

from typing import NamedTuple

from mlir_lens.ir import Attribute, Type
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span


class AliasRead(NamedTuple):
    """The text must be read again when this alias changes."""

    name: str


class LocationUse(NamedTuple):
    """A location alias, which may be defined further down."""

    span: Span
    name: str


class Foreign(NamedTuple):
    """An op, type or attribute of a dialect that we have no definition of."""

    span: Span
    dialect: str
    refusal: str
    """What mlir-opt says about it without `--allow-unregistered-dialect`."""


class Claim(NamedTuple):
    """A name that must mean the same throughout a text, such as that of an identified struct."""

    span: Span
    key: str
    meaning: object
    complaint: str
    """The error, where the first claim of the key has another meaning."""


class Borrowed(NamedTuple):
    """No release is named, the base release cannot read the item, and another can."""

    span: Span
    """Where the base release stops."""
    release: int
    refusal: str
    """What the base release says."""


Trace = AliasRead | LocationUse | Claim | Foreign | Borrowed | Diagnostic


class Mark(NamedTuple):
    """Where a type, attribute, alias or symbol is written. Collected only when the editor asks."""

    span: Span
    value: Type | Attribute | None
    alias: str = ""
