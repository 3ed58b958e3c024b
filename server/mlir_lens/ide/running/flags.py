"""The flags of a run, on the command line or in a `// mlir-lens run:` comment."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from mlir_lens.extras import install_hint
from mlir_lens.simulator.faults import UsageError
from mlir_lens.simulator.options import MEBIBYTE, Limits, Options, Triple, Watch

_NUMBER = r"\s*[0-9]{1,18}\s*"


def require_numpy() -> None:
    if find_spec("numpy") is None:
        raise UsageError(f"running a kernel needs NumPy; {install_hint('run')}")


def _triple(text: str, missing: int) -> Triple:
    if not re.fullmatch(rf"{_NUMBER}(,{_NUMBER}){{0,2}}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not one to three numbers, such as 4 or 16,16")
    x, y, z, *_ = *map(int, text.split(",")), missing, missing
    return x, y, z


def _sizes(text: str) -> Triple:
    if 0 in (sizes := _triple(text, 1)):
        raise argparse.ArgumentTypeError("a size is at least 1")
    return sizes


def _count(text: str) -> int:
    if not re.fullmatch(_NUMBER, text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number")
    return int(text)


def _watch(text: str) -> Watch:
    block, _, subgroup = text.partition(":")
    return Watch(_triple(block, 0), _count(subgroup or "0"))


def _device(text: str) -> str | None:
    kind, _, which = text.partition(":")
    if text != "simulator" and kind != "vulkan":
        raise argparse.ArgumentTypeError(f"'{text}' is not simulator, vulkan, vulkan:NUMBER or vulkan:NAME")
    return which if kind == "vulkan" else None


def _seconds(text: str) -> int:
    if not (seconds := _count(text)):
        raise argparse.ArgumentTypeError("a launch needs at least 1 second")
    return seconds


def add_launch_flags(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add("--grid", type=_sizes, default=(1, 1, 1), metavar="X,Y,Z", help="the number of blocks; by default one")
    add("--block", type=_sizes, metavar="X,Y,Z", help="threads a block; by default the kernel's own, or one subgroup")
    add(
        "--arg",
        action="append",
        default=[],
        metavar="VALUE",
        help="for each argument: a number, a list, zeros, iota, random:SEED or FILE.npy; iota@4x8 gives a shape",
    )
    add("--shared-memory", type=_count, default=0, metavar="BYTES", help="the size of the dynamic workgroup memory")
    add("--max-steps", type=_count, default=limits.steps, metavar="N", help="by default %(default)s ops")
    add("--max-memory", type=_count, default=limits.memory // MEBIBYTE, metavar="MIB", help="by default %(default)s")


def add_flags(parser: argparse.ArgumentParser) -> None:
    add_launch_flags(parser)
    add = parser.add_argument
    add("--compare", action="store_true", help="run it before and after each lowering, and report what differs")
    add("--keep-going", action="store_true", help="report each race and undefined value, and run on to the end")
    add("--watch", type=_watch, metavar="X,Y,Z:N", help="show what each lane held in subgroup N of that block")
    add("--device", type=_device, metavar="NAME", help="simulator, the default; or vulkan, or vulkan:1 among several")
    add("--max-seconds", type=_seconds, metavar="N", help=f"for a launch on a device; by default {Limits.seconds}")


def with_values_attached(words: Sequence[str]) -> list[str]:
    """argparse would take a value such as `-1e3` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--arg"] and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def limits_of(flags: argparse.Namespace) -> Limits:
    return Limits(flags.max_steps, flags.max_memory * MEBIBYTE)


def options_of(flags: argparse.Namespace, folder: Path) -> Options:
    limits, arguments = replace(limits_of(flags), seconds=flags.max_seconds or Limits.seconds), tuple(flags.arg)
    options = Options(flags.grid, flags.block, arguments, folder, flags.shared_memory, limits, flags.watch)
    return replace(options, device=flags.device, keeps_going=flags.keep_going)
