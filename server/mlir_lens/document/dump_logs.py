"""Logs of `--mlir-print-ir-after-all` and the like, which hold parts of programs and other output between them."""

import re
from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from functools import partial

from mlir_lens.checks import retired
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import Finding, in_text_order
from mlir_lens.document.splitting import DUMP_HEADER
from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.item_parser import UNKNOWN_SYNTAX
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.verifier import verify
from mlir_lens.verifier.verify import UNKNOWN_OP

_FAILED = re.compile(r"[^\r\n]* Failed\b")
_HEADER = re.compile(r"[^\r\n]*")
_LONGEST_HEADER = 2_000
_UNINDENTED_LINE = re.compile(r"^(?!//)\S[^\r\n]*", re.MULTILINE)
_IR_LINE = re.compile(r'[#!][\w$.-]+\s*=|[{#]-[#}]|[})%]|\^\w|(?:module|func|"?[a-z_]\w*\.[\w.]+"?)(?:[\s(]|$)')
_PROGRAM_START = re.compile(r'module\b|"builtin\.module"|[#!][\w$.-]+\s*=')


def is_dump(chunk: Chunk) -> bool:
    return chunk.slice(0, len(DUMP_HEADER)) == DUMP_HEADER


def is_verified(chunk: Chunk) -> bool:
    """A compiler verifies its IR between passes, so only the dump after a failed one may hold a mistake."""
    return is_dump(chunk) and not _FAILED.match(chunk.slice(0, min(_LONGEST_HEADER, chunk.source.pieces.length)))


def sharing_equal_dumps(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """For a report. Most passes change nothing, so a dump that is not yet read is stood in for by an equal one."""
    firsts: dict[str, Chunk] = {}
    floor = 0  # a stand-in with a longer header starts early, and must not reach into a chunk that may have errors
    for chunk in chunks:
        if chunk.has_begun:
            yield chunk
            floor = floor if is_verified(chunk) else chunk.start + chunk.source.pieces.length
            continue
        text = chunk.text
        if not text.startswith(DUMP_HEADER) or _FAILED.match(text, 0, _LONGEST_HEADER):
            floor = chunk.start + len(text)
        elif (first := firsts.setdefault(_HEADER.sub("", text, count=1), chunk)) is not chunk:
            stand_in = copy(first)
            stand_in.start = chunk.start + len(text) - len(first.text)
            if stand_in.start >= floor:
                yield stand_in
                continue
        chunk.begin()
        yield chunk


def _as_hint(finding: Finding, name: str) -> Diagnostic:
    error = finding.word()
    subject = f"'{name}'" if name else "this"
    message = f"the compiler that printed {subject} accepts it, but mlir-lens does not know that form: {error.message}"
    return Diagnostic(error.span, message, Severity.HINT, UNKNOWN_SYNTAX)


def without_errors(chunk: Chunk, findings: list[Finding], end: int, hinted: set[str]) -> list[Finding]:
    """For a verified dump. The first error on each kind of op that is not yet `hinted` becomes a hint."""
    kept, by_item = [], {}
    for finding in findings:
        code = finding.word().code if finding.verified and finding.severity is not Severity.ERROR else None
        is_ignorance = (
            finding.severity is Severity.ERROR
            or code in (UNKNOWN_SYNTAX, UNKNOWN_OP)
            or finding.item in chunk.source.broken
        )
        if not is_ignorance and code != retired.CODE:
            kept.append(finding)
        elif is_ignorance and finding.item and _op_name(finding.item) not in hinted:
            by_item[finding.item] = finding
    for item in in_text_order(chunk, by_item):
        finding, name = by_item[item], _op_name(item)
        if name in hinted or item.start >= end:
            continue
        if not (finding.verified and needs_surroundings(chunk, finding.verified, finding.word().message)):
            hinted.add(name)
            kept.append(Finding(item, partial(_as_hint, finding, name), Severity.HINT))
    return kept


def _op_name(item: Item) -> str:
    return item.form.kind.name if isinstance(item, OpItem) else ""


def end_of_ir(chunk: Chunk) -> int:
    """Where the other output starts: messages, timings, or the tool's result."""
    is_open = has_op = False
    for line in _UNINDENTED_LINE.finditer(chunk.text):
        text = line[0].partition("//")[0].rstrip()
        is_other = not _IR_LINE.match(text) if has_op or not text.endswith("{") else False
        follows_gap = chunk.text.endswith(("\n\n", "\n\r\n"), 0, line.start())  # trailing locations do not
        if not is_open and (is_other or (has_op and follows_gap and _PROGRAM_START.match(text))):
            return line.start()
        if text.startswith("}") or text.endswith("{"):
            is_open = text.endswith("{")
        has_op |= not text.startswith(("#", "!"))
    return len(chunk.text) + 1


def needs_surroundings(chunk: Chunk, op: Operation, message: str) -> bool:
    """Whether an op's error may be due to what a dump of one function leaves out, such as its callees."""
    top = chunk.module.regions[0].entry
    if top.raw_first is None or top.raw_first.name == "builtin.module":
        return False
    if op.block is top:
        return "parent" in message or "symbol" in message
    reads: list[Hashable] = []
    verify(op, chunk.context, reads)
    return chunk.module in reads
