"""Applies a plug-in's lowering to the op at the cursor, or to its whole function."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.plugins.declared import PatternTable, lowerings_in
from mlir_lens.passes.plugins.running import apply_table
from mlir_lens.passes.rewriter import Rewriter


def _lower(table: PatternTable, is_inside: bool, subject: Operation, build: Rewriter) -> None:
    ops = list(subject.walk())[1:] if is_inside else [subject]
    refusals = apply_table(table, ops, [subject, *subject.ancestors()][-1]).refusals
    for op, reason in refusals.items():
        if reason or (op is subject and not is_inside):
            raise PassError(op, reason or f"the lowering does not apply to this '{op.name}'")


def offer(site: Site) -> Iterator[Transformation]:
    context, op = site.chunk.context, site.op
    for name in dict.fromkeys(each.pass_name for each in lowerings_in(context).for_name(op.name)):
        table = lowerings_in(context, name)
        title = f"Lower {op.name} with {name}"
        yield Transformation(site, name, title, op, partial(_lower, table, False), family="lower.op")
        function = op.enclosing("FunctionOpInterface")
        if function and list(islice((each for each in function.walk() if table.for_name(each.name)), 1, 2)):
            title = f"Lower function @{function.symbol_name} with {name}"
            yield Transformation(site, name, title, function, partial(_lower, table, True), family="lower.function")
