"""Turns the body of a `gpu.launch` into a kernel."""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_outlining.kernels import outline
from mlir_lens.passes.transforms.gpu_outlining.modules import KernelModules
from mlir_lens.passes.transforms.gpu_outlining.sinking import is_index_computation, sink_into
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError


@dataclass(frozen=True)
class Options:
    data_layout_str: str = ""


def _launches_in(root: Operation) -> list[Operation]:
    return [op for op in inside_out(root) if op.name == "gpu.launch" and not op.is_opaque]


def _data_layout(module: Operation, text: str) -> Attribute:
    try:
        layout = BuiltinReader(text, context_of(module)).attribute()
    except ParseError:
        layout = None
    if not ir.is_dialect_attr(layout, "dlti.dl_spec"):
        raise PassError(module, f"data-layout-str must be a #dlti.dl_spec, and is '{text}'")
    return layout


@defines_pass("gpu-kernel-outlining", anchor="builtin.module", options=Options)
def outline_kernels(module: Operation, options: Options) -> None:
    """Move the body of each gpu.launch to a kernel in a gpu.module."""
    layout = _data_layout(module, options.data_layout_str) if options.data_layout_str else None
    build, modules = Rewriter(context_of(module)), KernelModules(layout)
    for symbol in [op for op in module.regions[0].entry.ops if op.symbol_name is not None]:
        for launch in _launches_in(symbol):
            outline(launch, build, modules)


@defines_pass("gpu-launch-sink-index-computations")
def sink_index_computations(root: Operation, options: object) -> None:
    """Repeat constants and cheap index computations inside each gpu.launch that uses them."""
    for launch in _launches_in(root):
        sink_into(launch, is_index_computation)
