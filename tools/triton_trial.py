"""Compares the Triton plug-in with the `triton` wheel. Run it as `python -m tools.triton_trial PYTHON TRIAL`.

PYTHON is an interpreter that has the wheel. The exit status is 1 if one of our answers is wrong.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mlir_lens import dialects
from mlir_lens.api import Refusal
from mlir_lens.document import Document
from mlir_lens.plugins.triton.conversions import Route, cost_of
from mlir_lens.plugins.triton.layouts import layout_of
from tools.triton_generator import any_generator, module, mutated, tensor
from tools.triton_wheel import Rejected, Wheel

_MOST_REGISTER_BITS = 7
_LONGEST_TO_MUTATE = 20_000
_EXCHANGES = re.compile(r"shfl|bpermute|permlane|update\.dpp|ds_swizzle|readlane")


class Outcome(NamedTuple):
    summary: str
    details: str = ""
    row: list[Any] | None = None
    """The wheel's answer, for the table that the tests read."""


def bases_of(type: str) -> dict[str, list[list[int]]]:
    layout = layout_of(type)
    places = ("register", "lane", "warp", "block") if layout.offset is None else ("offset", "block")
    return {place: [list(basis) for basis in getattr(layout, place)] for place in places}


def judge_layout(wheel: Wheel, type: str) -> Outcome:
    try:
        ours = bases_of(type)
    except Refusal as refusal:
        return Outcome("we give no answer", f"{type}: {refusal.reason}")
    try:
        right = wheel.ask("bases", type, layout_of(type).shape)
    except Rejected as rejected:
        return Outcome("the wheel gives no answer", f"{type}: {rejected}")
    return Outcome("right" if ours == right else "WRONG", f"{type}\n{right}\n{ours}", [type, right])


def any_conversion(source: random.Random) -> tuple[str, str]:
    """Random pairs nearly always need memory, so most of these are a layout and one that is near it."""
    while True:
        generator, rank = any_generator(source), source.choice([1, 2, 2, 3])
        shape, element = generator.shape(rank, 11), source.choice(["i1", "i8", "f16", "f32", "i64", "!tt.ptr<f32>"])
        first = tensor(shape, element, generator.distributed(rank))
        other = generator.near(layout_of(first)) if source.random() < 0.8 else generator.distributed(rank)
        before, after = source.sample([first, tensor(shape, element, other)], 2)
        try:
            if all(len(layout_of(type).register) <= _MOST_REGISTER_BITS for type in (before, after)):
                return before, after
        except Refusal:
            continue


def _route_in(lowered: str) -> Route:
    if re.search(r"llvm\.store|stmatrix|st\.shared", lowered):
        return Route.MEMORY
    if _EXCHANGES.search(lowered):
        return Route.WARP
    return Route.FREE if "return %arg0" in lowered else Route.THREAD


def judge_conversion(wheel: Wheel, source: random.Random) -> Outcome:
    before, after = any_conversion(source)
    layout, is_forced = layout_of(before), source.random() < 0.1
    lanes, warps, blocks = (1 << len(bases) for bases in (layout.lane, layout.warp, layout.block))
    chips = ["gfx942", "gfx950"] if lanes == 64 else ["90", "100", "gfx1250", *["80", "gfx1100"] * (blocks == 1)]
    chip = source.choice(chips)
    body = (
        f"tt.func public @kernel() {{ tt.return }}\ntt.func private @convert(%x: {before}) -> {after} {{\n"
        f"%y = ttg.convert_layout %x {'{force_warp_shuffle}' * is_forced} : {before} -> {after}\n"
        f"tt.return %y : {after} }}"
    )
    text = module(body, lanes, warps, blocks, f"{'hip' if chip.startswith('gfx') else 'cuda'}:{chip}")
    try:
        right = _route_in(wheel.ask("lowered", text, chip))
    except Rejected as rejected:
        return Outcome("the wheel gives no answer", f"{text}{rejected}")
    cost = cost_of(layout, layout_of(after), forces_shuffles=is_forced)
    summary = f"right: {right}" if cost and cost.route == right else "WRONG"
    return Outcome(summary, f"{text}{right}\n{cost}", [before, after, is_forced, right])


def _modules_in(files: list[Path]) -> Iterator[str]:
    for file in files:
        for chunk in re.split(r"^// -----.*", file.read_text(), flags=re.MULTILINE):
            if "#ttg." in (text := re.sub(r"//.*", "", chunk)):
                yield text


def _error_in(wheel: Wheel, text: str) -> str | None:
    try:
        wheel.ask("verify", text)
    except Rejected as rejected:
        return str(rejected)
    return None


def judge_mistake(wheel: Wheel, text: str) -> Outcome:
    document = Document(text, dialects.upstream())
    found = [each.message for each in document.diagnostics() if each.severity.name in ("ERROR", "WARNING")]
    if (error := _error_in(wheel, text)) is None:
        return Outcome("WRONG" if found else "right: valid", f"{text}{found}")
    return Outcome("right: reported" if found else "missed", f"{text}{error}")


def _outcomes(options: argparse.Namespace) -> Iterator[Outcome]:
    wheel, source = Wheel(options.python), random.Random(options.seed)
    if options.trial == "layouts":
        yield from (judge_layout(wheel, any_generator(source).any_type()) for _ in range(options.count))
    elif options.trial == "conversions":
        yield from (judge_conversion(wheel, source) for _ in range(options.count))
    elif options.trial == "types":
        yield from (judge_layout(wheel, type) for type in sorted(_types_in(options.files)))
    elif options.trial == "modules":
        yield from (judge_mistake(wheel, text) for text in _valid_modules(wheel, options.files))
    else:
        valid = [text for text in _valid_modules(wheel, options.files) if len(text) < _LONGEST_TO_MUTATE]
        yield from (judge_mistake(wheel, mutated(source.choice(valid), source)) for _ in range(options.count))


def _valid_modules(wheel: Wheel, files: list[Path]) -> Iterator[str]:
    """Each as it is written, and in generic form."""
    for text in _modules_in(files):
        with suppress(Rejected):
            yield from (text, wheel.ask("generic", text))


def _types_in(files: list[Path]) -> set[str]:
    found = set()
    for text in _modules_in(files):
        aliases = dict(re.findall(r"^(#\w+) *= *(#.*\S)", text, re.MULTILINE))
        for type in set(re.findall(r"(?:tensor|!ttg\.memdesc)<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>", text)):
            for _ in range(4):
                type = re.sub(r"#[\w.]+", lambda name: aliases.get(name[0], name[0]), type)  # noqa: B023
            found.add(type)
    return {type for type in found if "#ttg." in type}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("trial", choices=["layouts", "conversions", "types", "modules", "mutations"])
    parser.add_argument("files", nargs="*", type=Path, help="what the last three trials take their input from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--table", type=Path, help="write the wheel's answers there")
    parser.add_argument("--show", default="WRONG", help="print the cases whose outcome starts with this")
    options = parser.parse_args()
    outcomes = list(_outcomes(options))
    for outcome in outcomes:
        if outcome.summary.startswith(options.show):
            print(f"// ----- {outcome.summary}\n{outcome.details}")
    for summary, count in Counter(outcome.summary for outcome in outcomes).most_common():
        print(f"{count:6} {summary}")
    if options.table:
        options.table.write_text(
            "".join(json.dumps(each.row, separators=(",", ":")) + "\n" for each in outcomes if each.row)
        )
    return any(outcome.summary == "WRONG" for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
