"""gpu, nvgpu, nvvm, amdgpu and rocdl."""

import re

from mlir_lens.checks.retired.rules import (
    BODY,
    ENTRIES,
    TYPE,
    VALUE,
    Row,
    Site,
    removed,
    renames,
    rewrite,
    shape_and_element,
    term,
)
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_INDEX_OPS = r"gpu\.(thread_id|block_id|block_dim|grid_dim|global_id)"
_EXTREMES = ("si", "ui", "numf", "imumf")
_WHICH_EXTREME = "'min' and 'max' now say whether they are signed, unsigned or of floats"
_SIZE = r"\s*\b([mnk])\s*=\s*([0-9]+)\s*(?::\s*i32\s*)?"
_B16_TILE = "eltType = #nvvm.ld_st_matrix_elt_type<b16>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>"


def _gpu_module(found: re.Match[str], site: Site) -> str:
    others = ", ".join(filter(None, (found["before"].strip(", \t"), found["after"].strip(", \t"))))
    name = found["name"] or f"@{site.unused_symbol('kernels')}"
    return f" {name}" + (f" attributes {{{others}}}" if others else "")


def _sizes_first(found: re.Match[str], site: Site) -> str | None:
    sizes = dict(re.findall(_SIZE, found["entries"]))
    others = [entry.strip() for entry in found["entries"].split(",") if not re.fullmatch(_SIZE, entry)]
    entries = f" {{{', '.join(others)}}}" if others else ""
    return f" {sizes['m']}x{sizes['n']}x{sizes['k']} {found['operands'].strip()}{entries}" if len(sizes) == 3 else None


def _wmma_sizes(found: re.Match[str], site: Site) -> str | None:
    """Only sixteen 4-bit elements may mean two depths: 16 on gfx11, and 32 on gfx12."""
    source = shape_and_element(found["source"], site)
    return None if source is None or source[1].endswith("i4") else f" 16x16x16{found[0]}"


