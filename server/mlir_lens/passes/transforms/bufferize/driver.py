"""The steps of one-shot-bufferize, in order."""

from mlir_lens.analysis.calls import callee_of
from mlir_lens.analysis.effects import is_free_of_effects
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.ir.symbols import referred_to
from mlir_lens.passes.buffer_casts import cast_or_copy
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.bufferize import annotations, copies, functions
from mlir_lens.passes.transforms.bufferize.buffers import TO_BUFFER, TO_TENSOR, Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow, Summary
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import UNKNOWN_OP, failure, is_on_tensors
from mlir_lens.passes.transforms.bufferize.options import Layout, Options
from mlir_lens.syntax.context import context_of

_HAS_BRANCHES = (
    "op or BufferizableOpInterface implementation does not support unstructured control flow, "
    "but at least one region has multiple blocks"
)


def bufferize_module(module: Operation, options: Options) -> None:
    if contradiction := options.contradiction:
        raise PassError(module, contradiction)
    build = Bufferizer(context_of(module), options)
    if not options.bufferize_function_boundaries:
        _insert_copies([module], [], build)
        if not options.test_analysis_only:
            _rewrite(module, build)
        return
    ordered, recursive = functions.callees_first([op for op in module.children() if op.name == "func.func"])
    others = [op for op in module.children() if op.name != "func.func" and not op.has_trait("SymbolTable")]
    _insert_copies([*ordered, *recursive, *(op for op in others if op.regions)], ordered, build)
    if options.test_analysis_only:
        return
    # These uses, and the calls that have been rewritten, rely on a signature as it is.
    used: set[Operation | None] = {each for op in module.walk() if not is_on_tensors(op) for each in referred_to(op)}
    for function in (*ordered, *recursive):
        used.update(callee_of(op) for op in function.walk() if op.name == "func.call" and is_on_tensors(op))
        _rewrite(function, build)
        if options.function_boundary_type_conversion is Layout.INFERRED and function not in used:
            functions.infer_result_layouts(function)
        for at in range(len(signature_of(function).inputs)):
            for name in attributes_at(function, "arg_attrs", at).keys() & {functions.LAYOUT, functions.WRITABLE}:
                functions.set_argument_attribute(function, at, name, None)
    for op in others:
        if not op.regions:
            for copy in copies.copies_before_writes(Flow(op, options, {})):
                copies.insert_copy(copy, build)
    _rewrite(
        module, build, [op for op in module.children() if op.name != "func.func" and not op.has_trait("SymbolTable")]
    )


def _insert_copies(roots: list[Operation], summarized: list[Operation], build: Bufferizer) -> None:
    options, needed, has_summary = build.options, [], set(summarized)
    summaries: dict[Operation, Summary] = {}
    for root in roots:
        flow = Flow(root, options, summaries)
        is_function = root.has_trait("IsIsolatedFromAbove")
        if options.copy_before_write or root.symbol_name in options.no_analysis_func_filter or not is_function:
            needed += copies.copies_before_writes(flow)
            continue
        decisions = Decisions(flow)
        if root in has_summary:
            summaries[root] = functions.summarize(root, decisions)
        if not options.test_analysis_only:
            needed += copies.decided_copies(decisions)
            continue
        annotations.show_decisions(decisions)
        if root in summaries:
            annotations.show_summary(root, summaries[root])
    for copy in () if options.test_analysis_only else needed:
        copies.insert_copy(copy, build)
    build.forget_types()


def _rewrite(root: Operation, build: Bufferizer, parts: list[Operation] | None = None) -> None:
    """All of `root`, or only these ops in it."""

    def is_wanted(op: Operation) -> bool:
        return op.name not in (TO_TENSOR, TO_BUFFER) and build.options.allow(op.kind.dialect) and is_on_tensors(op)

    parts = [root] if parts is None else parts
    worklist = [op for part in parts for op in (*inside_out(part), part) if is_wanted(op)]
    for op in worklist:  # it grows meanwhile
        if op.block and (model := build.model(op)) is not UNKNOWN_OP and is_on_tensors(op):
            if not model.has_branches and any(len(region.blocks) > 1 for region in op.regions):
                raise failure(op, _HAS_BRANCHES)
            build.start(op)
            build.forget_types(() if op.regions else op.results)
            model.bufferize(op, build)
            worklist += filter(is_wanted, build.made)
    _drop_round_trips(root, build)
    for op in () if build.options.allow_unknown_ops else worklist:
        is_unused = not any(result.is_used for result in op.results) and is_free_of_effects(op)
        if op.block and is_on_tensors(op) and not is_unused and not op.successors:
            raise PassError(op, f"'{op.name}' cannot be bufferized", "op was not bufferized")


def _drop_round_trips(root: Operation, build: Bufferizer) -> None:
    for op in root.walk():
        if op.name == TO_BUFFER and (made := made_by(op.operands[0], TO_TENSOR)):
            build.start(op)
            type, alignment = op.result.typed(MemRefType), build.options.buffer_alignment
            if buffer := cast_or_copy(build, made.operands[0], type, alignment):
                build.replace(op, [buffer])
    for op in root.walk():
        if op.name == TO_TENSOR and not op.result.is_used:
            op.erase()
