"""scf-forall-to-parallel"""

from mlir_lens.ir import Operation
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.conversions.scf_to_cf import forall_bounds
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of


@defines_pass("scf-forall-to-parallel")
def forall_to_parallel(root: Operation, options: NoOptions) -> None:
    """Turn each scf.forall on buffers into an scf.parallel."""
    build = Rewriter(context_of(root))
    for loop in [op for op in inside_out(root) if op.name == "scf.forall" and not op.is_opaque]:
        if loop.results:
            raise PassError(loop, "only fully bufferized scf.forall ops can be lowered to scf.parallel")
        build.start(loop)
        starts, ends, steps = forall_bounds(loop, build)
        if steps:
            build.replace_terminator(loop.regions[0].entry, "scf.reduce")
            kept = {name: value for name, value in loop.attributes.items() if name == "mapping"}
            bounds = {"lowerBound": starts, "upperBound": ends, "step": steps}
            build.op("scf.parallel", bounds, regions=build.take_regions(loop), attributes=kept)
        else:
            build.splice(loop.regions[0].entry, [])
        build.erase(loop)
