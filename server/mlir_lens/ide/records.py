"""The `.td` records behind ops, types, attributes and enums: a project's own, or those of an installed MLIR."""

import re

from mlir_lens import ir
from mlir_lens.catalog.schema import Description
from mlir_lens.catalog.terms import opaque_name
from mlir_lens.dialects.docs import OpDocs, docs_of
from mlir_lens.ide.markdown import paragraphs
from mlir_lens.project import installed
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context, OpDefinition

_LONGEST_DETAILS = 4_000
_FENCE = re.compile(r"^ *```", re.MULTILINE)
_LOADS_SOMETHING = re.compile(r"!(?=\[)|<(?=(?:img|script|iframe)\b)", re.IGNORECASE)


def record_of_op(context: Context, op: OpDefinition) -> Description | None:
    return context.description(op.name) or installed.description_of(op)


def record_heading(context: Context, op: OpDefinition) -> str:
    """The installed MLIR may be another release than the op's, and what it says may then not hold."""
    release = op.release if context.description(op.name) else installed.release_for(op)
    if release == op.release:
        return "MLIR's description"
    other = f"MLIR {name_of(release)}" if release else "the installed MLIR"
    return f"Description in {other}, which may not hold for MLIR {name_of(op.release)}"


def record_of_value(context: Context, value: object) -> Description | None:
    """For a dialect's type or attribute, whether or not we can read it."""
    if isinstance(value, ir.DialectType | ir.DialectAttr):
        return context.description(("!" if isinstance(value, ir.Type) else "#") + value.name)
    name = opaque_name(value) if isinstance(value, ir.OpaqueType | ir.OpaqueAttr) else None
    return context.description(name) if name else None


def _markdown(text: str) -> str:
    """Records are written in Markdown. An image would make the editor fetch it, and an open fence spoil the rest."""
    shown = text if len(text) <= _LONGEST_DETAILS else text[:_LONGEST_DETAILS].rpartition("\n")[0] + "\n…"
    return _LOADS_SOMETHING.sub("", shown) + "\n```" * (len(_FENCE.findall(shown)) % 2)


def words_of(record: Description | None) -> str:
    return paragraphs(_markdown(record["summary"]), _markdown(record["details"])) if record else ""


def op_docs(context: Context, op: OpDefinition) -> OpDocs | None:
    """Ours, unless the project defines the op otherwise; and else the project's."""
    if docs := docs_of(op):
        return docs
    record = context.description(op.name)
    return OpDocs(_markdown(record["summary"]), _markdown(record["details"])) if record else None
