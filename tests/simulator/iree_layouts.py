"""Prints, as JSON, how IREE spreads the matrices of each of AMD's instructions. Run it with IREE's own Python."""

import json

from iree.compiler import ir
from iree.compiler.dialects import iree_gpu


def layouts_of(instruction):
    named = iree_gpu.MMAIntrinsicAttr.get(instruction)
    layouts = (iree_gpu.get_single_subgroup_layout(named, operand) for operand in range(3))
    return [list(zip(each.outer, each.thread, each.tstrides, each.element, strict=True)) for each in layouts]


with ir.Context(), ir.Location.unknown():
    chosen = (each for each in iree_gpu.MMAIntrinsic if each.name.startswith(("MFMA_", "WMMAR")))
    print(json.dumps({each.name: layouts_of(each) for each in chosen}))
