"""`mlir-lens log`"""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mlir_lens.cli.parallel import ProgressBar
from mlir_lens.cli.reporting import STDIN, FileError, shown_name, write_output
from mlir_lens.cli.streams import print_coloured, unguarded, wants_colour
from mlir_lens.logs import LogError
from mlir_lens.logs.diff import rows_of, unified
from mlir_lens.logs.extraction import WARNING, extracted
from mlir_lens.logs.index import Dump, Progress, dumps_in
from mlir_lens.logs.log import Change, Log
from mlir_lens.logs.state import Line, State
from mlir_lens.logs.tracing import Sighting, op_at, source_of, trace
from mlir_lens.logs.wording import dump_as_json, step_as_json, summary
from mlir_lens.text.terminals import harmless

_COLOURS = {"+": "32", "-": "31", "@": "36"}
_WIDEST_MATCH = 200


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"it is no regular expression: {error}") from None


def _place(text: str) -> tuple[int | None, int]:
    if not (found := re.fullmatch(r"(?:([0-9]{1,18}):)?([0-9]{1,18})", text)):
        raise argparse.ArgumentTypeError("expected a line of the log, or in a folder N:LINE")
    return int(found[1]) if found[1] else None, int(found[2])


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("path", metavar="FILE|FOLDER", help="a log, a folder of --mlir-print-ir-tree-dir, or -")
    parser.add_argument("--function", metavar="NAME", help="look only at this function, or other symbol")
    parser.add_argument("--changed", action="store_true", help="leave out the passes that changed nothing")
    action = parser.add_mutually_exclusive_group().add_argument
    action("--show", type=int, metavar="N", help="print dump N as a file for mlir-opt, which runs the next pass")
    action("--diff", type=int, metavar="N", help="print what the pass of dump N changed")
    action("--find", type=_pattern, metavar="REGEX", help="list the passes that add or remove lines that match")
    action("--origin", type=_place, metavar="LINE", help="say which pass made the op in this line of the log")
    action("--fate", type=_place, metavar="LINE", help="say what the op in this line of the log became")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("-o", dest="output", metavar="OUT", help="write to this file")
    options = parser.parse_args(arguments)
    options.function = options.function and options.function.removeprefix("@")
    try:
        with _progress("read") as progress:
            log = Log(dumps_in(None if options.path == STDIN else Path(options.path), progress))
    except LogError as error:
        raise FileError(shown_name(options.path), str(error), status=2) from None
    if options.output and os.path.exists(options.output):  # noqa: PTH110  # Path may raise
        files = {dump.file.path for dump in log.dumps}
        if any(file and file.exists() and file.samefile(options.output) for file in files):
            raise FileError(options.output, "it is the log itself, and is left as it is", status=2)
    try:
        data, lines = _answer(log, options)
    except LogError as error:
        raise FileError(shown_name(options.path), str(error), status=2) from None
    _write(options, json.dumps(data, indent=2).split("\n") if options.format == "json" else lines)
    return 1 if options.find and not data else 0


def _write(options: argparse.Namespace, lines: list[str]) -> None:
    if options.diff and not options.output and wants_colour():
        for line in map(harmless, lines):
            print_coloured(f"\x1b[{_COLOURS[line[0]]}m{line}\x1b[0m" if line[:1] in _COLOURS else line)
    elif options.output or options.show:
        write_output(options.output or "-", "".join(f"{line}\n" for line in lines))
    elif lines:
        print(*lines, sep="\n")


