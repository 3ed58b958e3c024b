"""From the bytes of a file to the text that every command works on."""

import re
from typing import NamedTuple

from mlir_lens import releases
from mlir_lens.bytecode.custom_text import faithful_text, text_for, valid_program
from mlir_lens.bytecode.generic_text import GenericText, generic_text
from mlir_lens.bytecode.stream import BytecodeError, UnknownEncoding
from mlir_lens.bytecode.tables import Tables
from mlir_lens.interpreter import deep_recursion
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import Context

_PRODUCER = re.compile(r"MLIR([0-9]{1,3})\.([0-9]{1,3})\.")


class Decoded(NamedTuple):
    text: str
    """In generic form if the program is not valid."""
    release: int | None
    """The one that the text must be read as, where that is not what the given context does."""


def _likely_releases(producer: str) -> tuple[list[int], bool]:
    """And whether the producer is sure to be the first. `MLIR23.0.0git` is any build between 22 and 23."""
    if not (version := _PRODUCER.match(producer)):
        return list(releases.BY_PREFERENCE), False
    major, is_released = int(version[1]), int(version[2]) > 0
    if is_released and major in releases.NUMBERED:
        return [major], True
    return sorted(releases.ALL, key=lambda release: (abs(release - major), release))[:3], False


def _read(tables: Tables, context: Context, candidates: list[int]) -> tuple[GenericText, int, Operation | None]:
    """With the first release under which it is valid, and its program; or else with the first that can decode it."""
    invalid, refusals = [], []
    for release in candidates:
        try:
            generic = generic_text(tables, context.under(release))
        except UnknownEncoding as refusal:
            refusals.append(refusal)
            continue
        if program := valid_program(generic.ops, context.under(release)):
            return generic, release, program
        invalid.append((generic, release, None))
    if not invalid:
        raise refusals[0]
    return invalid[0]


@deep_recursion()
def decode(content: bytes, context: Context) -> Decoded:
    """The text is for the context's release if that can say it, and else for the producer's. Raises `BytecodeError`."""
    tables = Tables(content)
    candidates, is_sure = _likely_releases(tables.producer)
    try:
        generic, release, program = _read(tables, context, candidates)
    except RecursionError:
        raise BytecodeError("this bytecode is nested too deeply to be read") from None
    text = generic.ops
    if program and not generic.needs_aliases:
        text = faithful_text(program, context.under(release)) or text
        if release != context.number and (ours := text_for(context.named, program, text)):
            text, release = ours, context.number
    must_be_named = release != context.number and not context.is_named and (is_sure or program is not None)
    return Decoded(text + generic.resources, release if must_be_named else None)
