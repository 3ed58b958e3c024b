"""What the flags of an arith or math op let a rewrite assume."""

from mlir_lens.ir import Operation


def flags_of(op: Operation, name: str) -> set[str]:
    """The keywords of its `fastmath` or `overflowFlags`."""
    return {word.strip() for word in (op.enum(name) or "").split(",")}


def has_fastmath(op: Operation, *flags: str) -> bool:
    present = flags_of(op, "fastmath")
    return "fast" in present or present.issuperset(flags)
