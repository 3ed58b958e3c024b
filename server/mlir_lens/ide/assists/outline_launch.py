"""Turns a `gpu.launch` into a kernel and a `gpu.launch_func`."""

from collections.abc import Iterator

from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ir import Operation, symbols
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_outlining.kernels import outline
from mlir_lens.passes.transforms.gpu_outlining.modules import KernelModules, stated_name, symbols_needed
from mlir_lens.passes.transforms.gpu_outlining.sinking import is_constant, sink_into


def offer(site: Site) -> Iterator[Transformation]:
    if site.op.name == "gpu.launch":
        yield Transformation(site, "outline", "Outline this launch", site.op, _outline, _symbols)


def _symbols(launch: Operation) -> list[Operation]:
    """Those that are copied for the kernel, and the module that the launch asks for."""
    container, stated = launch.enclosing("builtin.module"), stated_name(launch, "module")
    assert container
    module = stated and symbols.lookup_in(container, stated)
    return [*symbols_needed(launch, container), *([module] if module else ())]


def _outline(launch: Operation, build: Rewriter) -> None:
    if launch.enclosing("gpu.launch", "gpu.module"):
        raise Refusal("it stands in code that runs on the GPU, and only the host can launch a kernel")
    sink_into(launch, is_constant)
    outline(launch, build, KernelModules())
