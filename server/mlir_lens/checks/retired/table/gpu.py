"""gpu, nvgpu, nvvm, amdgpu and rocdl."""

import re

from mlir_lens.checks.retired.rules import (
    BODY,
    TYPE,
    VALUE,
    Row,
    Site,
    only,
    removed,
    renames,
    rewrite,
    term,
)
from mlir_lens.releases import TRUNK

_INDEX_OPS = r"gpu\.(thread_id|block_id|block_dim|grid_dim|global_id)"
_EXTREMES = ("si", "ui", "numf", "imumf")
_WHICH_EXTREME = "'min' and 'max' now say whether they are signed, unsigned or of floats"


def _gpu_module(found: re.Match[str], site: Site) -> str:
    others = ", ".join(filter(None, (found["before"].strip(", \t"), found["after"].strip(", \t"))))
    name = found["name"] or f"@{site.unused_symbol('kernels')}"
    return f" {name}" + (f" attributes {{{others}}}" if others else "")


def _strings_to_enums(spell: str) -> list[Row]:
    """`spell` is the form of an enum attribute, with places for its name and its case."""

    def row(ops: str, name: str, enum: str, what: str) -> Row:
        new = spell.format(enum, r"\1")
        return rewrite(ops, rf'\b{name}\s*=\s*"(\w+)"', f"{name} = {new}", advice=f"the {what} is now written '{new}'")

    extremes = ("op = " + spell.format("all_reduce_op", rf"\1{kind}") for kind in _EXTREMES)
    return [
        row(_INDEX_OPS, "dimension", "dim", "dimension"),
        rewrite(r"gpu\.all_reduce", r'\bop\s*=\s*"(min|max)"', *extremes, advice=_WHICH_EXTREME),
        row(r"gpu\.all_reduce", "op", "all_reduce_op", "reduction"),
        row(r"gpu\.shuffle", "mode", "shuffle_mode", "mode"),
    ]


ROWS: list[Row] = [
    # gpu
    rewrite(
        r"(builtin\.)?module",
        r"^(?:\s*(?P<name>@[\w$.]+))?\s*attributes\s*\{(?P<before>[^{}]*?)\bgpu\.kernel_module\b(?P<after>[^{}]*)\}",
        _gpu_module,
        advice="a module of kernels is now a 'gpu.module'",
        becomes="gpu.module",
    ),
    *only(*_strings_to_enums("#gpu<{} {}>"), until=23),
    *only(*_strings_to_enums("#gpu.{}<{}>"), since=TRUNK),
    rewrite(
        r"gpu\.(all|subgroup)_reduce",
        r"^(\s*)(min|max)\b",
        *(rf"\1\2{kind}" for kind in _EXTREMES),
        advice=_WHICH_EXTREME,
    ),
    rewrite(r"gpu\.(all|subgroup)_reduce", r"^(\s*)(min|max)f\b", r"\1\2numf", advice=r"'\2f' is now '\2numf'"),
    rewrite(
        r"gpu\.shuffle",
        rf"^(\s*)({VALUE}\s*,\s*{VALUE}\s*,\s*{VALUE})\s+(xor|up|down|idx)\b",
        r"\1\3 \2",
        advice="the mode now comes before the operands",
    ),
    rewrite(
        r"gpu\.func",
        rf"\bgpu\.(known_(?:block|grid)_size)\b(?=[^{BODY}]*{BODY})",
        r"\1",
        advice=r"on a 'gpu.func' it is now '\1'",
    ),
    # nvgpu
    *renames("gpu.", "nvgpu.", "device_async_copy device_async_create_group device_async_wait"),
    *renames("nvgpu.", "nvgpu.", "wgmma.generate.descriptor:warpgroup.generate.descriptor"),
    term(r"!gpu\.device\.async\.token\b", "!nvgpu.device.async.token", advice=r"'\g<0>' has moved to nvgpu"),
    term(r"!nvgpu\.mbarrier\.barrier\b", "!nvgpu.mbarrier.group", advice=r"'\g<0>' is now '!nvgpu.mbarrier.group'"),
    # nvvm
    rewrite(
        r"nvvm\.shfl\.sync\.bfly",
        rf"^(?P<head>[^:]*:\s*)(?:!llvm\.struct<\(\s*(?P<first>\w+)[^>]*>|(?P<only>{TYPE}))",
        lambda found, site: (
            f" bfly{found['head']}{found['first'] or found['only']} -> {found[0][len(found['head']) :]}"
        ),
        advice="'nvvm.shfl.sync.bfly' is now 'nvvm.shfl.sync bfly'",
        becomes="nvvm.shfl.sync",
    ),
    # rocdl
    removed("rocdl.buffer.load", "use 'rocdl.raw.ptr.buffer.load'"),
    removed("rocdl.buffer.store", "use 'rocdl.raw.ptr.buffer.store'"),
]