ROWS: list[Row] = [
    # gpu
    rewrite(
        r"(builtin\.)?module",
        r"^(?:\s*(?P<name>@[\w$.]+))?\s*attributes\s*\{(?P<before>[^{}]*?)\bgpu\.kernel_module\b(?P<after>[^{}]*)\}",
        _gpu_module,
        advice="a module of kernels is now a 'gpu.module'",
        becomes="gpu.module",
    ),
    rewrite(
        _INDEX_OPS,
        r'\bdimension\s*=\s*"([xyz])"',
        r"dimension = #gpu<dim \1>",
        advice=r"the dimension is now written '#gpu<dim \1>'",
    ),
    rewrite(
        r"gpu\.all_reduce",
        r'\bop\s*=\s*"(min|max)"',
        *(rf"op = #gpu<all_reduce_op \1{kind}>" for kind in _EXTREMES),
        advice=_WHICH_EXTREME,
    ),
    rewrite(
        r"gpu\.all_reduce",
        r'\bop\s*=\s*"(\w+)"',
        r"op = #gpu<all_reduce_op \1>",
        advice=r"the reduction is now written '#gpu<all_reduce_op \1>'",
    ),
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
        r"gpu\.shuffle",
        r'\bmode\s*=\s*"(\w+)"',
        r"mode = #gpu<shuffle_mode \1>",
        advice=r"the mode is now written '#gpu<shuffle_mode \1>'",
    ),
    rewrite(
        r"gpu\.printf",
        rf"^(\s*{STRING_PATTERN})(?=\s*{VALUE}(?:\s*,\s*{VALUE})*\s*:\s*[A-Za-z!])",
        r"\1,",
        advice="a comma now follows the format string",
    ),
    rewrite(
        r"gpu\.rotate",
        rf"^\s*{VALUE}\s*,\s*{VALUE}",
        advice="the offset and the width are now numbers, such as 'gpu.rotate %x, 1, 16'",
    ),
    rewrite(
        r"gpu\.func",
        rf"\bgpu\.(known_(?:block|grid)_size)\b(?=[^{BODY}]*{BODY})",
        r"\1",
        advice=r"on a 'gpu.func' it is now '\1'",
    ),
    removed("gpu.module_end", "a 'gpu.module' no longer has a terminator"),
    # nvgpu
    *renames("gpu.", "nvgpu.", "device_async_copy device_async_create_group device_async_wait"),
    *renames("nvgpu.", "nvgpu.", "wgmma.generate.descriptor:warpgroup.generate.descriptor"),
    term(r"!gpu\.device\.async\.token\b", "!nvgpu.device.async.token", advice=r"'\g<0>' has moved to nvgpu"),
    term(r"!nvgpu\.mbarrier\.barrier\b", "!nvgpu.mbarrier.group", advice=r"'\g<0>' is now '!nvgpu.mbarrier.group'"),
    # nvvm
    *renames(
        "nvvm.",
        "nvvm.",
        """
        cvt.float.to.tf32:convert.float.to.tf32 cp.async.mbarrier.arrive.shared:cp.async.mbarrier.arrive
        mbarrier.init.shared:mbarrier.init mbarrier.inval.shared:mbarrier.inval mbarrier.arrive.shared:mbarrier.arrive
        mbarrier.arrive.nocomplete.shared:mbarrier.arrive.nocomplete mbarrier.test.wait.shared:mbarrier.test.wait
        mbarrier.arrive.expect_tx.shared:mbarrier.arrive.expect_tx
        mbarrier.try_wait.parity.shared:mbarrier.try_wait.parity
        """,
    ),
    rewrite(
        r"nvvm\.vote\.ballot\.sync",
        rf"^(\s*{VALUE}\s*,\s*{VALUE}\s*{ENTRIES}):",
        r" ballot\1->",
        advice="'nvvm.vote.ballot.sync' is now 'nvvm.vote.sync ballot'",
        becomes="nvvm.vote.sync",
    ),
    rewrite(
        r"nvvm\.shfl\.sync\.bfly",
        rf"^(?P<head>[^:]*:\s*)(?:!llvm\.struct<\(\s*(?P<first>\w+)[^>]*>|(?P<only>{TYPE}))",
        lambda found, site: (
            f" bfly{found['head']}{found['first'] or found['only']} -> {found[0][len(found['head']) :]}"
        ),
        advice="'nvvm.shfl.sync.bfly' is now 'nvvm.shfl.sync bfly'",
        becomes="nvvm.shfl.sync",
    ),
    *(
        rewrite(
            rf"nvvm\.{op}\.{old}",
            r"^(?!\()",
            f" {new}",
            advice=f"'nvvm.{op}.{old}' is now 'nvvm.{op} {new.rstrip(',')}'",
            becomes=f"nvvm.{op}",
        )
        for op, old, new in (
            ("griddepcontrol", "wait", "wait"),
            ("griddepcontrol", "launch.dependents", "launch_dependents"),
            ("prefetch", "tensormap", "tensormap,"),
        )
    ),
    rewrite(
        r"nvvm\.prefetch",
        rf"({VALUE})\s*,\s*(evict_priority\s*=\s*\w+)",
        r"\2, \1",
        advice="the eviction priority now comes before the address",
    ),
    rewrite(
        r"nvvm\.inline_ptx",
        rf"^(\s*{STRING_PATTERN}\s*)\(([^()]*)\)(\s*,\s*predicate\s*=\s*{VALUE})\s*:\s*([^-]*?)\s*,\s*i1\b",
        r"\1ro(\2 : \4)\3",
        advice="its inputs are now written 'ro(values : types)'",
    ),
    rewrite(
        r"nvvm\.inline_ptx",
        rf"^(\s*{STRING_PATTERN}\s*)\(([^()]*)\)\s*:\s*({TYPE}(?:\s*,\s*{TYPE})*)",
        r"\1ro(\2 : \3)",
        advice="its inputs are now written 'ro(values : types)'",
    ),
    rewrite(
        r"nvvm\.(ld|st)matrix",
        r"\{(?![^{}]*\b(?:eltType|shape)\b)([^{}]*\blayout\b[^{}]*?)\s*\}",
        rf"{{\1, {_B16_TILE}}}",
        advice="the tile's shape and element type must now be given; they used to be 8 by 8 and b16",
    ),
    term(r"#nvvm\.tcgen05_group\b", "#nvvm.cta_group", advice=r"'\g<0>' is now '#nvvm.cta_group'"),
    # amdgpu, rocdl
    rewrite(
        r"amdgpu\.(scaled_)?mfma",
        r"^(?P<operands>\s*[(%][^{}]*)\{(?P<entries>[^{}]*)\}",
        _sizes_first,
        advice="the sizes now come first, as in '32x32x8'",
    ),
    rewrite(
        r"amdgpu\.wmma",
        rf"^\s*%[^{{:]*{ENTRIES}:\s*(?P<source>{TYPE})",
        _wmma_sizes,
        advice="the sizes now come first, as in '16x16x16'",
    ),
    *renames("rocdl.", "rocdl.", "waitcnt:s.waitcnt"),
    removed("rocdl.buffer.load", "use 'rocdl.raw.ptr.buffer.load'"),
    removed("rocdl.buffer.store", "use 'rocdl.raw.ptr.buffer.store'"),
    rewrite(
        r"rocdl\.s\.barrier\.(signal|wait)",
        r"^(\s*)(?=-?[0-9])",
        r"\1id = ",
        advice="the barrier is now written 'id = N'",
    ),
]