@contextmanager
def _progress(unit: str) -> Iterator[Progress]:
    bar = ProgressBar(100, unguarded(sys.stderr), unit)
    try:
        yield lambda done, total: bar.show(100 * done // total)
    finally:
        bar.clear()


def _answer(log: Log, options: argparse.Namespace) -> tuple[object, list[str]]:
    """As data, and as text."""
    if options.show is not None:
        text = extracted(log, dump := log.dump(options.show))
        for warning in re.findall(rf"(?m)^{WARNING}(.*)", text):
            print(f"{shown_name(options.path)}: warning: {warning}", file=sys.stderr)
        return {**dump_as_json(dump), "text": text}, text.split("\n")[:-1]
    if options.diff is not None:
        dump = log.dump(options.diff)
        hunks = list(unified(rows_of(log, dump, options.function)))
        name = f"{dump.header.title} on {f'@{options.function}' if options.function else dump.subject}"
        lines = [f"--- before {name}", f"+++ after {name}", *hunks] if hunks else [f"{name} changed nothing"]
        return {**dump_as_json(dump), "changed": bool(hunks), "diff": hunks}, lines
    if options.origin or options.fate:
        return _traced(log, _op_in(log, *(options.origin or options.fate)), is_forward=bool(options.fate))
    return _found(log, options) if options.find else _listed(log, options)


def _changes(log: Log, function: str | None) -> list[tuple[Dump, Change]]:
    changes = []
    with _progress("compared") as progress:
        for done, dump in enumerate(log.quickest_order):
            progress(done, len(log.dumps))
            if change := log.function_change(dump, function) if function else log.change(dump):
                changes.append((dump, change))
    if not changes:
        raise LogError(f"no dump has @{function}")
    return sorted(changes, key=lambda each: each[0].number)


def _entry(dump: Dump, change: Change, *, has_files: bool) -> dict[str, object]:
    return {**dump_as_json(dump), **change._asdict(), **({"file": str(dump.file.path)} if has_files else {})}


def _row(dump: Dump, change: Change) -> str:
    if change.ops:
        effect = f"{change.ops:+} op{'s' * (abs(change.ops) != 1)}"
    else:
        effect = {True: "changed", False: "", None: "?"}[change.changed]
    title = f"{dump.header.title}{' FAILED' * dump.header.failed}"
    return f"{dump.number:5}  {effect:>9}  {dump.header.when:6} {title}  {dump.subject}"


def _listed(log: Log, options: argparse.Namespace) -> tuple[object, list[str]]:
    changes = _changes(log, options.function)
    if options.changed:
        changes = [(dump, change) for dump, change in changes if change.changed is not False or dump.header.failed]
    has_files = os.path.isdir(options.path)  # noqa: PTH112  # Path may raise
    return [_entry(*each, has_files=has_files) for each in changes], [_row(*each) for each in changes]


def _found(log: Log, options: argparse.Namespace) -> tuple[object, list[str]]:
    """The passes after which more or fewer lines match, and the dumps that match with nothing to compare them to."""

    def matches(state: State | None) -> list[Line]:
        return (
            [line for line in state.lines if options.find.search(line.text) or options.find.search(line.shape)]
            if state
            else []
        )

    entries, lines, has_files = [], [], os.path.isdir(options.path)  # noqa: PTH112  # Path may raise
    changes = _changes(log, options.function)
    with _progress("searched") as progress:
        for done, (dump, change) in enumerate(changes):
            progress(done, len(changes))
            is_repeated = dump.header.when == "before" and dump in log.partners
            is_start = done == 0 or (done == 1 and log.partners.get(dump) is changes[0][0])
            if is_repeated or (change.changed is False and not is_start):
                continue
            sides = log.function_sides(dump, options.function) if options.function else log.sides(dump)
            old, new = map(matches, sides or (None, None))
            if len(old) == len(new) and not (is_start and new):
                continue
            if change.changed is None and dump.header.when == "before" and not is_start:
                continue
            longer, shorter = sorted((old, new), key=len, reverse=True)
            shapes = {line.shape for line in shorter}
            example = next((line for line in longer if line.shape not in shapes), longer[0])
            counts = [
                len(each) if side and not side.is_cut else None
                for each, side in zip((old, new), sides or (), strict=True)
            ]
            place = _line_in_log(example.piece.printout.dump, example.at, has_files=has_files)
            match = {"before": counts[0], "after": counts[1], "place": place, "text": example.text.strip()}
            entries.append({**_entry(dump, change, has_files=has_files), "matches": match})
            before, after = ("?" if count is None else count for count in counts)
            lines.append(f"{_row(dump, change)}: {before} -> {after} matches")
            lines.append(f"{'':7}{place}: {example.text.strip()[:_WIDEST_MATCH]}")
    return entries, lines


def _line_in_log(dump: Dump, line: int, *, has_files: bool) -> str:
    return f"{dump.number}:{dump.line + line}" if has_files else str(dump.line + line)


def _op_in(log: Log, number: int | None, line: int) -> Sighting:
    if number is not None:
        dump = log.dump(number)
    elif log.dumps[0].file is not log.dumps[-1].file:
        raise LogError("in a folder, name the op as N:LINE, with the number of the dump and the line of its file")
    else:
        dump = next((each for each in reversed(log.dumps) if each.line <= line), log.dumps[0])
    return op_at(log, dump, line - dump.line)


def _traced(log: Log, op: Sighting, *, is_forward: bool) -> tuple[object, list[str]]:
    def shown(each: Sighting) -> str:
        has_files = log.dumps[0].file is not log.dumps[-1].file
        return f"{_line_in_log(each.printout.dump, each.line, has_files=has_files)}: {each.text}"

    with _progress("searched") as progress:
        steps = list(trace(log, op, is_forward=is_forward, progress=progress))
    lines = [shown(op), *(f"source: {place}" for place in source_of(op))]
    for step in steps:
        lines += summary(step), *(f"  {'to' if is_forward else 'from'} {shown(each)}" for each in step.others)
    return {"source": [place._asdict() for place in source_of(op)], "steps": list(map(step_as_json, steps))}, lines
