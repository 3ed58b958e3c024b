"""Whether two types have the same layout, however each spells it."""

from collections.abc import Sequence
from contextlib import suppress

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts import encoding_of, known_layout, layout_of_shaped
from mlir_lens.plugins.triton.layouts.encoding import Encoding
from mlir_lens.plugins.triton.layouts.parameters import Mistake
from mlir_lens.plugins.triton.notation import ShapedType

MISMATCH = "layout-mismatch"

Types = Sequence[ShapedType | None]


def fitting_encoding(type: ShapedType | None) -> Encoding | None:
    """Only where it fits the type, so that no mistake is reported a second time."""
    return encoding_of(type.encoding) if type and known_layout(type) else None


def differ(first: ShapedType | None, second: ShapedType | None) -> bool:
    """Only if we know both."""
    if not first or not second or first.encoding == second.encoding or first.is_tensor != second.is_tensor:
        return False
    try:
        return _plain_encoding(first) != _plain_encoding(second)
    except Refusal:
        return False


def _plain_encoding(type: ShapedType) -> Encoding | str | None:
    """Whether it fits the type or not. Raises `Refusal` if we do not know all of it."""
    if not type.encoding:
        return None
    with suppress(Mistake):
        layout_of_shaped(type)
    try:
        return encoding_of(type.encoding)
    except Mistake as mistake:
        if mistake.needs_use:  # it may be reported nowhere else, and is like no right layout
            return mistake.reason
        raise


def any_differ(types: Types) -> bool:
    tensors = [type for type in types if type and type.is_tensor and type.encoding]
    return any(differ(tensors[0], other) for other in tensors[1:])


def differ_pairwise(first: Types, second: Types) -> bool:
    return len(first) == len(second) and any(map(differ, first, second))
