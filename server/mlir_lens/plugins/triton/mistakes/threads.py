"""How many lanes, warps and workgroups run an op."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.api import Operation, Region, SourceView

_NUMBER = re.compile(r"([0-9]{1,9})(?:\s*:\s*\w+)?")
_PARTITION_WARPS = re.compile(r"\bnum_warps\s*\(\s*([0-9]{1,9})\s*\)")


class Count(NamedTuple):
    number: int
    stated_by: Operation
    owner: str


class Threads(NamedTuple):
    lanes: Count | None = None
    warps: Count | None = None
    workgroups: Count | None = None


def number_in(op: Operation, name: str, source: SourceView) -> int | None:
    found = _NUMBER.fullmatch(source.attribute(op, name) or "")
    return int(found[1]) if found else None


def numbers_in(op: Operation, name: str, source: SourceView) -> list[int]:
    return [*map(int, re.findall(r"\b[0-9]{1,9}\b", source.attribute(op, name) or ""))]


def threads_in(region: Region, op: Operation, around: Threads, source: SourceView) -> Threads:
    """`around` holds for the op that has the region."""

    def stated(name: str, owner: str, default: int | None = None) -> Count | None:
        number = default if source.attribute(op, name) is None else number_in(op, name, source)
        return None if number is None else Count(number, op, owner)

    if op.name == "builtin.module":
        # A module that does not even state its warps may be an excerpt.
        warps = stated("ttg.num-warps", "module")
        lanes = stated("ttg.threads-per-warp", "module", 32 if warps else None)
        return Threads(lanes, warps, stated("ttg.num-ctas", "module", 1 if warps else None))
    if op.name == "ttg.warp_specialize" and region is not op.regions[0]:
        counts = [*map(int, _PARTITION_WARPS.findall(source.stated(op).text))]
        return around._replace(warps=_of_partition(region, op, op.regions[1:], counts))
    if op.name == "ttg.warp_specialize.partitions" and op.parent:
        counts = numbers_in(op.parent, "partitionNumWarps", source)
        return around._replace(warps=_of_partition(region, op.parent, op.regions, counts))
    if any(each.name == "ttg.warp_return" for block in region.blocks for each in block.ops):
        return around._replace(warps=None)  # half-typed text has spilled a partition into it
    if op.name.endswith(".func"):
        return around._replace(warps=stated("ttg.num-warps", "function") or around.warps)
    if op.name == "ttg.warp_specialize" or op.name.startswith(("tt.", "scf.")):
        return around
    return around._replace(warps=None)  # it may be another way to divide the warps


def _of_partition(region: Region, op: Operation, partitions: Sequence[Region], counts: list[int]) -> Count | None:
    return Count(counts[partitions.index(region)], op, "partition") if len(counts) == len(partitions) else None
