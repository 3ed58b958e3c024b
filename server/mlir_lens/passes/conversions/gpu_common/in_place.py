"""Lowers ops, functions and modules for the editor."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from mlir_lens import ir
from mlir_lens.analysis.effects import is_dead
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ir import Operation, Value, symbols
from mlir_lens.passes.conversions import affine_to_standard, math_to_llvm
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.memref_to_llvm import accesses
from mlir_lens.passes.conversions.scf_to_cf import lower_control_flow
from mlir_lens.passes.conversions.vector_to_llvm import rewrites as vector_rewrites
from mlir_lens.passes.folds.llvm import inserted_value
from mlir_lens.passes.migrations.detours import kinds_at_base
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.policy import IN_PLACE, Policy
from mlir_lens.passes.rewriter import is_named
from mlir_lens.passes.transforms.expand_strided_metadata import expand_strided_metadata, views

_Converter = TypeVar("_Converter", bound=GpuConverter)
_NEVER_ALONE = ("gpu.return", "func.return", "func.call", "func.constant", "memref.global")
"""Lowering one of these changes the header of a function, or the ops that name it."""

_left_to_other_passes = Patterns(math_to_llvm.expansions, accesses.expansions)
_prerequisites = Patterns(affine_to_standard.patterns, views.patterns, vector_rewrites.patterns)


class InPlaceLowering(Generic[_Converter]):
    def __init__(
        self,
        own_patterns: Patterns[_Converter],
        converter_at: Callable[[Operation, ChipChoice, Policy], _Converter],
    ) -> None:
        self._patterns = Patterns(own_patterns, _left_to_other_passes, stages.other_patterns, _prerequisites)
        self._converter_at = converter_at

    def handles(self, op: Operation) -> bool:
        return not op.regions and op.name not in _NEVER_ALONE and any(map(self._patterns.for_kind, kinds_at_base(op)))

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        build = self._converter_at(ops[0], chips, IN_PLACE.only_for(ops))
        build.convert(ops, self._patterns, legal=build.target.is_legal)

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        table = functions[0].parent
        assert table
        self._lower([*_globals_used_by(functions), *functions], table, chips)

    def lower_modules(self, modules: Sequence[Operation], chips: ChipChoice) -> None:
        for module in modules:
            self._lower([module], module, chips)

    def _lower(self, roots: Sequence[Operation], table: Operation, chips: ChipChoice) -> None:
        written = set(table.walk())
        nameless = {op.origin for op in written if op.results and not any(map(is_named, op.results))}
        for root in roots:
            _refuse_launches(root)
            expand_strided_metadata(root, IN_PLACE)
            affine_to_standard.lower_in_place(root)
            lower_control_flow(root, IN_PLACE)
        stages.rewrite_and_convert(
            roots, self._converter_at(roots[0], chips, IN_PLACE), self._patterns, _must_be_lowered
        )
        _tidy([op for op in table.walk() if op not in written and op.origin not in nameless])


def _must_be_lowered(op: Operation) -> bool:
    """Unknown ops stay as they are, and so does whatever inside them cannot be lowered."""
    is_known = all(each.kind.is_registered and not each.is_opaque for each in (op, *op.ancestors()))
    return is_known and op.name != "builtin.module"


def _refuse_launches(root: Operation) -> None:
    for op in root.walk():
        if op.name == "gpu.launch":
            raise PassError(op, "'gpu.launch' runs on the host; outline its body to a kernel, and lower that")
        if op.name == "gpu.launch_func":
            raise PassError(op, "'gpu.launch_func' runs on the host; lower the kernel that it names")


def _globals_used_by(functions: Sequence[Operation]) -> list[Operation]:
    reads = (op for function in functions for op in function.walk() if op.name == "memref.get_global")
    found = (symbols.resolve(op, op.attr("name", ir.SymbolRefAttr)) for op in reads if not op.is_opaque)
    return [op for op in dict.fromkeys(found) if op and op.name == "memref.global"]


def _is_scaffolding(op: Operation) -> bool:
    """Whether it stands for none of the user's ops. The name of an argument lives on in those of its fields."""
    function = op.parent
    if function and function.name == "llvm.func" and op.origin is function.origin:
        return True
    return not any(map(is_named, op.results))


def _tidy(made: Sequence[Operation]) -> None:
    """Use a descriptor's fields directly where they are at hand, and drop the descriptors that this leaves unused."""
    scaffolding = [op for op in made if op.results and _is_scaffolding(op)]
    for op in scaffolding:
        if op.name == "llvm.extractvalue" and isinstance(field := inserted_value(op), Value):
            op.result.replace_uses(field)
    for op in reversed(scaffolding):
        if is_dead(op):
            op.erase()
