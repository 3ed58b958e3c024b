"""Describing a call of an NVVM intrinsic by two templates.

In the template of the name, `{x}` is the op's attribute `x`: an enum's keyword, a number, a type, or for a flag that
is set its own name. Where `x` is an operand, it is `x` if the op has it. Empty parts fall away with their dots.

The template of the arguments lists operand groups and attributes. `x=i64:0` gives a default for an absent operand,
and `x?` is whether it is present. Without one, the arguments are all the operands.
"""

import re
from collections.abc import Callable, Mapping

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.spelling import is_set
from mlir_lens.backends.llvm_ir.writer import Export, Writer, boolean
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Operation

_DOTTED = "launch_dependents xor_popc and_popc evict_normal evict_last im2col_w im2col_w_128 tile_gather4 tile_scatter4"
_RESPELLED = {
    **{word: word.replace("_", ".") for word in _DOTTED.split()},
    **dict.fromkeys(("none", "default", "wrapped"), ""),
    "cta_1": "cg1",
    "cta_2": "cg2",
    "nan": "NaN",
    "aShift": "ashift",
    "increase": "inc",
    "decrease": "dec",
    "signed": "s",
    "unsigned": "u",
    "f8E4M3FN": "e4m3",
    "f8E5M2": "e5m2",
    "f8E8M0FNU": "ue8m0",
    "f6E2M3FN": "e2m3",
    "f6E3M2FN": "e3m2",
    "f4E2M1FN": "e2m1",
    "multicastMask": "mc",
    "cpSize": "s",
    "byteMask": "bytemask",
    "scaleInputD": "scale_d",
    "zeroColMask": "zero_col_mask",
    "orderedMetadata": "ordered.metadata",
    "ticks": "tl",
}


def part(op: Operation, name: str) -> str:
    """What `{name}` stands for."""
    value = op.attributes.get(name) or op.kind.defaults.get(name)
    if name in op.kind.operands.index:
        word = name if op.operand_group(name) else ""
    elif isinstance(value, ir.DialectAttr) and not isinstance(value.parameters[0], str):
        word = "".join(f"{axis}{size}" for axis, size in zip("mnk", value.parameters, strict=False))
    elif isinstance(value, ir.DialectAttr):
        word = value.parameters[0].removeprefix("shape_")
    elif isinstance(value, ir.TypeAttr) or (isinstance(value, ir.IntegerAttr) and value.type is not ir.I1):
        word = str(value.value)
    else:
        word = name if is_set(value) else ""
    return _RESPELLED.get(word, word)


def intrinsic_name(op: Operation, template: str, /, **given: object) -> str:
    """`given` holds further parts, or functions from the op to these."""

    def fill(found: re.Match[str]) -> str:
        word = given[found[1]] if found[1] in given else part(op, found[1])
        return str((word(op) if callable(word) else word) or "")

    return ".".join(filter(None, ["nvvm", *re.sub(r"\{(\w+)\}", fill, template).split(".")]))


def shared(op: Operation) -> str:
    """Where its first operand points to shared memory."""
    return "shared" if types.address_space(op.operands[0].type) == Space.SHARED else ""


def arguments(op: Operation, w: Writer, template: str) -> list[str]:
    found = []
    for word in template.split():
        name, _, default = word.removesuffix("?").partition("=")
        if word.endswith("?"):
            found.append(boolean(op.operand_group(name)))
        elif name in op.kind.operands.index:
            found += w.operands(name) or [default.replace(":", " ")]
        else:
            found.append(w.immediate(name))
    return list(filter(None, found)) if template else w.operands()


def call(op: Operation, w: Writer, name: str, template: str = "", /, **given: object) -> None:
    w.call(intrinsic_name(op, name, **given), arguments(op, w, template))


def export_calls(
    dialect: Dialect, table: Mapping[str, str | tuple[str, str]], **parts: Callable[[Operation], object]
) -> None:
    """By the names of ops without `nvvm.`: the template of the name, or both templates."""

    @dialect.implements(Export, *(f"nvvm.{name}" for name in table))
    def rule(op: Operation, w: Writer) -> None:
        entry = table[op.name.removeprefix("nvvm.")]
        call(op, w, *((entry, "") if isinstance(entry, str) else entry), **parts)
