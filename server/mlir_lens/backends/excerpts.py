"""A module that holds one kernel and what it uses, so that compiling it costs its own size."""

from collections.abc import Iterable

from mlir_lens import ir
from mlir_lens.ir import Block, Operation, Region, symbols
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.default_path import take_default_path, takes_default_path
from mlir_lens.passes.migrations.detours import at_base, to_base
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms import gpu_outlining
from mlir_lens.passes.transforms.gpu_outlining.modules import symbols_needed

LAUNCH = "gpu.launch"
_OUTLINED = "outlined launches"


def parts_of(subject: Operation) -> list[Operation]:
    """The symbols that a function or a `gpu.launch` cannot do without, in text order. A module is its only part."""
    table = symbols.nearest_table(subject)
    if table is None or subject.has_trait("SymbolTable"):
        return [subject]
    own = next(op for op in (subject, *subject.ancestors()) if op.parent is table)
    wanted = {own, *symbols_needed(own, table)}
    return [op for op in table.regions[0].entry.ops if op in wanted]


def holding(module: Operation, members: Iterable[Operation], neighbours: Iterable[Operation] = ()) -> Operation:
    """A copy of the module with just these members, in like copies of the modules around it, beside `neighbours`."""
    body = Block()
    for member in members:
        body.insert(member)
    copy = Operation(module.kind, attributes=module.attributes, regions=[Region([body])])
    copy.origin = module.origin
    if outer := symbols.nearest_table(module):
        holding(outer, [copy, *neighbours])
    return copy


def excerpt(subject: Operation) -> Operation:
    """The module to compile. For a function with launches, that of their bodies. Raises `PassError`."""
    table = symbols.nearest_table(subject)
    if table is None or subject.has_trait("SymbolTable"):
        return at_base(subject)
    cloner = Cloner()
    module = holding(table, [cloner.op(part) for part in parts_of(subject)])
    launches = [cloner.ops[op] for op in subject.walk() if op.name == LAUNCH]
    to_base(module)
    if takes_default_path(subject):
        return take_default_path(module, one_module=_OUTLINED)[0]
    if not launches:
        return module
    for launch in launches:
        launch.set_attribute("module", ir.symbol(_OUTLINED))
    if module.name == "builtin.module":
        gpu_outlining.outline_kernels(module, gpu_outlining.Options())
    if outlined := symbols.lookup_in(module, _OUTLINED):
        return outlined
    raise PassError(launches[0], f"'{LAUNCH}' must be in a host function to be compiled")
