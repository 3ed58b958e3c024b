"""The list of a log's dumps, from one pass over its bytes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mlir_lens.logs import LogError
from mlir_lens.logs.headers import MODULE, Header, Identity, header_of, identity_of, may_be_named_at_its_end, named_by
from mlir_lens.logs.storage import BLOCK, Stored, files_of_tree
from mlir_lens.text.terminals import without_any_colours

Progress = Callable[[int, int], object]
"""It is told how much is done, and of how much. It may raise, to stop the work."""

_MARK = b" IR Dump "
_LONGEST_HEADER = 1 << 16
_FIRST_OP = re.compile(rb"\n([^#!\r\n/][^\n]{0,4000})")
_UNKNOWN = Identity("", None)


@dataclass(slots=True, eq=False)
class Dump:
    number: int
    """From one, as is the line."""
    line: int
    header: Header
    printed: Identity
    file: Stored
    start: int
    end: int
    margin: str
    """What stands before the header in its line, such as the time in a CI's log."""

    @property
    def subject(self) -> Identity:
        """The op that the pass ran on."""
        return self.header.scope or self.printed

    @property
    def is_module(self) -> bool:
        return self.printed.op == MODULE

    def text(self) -> str:
        """From its header to the next one."""
        return _cleaned(self.file.read(self.start, self.end), self.margin)


def _cleaned(content: bytes, margin: str) -> str:
    text = without_any_colours(content.decode("utf-8", "replace")).removeprefix("\ufeff")
    if "\r" in text:
        text = re.sub(r"\r+\n", "\n", text)
    if margin:
        pattern = re.sub(r"[0-9]+", "[0-9]+", re.escape(margin.removesuffix(" ")))
        is_on_each_line = re.match(pattern, text.partition("\n")[2])  # or it is other output that lacks its line end
        text = re.sub(rf"(?m)^{pattern} ?", "", text, count=0 if is_on_each_line else 1)
    return text


@lru_cache(1024)
def _header_in(line: bytes) -> tuple[Header, str] | None:
    text = _cleaned(line, "")
    start = text.rfind("// ", 0, text.find(_MARK.decode()))
    header = header_of(text[start:]) if start >= 0 else None
    return (header, text[:start]) if header and "//" not in text[:start] else None


@lru_cache(1024)
def _identity_in(line: bytes) -> Identity | None:
    identity = identity_of(text := line.decode("utf-8", "replace"))
    return None if identity and may_be_named_at_its_end(text, identity) else identity


def _printed_op(dump: Dump) -> Identity:
    """The slow way, for a dump that is not plain, or whose op was not in the block that has its header."""
    for end in (min(dump.start + 4096, dump.end), dump.end):
        lines = _cleaned(dump.file.read(dump.start, end), dump.margin).split("\n")
        whole = lines[1:] if end == dump.end else lines[1:-1]
        first = next((line for line in whole if not line.startswith(" ") and identity_of(line)), "")
        if identity := identity_of(first):
            if not may_be_named_at_its_end(first, identity):
                return identity
            if end == dump.end:
                return named_by(next((line for line in whole if line.startswith("})")), ""), identity)
    return _UNKNOWN


def _scan(file: Stored, first_number: int, progress: Callable[[int], object]) -> Iterator[Dump]:
    """Their ends are not yet set."""
    offset, line, number = 0, 1, first_number
    while block := file.read(offset, offset + BLOCK):
        end = len(block)
        if offset + end < file.size:  # a line that may be a header is left whole for the next block
            end = block.rfind(b"\n", end - _LONGEST_HEADER) + 1 or end
        counted = at = 0
        while (at := block.find(_MARK, at, end)) >= 0:
            start = block.rfind(b"\n", 0, at) + 1
            at = stop if (stop := block.find(b"\n", at)) >= 0 else end
            if at - start > _LONGEST_HEADER or not (found := _header_in(block[start:at])):
                continue
            line += block.count(b"\n", counted, start)
            counted = start
            first = None if found[1] else _FIRST_OP.search(block, at, end)
            printed = _identity_in(first[1]) if first and first.end() < end and 0x1B not in first[1] else None
            yield Dump(number, line, found[0], printed or _UNKNOWN, file, offset + start, file.size, found[1])
            number += 1
        line += block.count(b"\n", counted, end)
        offset += end
        progress(offset)


def dumps_in(path: Path | None, progress: Progress = lambda done, total: None) -> list[Dump]:
    """Of a file, a folder, or for None standard input."""
    paths = files_of_tree(path) if path and path.is_dir() else [path]
    dumps: list[Dump] = []
    for done, file in enumerate(map(Stored, paths)):

        def report(offset: int, done: int = done, size: int = file.size) -> None:
            progress(100 * done + 100 * offset // size, 100 * len(paths))

        for dump in _scan(file, len(dumps) + 1, report):
            if dumps and dumps[-1].file is file:
                dumps[-1].end = dump.start
            dumps.append(dump)
    if not dumps:
        raise LogError("it has no `IR Dump` header; a log is the standard error of --mlir-print-ir-after-all")
    for dump in dumps:
        if dump.printed is _UNKNOWN:
            dump.printed = _printed_op(dump)
    return dumps
