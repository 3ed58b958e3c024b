"""canonicalize: all our folds, and the patterns in this package's module of each dialect."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import in_package
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import OpenPatterns, PassError, Patterns
from mlir_lens.passes.plugins.running import Canonicalizations
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import regions
from mlir_lens.passes.transforms.gpu_rewrites.blocks import simplify_blocks
from mlir_lens.syntax.context import context_of

patterns = OpenPatterns[Rewriter]()
patterns.upstream = in_package(__name__)


class RegionSimplification(StrEnum):
    DISABLED = "disabled"
    NORMAL = "normal"
    AGGRESSIVE = "aggressive"


@dataclass(frozen=True)
class Options:
    top_down: bool = True
    region_simplify: RegionSimplification = RegionSimplification.NORMAL
    max_iterations: int = 10
    max_num_rewrites: int = -1
    test_convergence: bool = False
    disable_patterns: tuple[str, ...] = ()
    enable_patterns: tuple[str, ...] = ()

    def allow(self, pattern: Callable[..., object]) -> bool:
        """A pattern's label is the name of its function."""
        label = getattr(pattern, "__name__", "")
        return label not in self.disable_patterns and (not self.enable_patterns or label in self.enable_patterns)


@defines_pass("canonicalize", options=Options)
def canonicalize(root: Operation, options: Options) -> None:
    """Fold constants, remove dead code, and rewrite ops and control flow to their simplest form."""
    build = Rewriter(context_of(root))
    # Patterns need not end on unreachable code, where a value may be its own operand.
    for region in regions.regions_with_branches(root):
        regions.erase_unreachable_blocks(region)
    has_settled = apply_greedily(
        root,
        Patterns(Canonicalizations(root), patterns, only=lambda _, pattern: options.allow(pattern)),
        build,
        is_top_down=options.top_down,
        most_rounds=options.max_iterations if options.max_iterations > 0 else None,
        most_rewrites=options.max_num_rewrites if options.max_num_rewrites >= 0 else None,
        after_round=lambda: _simplify_regions(root, options, build),
    )
    if options.test_convergence and not has_settled:
        raise PassError(root, f"canonicalize has not converged with max-iterations={options.max_iterations}")


def _simplify_regions(root: Operation, options: Options, build: Rewriter) -> bool:
    from mlir_lens.passes.transforms.canonicalize import cf  # it imports `patterns`

    has_changed = False
    for region in reversed(regions.regions_with_branches(root)):
        has_changed |= regions.erase_unreachable_blocks(region)
        for pattern in filter(options.allow, cf.REGION_PATTERNS):
            has_changed |= pattern(region, build)
        if options.region_simplify is not RegionSimplification.DISABLED:
            has_changed |= regions.erase_dead_values(region)
    if options.region_simplify is RegionSimplification.AGGRESSIVE:
        has_changed |= simplify_blocks(root, build.policy)
    return has_changed
