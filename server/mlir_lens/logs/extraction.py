"""A dump as a file of its own."""

import re
import shlex
from collections.abc import Iterator

from mlir_lens.logs import LogError
from mlir_lens.logs.headers import MODULE, STRING, SYMBOL, Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.log import Log
from mlir_lens.logs.printout import Part, Printout
from mlir_lens.logs.state import State

_STAND_ALONE = (MODULE, "func.func", "llvm.func", "gpu.module", "spirv.module", "util.func", "tt.func")
_SYMBOL_USE = re.compile(rf"{STRING}|({SYMBOL})")
_TOOLS = {"iree-": "iree-opt", "triton": "triton-opt"}
_ADAPTOR = "Adaptor"
"""It only runs other passes, and no command line can name it."""


def document_text(printout: Printout) -> str:
    """With its header, which tells the server that a compiler has accepted it."""
    return "\n".join(printout.lines) + "\n"


def extracted(log: Log, dump: Dump) -> str:
    """With its module, if it needs that, and a RUN line for the next pass."""
    printout = log.read(dump)
    if printout.is_cut:
        raise LogError(f"dump {dump.number} is cut off, so no tool would read it")
    state, following = State.of(printout), _next_pass(log, dump)
    if _needs_surroundings(printout) or (following and _nesting(state, following.subject) is None):
        around = (timeline.surroundings(dump) for timeline in (log.past, log.future))
        state = next((each for each in around if each.dump is not dump and not each.is_cut), state)
    return "\n".join((*_preamble(log, state, dump, following), *_lines(state))) + "\n"


def _needs_surroundings(printout: Printout) -> bool:
    if printout.dump.printed.op not in _STAND_ALONE:
        return True
    used = {name for line in printout.lines[printout.start : printout.end] for name in _SYMBOL_USE.findall(line)}
    defined = {part.identity.symbol for part in printout.root.walk()}
    return any(name and name[1:].strip('"') not in defined for name in used)


def _next_pass(log: Log, dump: Dump) -> Dump | None:
    if dump.header.when == "before":
        return dump
    while not dump.header.failed and (state := log.future.last_state(dump)):
        dump = min((piece.printout.dump for piece in state.pieces), key=lambda each: each.number)
        if _ADAPTOR not in dump.header.name:
            return dump
    if dump.header.failed:
        return None
    inside = {part.identity for part in log.read(dump).root.walk()}
    later = (each for each in log.dumps[dump.number :] if each.is_module or each.printed in inside)
    return next((each for each in later if _ADAPTOR not in each.header.name), None)


def _nesting(state: State, target: Identity) -> list[str] | None:
    """The names of the ops from the file's module down to the target."""

    def paths(part: Part, outer: list[str]) -> Iterator[list[str]]:
        if part.identity == target:
            yield [*outer, target.op]
        for inner in part.parts:
            yield from paths(inner, [*outer, part.identity.op])

    root = state.pieces[0].printout.root
    found = next(paths(root, [] if root.identity.op == MODULE else [MODULE]), None)
    return found or ([MODULE] if target.op == MODULE else None)


def _preamble(log: Log, state: State, dump: Dump, following: Dump | None) -> Iterator[str]:
    flags = {each.header.flag or "" for each in log.dumps}
    tools = (tool for start, tool in _TOOLS.items() if any(flag.startswith(start) for flag in flags))
    command = f"// RUN: {next(tools, 'mlir-opt')} %s"
    if following and following.header.flag and (nesting := _nesting(state, following.subject)):
        step = following.header.flag + (following.header.options or "")
        pipeline = "".join(f"{op}(" for op in nesting) + step + ")" * len(nesting)
        yield f"{command} --pass-pipeline={shlex.quote(pipeline).replace('%', '%%')}"
        if following.header.options is None:
            yield "// The log does not say which options that pass had."
    else:
        yield command
    yield f"// This is {dump.subject} {dump.header.when} {dump.header.title}, from dump {dump.number}."


def _lines(state: State) -> Iterator[str]:
    """The aliases and resources are those of the outermost dump. Other dumps' aliases are spelt out."""
    outer = state.pieces[0].printout
    yield from filter(None, outer.lines[1 : outer.start])
    for piece in state.pieces:
        for line in piece.printout.lines[piece.start : piece.end]:
            yield piece.shifted(line if piece.printout.dump is outer.dump else piece.printout.expanded(line))
    yield from outer.lines[outer.end :]
