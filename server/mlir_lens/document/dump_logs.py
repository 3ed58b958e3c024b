"""Logs of `--mlir-print-ir-after-all` and the like, which hold parts of programs and other output between them."""

import re
from collections.abc import Hashable

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.splitting import DUMP_HEADER
from mlir_lens.ir import Operation
from mlir_lens.verifier import verify

_UNINDENTED_LINE = re.compile(r"^(?!//)\S[^\r\n]*", re.MULTILINE)
_IR_LINE = re.compile(r'[#!][\w$.-]+\s*=|[{#]-[#}]|[})%]|\^\w|(?:module|func|"?[a-z_]\w*\.[\w.]+"?)(?:[\s(]|$)')
_PROGRAM_START = re.compile(r'module\b|"builtin\.module"|[#!][\w$.-]+\s*=')


def is_dump(chunk: Chunk) -> bool:
    return chunk.slice(0, len(DUMP_HEADER)) == DUMP_HEADER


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
