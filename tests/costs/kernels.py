"""Small kernels, and what the report says about them."""

import json
from unittest import mock

from mlir_lens.backends import toolchain
from tests.support import mlir_lens

SHARED = "#gpu.address_space<workgroup>"
TRANSPOSE = f"""\
gpu.module @kernels {{
  gpu.func @transpose(%input: memref<32x32xf32>, %output: memref<32x32xf32>)
      workgroup(%tile: memref<32x32xf32, {SHARED}>)
      kernel attributes {{known_block_size = array<i32: 32, 32, 1>}} {{
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %element = memref.load %input[%y, %x] : memref<32x32xf32>
    memref.store %element, %tile[%y, %x] : memref<32x32xf32, {SHARED}>
    gpu.barrier
    %moved = memref.load %tile[%x, %y] : memref<32x32xf32, {SHARED}>
    memref.store %moved, %output[%y, %x] : memref<32x32xf32>
    gpu.return
  }}
}}
"""
GATHER = """\
gpu.module @kernels {
  // mlir-lens run: --arg 0@32 --arg iota@32
  gpu.func @gather(%data: memref<?xf32>, %places: memref<32xindex>) kernel {
    %t = gpu.thread_id x
    %place = memref.load %places[%t] : memref<32xindex>
    %x = memref.load %data[%place] : memref<?xf32>
    gpu.return
  }
}
"""


def kernel(*ops, arguments="", buffer="memref<8192xf32, 3>", block="64, 1, 1"):
    sized = f" attributes {{known_block_size = array<i32: {block}>}}" if block else ""
    header = f"gpu.module @m {{\ngpu.func @k({arguments}) workgroup(%s: {buffer}) kernel{sized} {{"
    return "\n".join([header, "%t = gpu.thread_id x", *ops, "gpu.return", "}", "}", ""])


def without_compilers(*arguments, stdin):
    with mock.patch.object(toolchain, "has_llvmlite", lambda: False):
        return mlir_lens("report", "-", *arguments, stdin=stdin)


def report(text, *flags):
    """Of its only kernel."""
    run = without_compilers("--format", "json", *flags, stdin=text)
    assert (run.status, run.errors) == (0, "")
    (found,) = json.loads(run.output)["kernels"]
    return found


def costs(text, *flags):
    """For each access: its ways, its sectors with the ideal, or why neither is known."""
    return [
        each["unknown_because"] or each["bank_conflict_ways"] or (each["sectors"], each["ideal_sectors"])
        for each in report(text, *flags)["accesses"]
    ]
