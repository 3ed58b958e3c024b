"""What an op that does not exist, or is for other types, may have been meant to be."""

import re
from collections.abc import Iterator

from mlir_lens.document.advice.mistakes import Mistake, Suggestion, abbreviated, respellings, unquoted
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.suggestions import similar

_ARITHMETIC = ("arith", "math")
_VARIANT = re.compile(r"(?<=..)(?:imum|num)?[fisu]*\Z")
"""What tells `maxsi`, `maxui`, `maximumf` and `maxnumf` apart."""
_OPERATIONS_WITHOUT_OPS = ("acot", "cot", "coth", "csc", "mod", "nand", "nor", "not", "sec", "sign", "xnor")
_WRONG_TYPE = re.compile(r"op (?:operand|result) #\d+ must be ")
_DIGITS = re.compile(r"[0-9]+")


def suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    chunk, item, error = mistake
    if isinstance(item, OpItem) and not item.form.kind.is_registered and error.span == item.name_span:
        span = unquoted(chunk, error.span)
        around = (outer.body.owner.form.kind.dialect for outer in mistake.scope.outwards() if outer.body.owner)
        dialects = tuple(dict.fromkeys([item.form.kind.dialect, *around]))
        lots = _meant(chunk.context, chunk.slice(*span), dialects)
        is_bare = "." not in chunk.slice(*span) and span == error.span
        prefix = f"{item.body.default_dialect}." * is_bare
        yield from respellings(span, ([_shortened(name, prefix) for name in lot] for lot in lots))
    elif isinstance(item, OpItem) and item.form.kind.dialect in _ARITHMETIC and _WRONG_TYPE.search(error.message):
        kind = item.form.kind
        variants = (name for name in chunk.context.op_names(kind.dialect) if _operation(name) == _operation(kind.name))
        yield from respellings(unquoted(chunk, item.name_span), [sorted(set(variants) - {kind.name})])


def _shortened(name: str, prefix: str) -> str:
    return name if "." in name.removeprefix(prefix) else name.removeprefix(prefix)


def _operation(name: str) -> str:
    """`max` of `arith.maxsi`, and `sqrt` of `llvm.intr.sqrt`."""
    return _VARIANT.sub("", re.sub(r"\A\w+\.(?:intr\.)?", "", name), count=1)


@memoized(256)
def _meant(context: Context, written: str, dialects: tuple[str, ...]) -> list[list[str]]:
    """`dialects` are the op's own, and those of the ops around it."""
    prefix, dot, mnemonic = written.partition(".")
    if dot and not context.has_dialect(prefix):  # it may be another project's, so the rest must be right
        lots = similar(prefix, context.dialect_names)
        return [[name for other in lot if context.definition(name := f"{other}.{mnemonic}")] for lot in lots]
    own = [prefix] if dot else [*dialects, "func", "scf"]
    slips = [
        [name for name in lot if not (_DIGITS.search(written) and _DIGITS.sub("", name) == _DIGITS.sub("", written))]
        for dialect in own
        for lot in similar(written if dot else f"{dialect}.{written}", context.op_names(dialect))
    ]
    # A name that spells an operation is no slip for that of another: `arith.expf` is not `arith.extf`.
    operation, close = _operation(written), [name for lot in slips for name in lot]
    variants = [
        sorted(lot, key=lambda name: close.index(name) if name in close else len(close))
        for dialect in dict.fromkeys([*own, *_ARITHMETIC])
        if (lot := [name for name in context.op_names(dialect) if _operation(name) == operation])
    ]
    if variants or operation in _OPERATIONS_WITHOUT_OPS:
        return variants
    return slips or [abbreviated(written, context.op_names(prefix)) if dot else []]
