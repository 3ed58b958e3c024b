"""A dump as a file of its own."""

import re
import shlex
from collections.abc import Iterator
from itertools import takewhile

from mlir_lens.logs import LogError
from mlir_lens.logs.headers import MODULE, STRING, SYMBOL, Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.log import Log
from mlir_lens.logs.printout import Part, Printout
from mlir_lens.logs.state import State

_STAND_ALONE = (MODULE, "func.func", "llvm.func", "gpu.module", "spirv.module", "util.func", "tt.func")
_SYMBOL_USE = re.compile(rf"{STRING}|({SYMBOL})")
_PRETTY_LOCATION = re.compile(r"(?::[0-9]+:[0-9]+|\[unknown\])$")
WARNING = "// Warning: "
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
        state = _in_surroundings(log, state)
    warnings = (WARNING + doubt for doubt in _doubts(state, printout))
    return "\n".join((*_preamble(log, state, dump, following), *warnings, *_lines(state))) + "\n"


def _undefined(state: State, users: State | None = None) -> list[str]:
    """The symbols that it uses, or that those ops in it use, and that it does not define."""
    lines = (printout.lines[at] for printout, at in (users or state).places())
    used = {name[1:].strip('"') for line in lines for name in _SYMBOL_USE.findall(line) if name}
    parts = ((piece, part) for piece in state.pieces for part in piece.printout.root.walk())
    return sorted(used - {part.identity.symbol for piece, part in parts if piece.start <= part.start < piece.end})


def _needs_surroundings(printout: Printout) -> bool:
    return printout.dump.printed.op not in _STAND_ALONE or bool(_undefined(State.of(printout)))


def _in_surroundings(log: Log, own: State) -> State:
    """A later module is the last choice for an op that uses symbols, since a pass may have changed or removed them."""
    dump = own.dump
    if (earlier := log.past.surroundings(dump)).dump is not dump and not earlier.is_cut:
        return earlier
    joined = _with_callees(log, own) if dump.printed.is_function else own
    if joined is not own and dump.printed.op in _STAND_ALONE and not _undefined(joined):
        return joined
    later = log.future.surroundings(dump)
    return later if later.dump is not dump and not later.is_cut else joined


def _with_callees(log: Log, state: State) -> State:
    """No dump shows its module, but the functions that it calls may have dumps of their own."""
    dump = state.dump
    sides = reversed(log.dumps[: dump.number - 1]), log.dumps[dump.number :]
    nearest = [each for side in sides for each in takewhile(lambda each: not each.is_module, side)]
    functions = {each.printed.symbol: each for each in reversed(nearest) if each.printed.op == dump.printed.op}
    while callees := [functions.pop(name) for name in _undefined(state) if name in functions]:
        whole = (printout for printout in map(log.read, callees) if not printout.is_cut)
        state = State([*state.pieces, *(piece for printout in whole for piece in State.of(printout).pieces)])
    return state


def _doubts(state: State, printout: Printout) -> Iterator[str]:
    """Why a tool may refuse the file."""
    own, is_later = State.of(printout), state.dump.number > printout.dump.number
    names = _undefined(own) if is_later else _undefined(state, own if state.dump.is_module else None)
    if names and not printout.dump.is_module:
        listed = ", ".join(f"@{name}" for name in names)
        yield f"the log does not show {listed} at this point, so mlir-opt may refuse this file"
    if state.dump.printed.op not in _STAND_ALONE:
        yield f"the log does not show the op around this {state.dump.printed.op}, so mlir-opt may refuse this file"
    if _PRETTY_LOCATION.search(printout.lines[printout.end - 1]):
        yield "mlir-opt cannot read these locations; write the log without --mlir-pretty-debuginfo"


def _next_pass(log: Log, dump: Dump) -> Dump | None:
    """None also where the log does not tell whether a pass ran on this op or on a namesake."""
    if dump.header.when == "before":
        return dump
    while not dump.header.failed and (following := _next_dump(log, dump)):
        if _ADAPTOR not in following.header.name:
            return following
        dump = following
    return None


def _next_dump(log: Log, dump: Dump) -> Dump | None:
    """Of the op, of one in it, or of one around it."""
    state = log.future.last_state(dump)
    known = min((piece.printout.dump for piece in state.pieces), key=lambda each: each.number) if state else None
    inside = {part.identity for part in log.read(dump).root.walk()}
    for each in log.dumps[dump.number : known.number - 1 if known else None]:
        if each.printed in inside:
            if not (earlier := log.past.last_state(each)):
                return None
            if earlier.dump is dump:
                return each
        elif each.is_module and not known:
            symbols = {part.identity.symbol for part in log.read(each).root.walk()}
            if dump.printed.symbol in symbols or not dump.is_module:
                return each
    return known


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
