"""The `gpu.module`s that outlined kernels go into, with copies of the symbols that they use."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from mlir_lens import ir
from mlir_lens.dialects.gpu.launch_func import CONTAINER_MODULE
from mlir_lens.ir import Attribute, Block, Interned, Operation, Region, symbols
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter, free_name


def stated_name(launch: Operation, of: str) -> str | None:
    """Of its `module` or its `function`."""
    reference = launch.optional_attr(of, ir.SymbolRefAttr)
    return reference.path[0] if reference else None


def _names_in(attribute: Interned) -> Iterator[str]:
    if isinstance(attribute, ir.SymbolRefAttr):
        yield attribute.path[-1]
    elif isinstance(attribute, ir.ArrayAttr | ir.DictionaryAttr | ir.DialectAttr):
        for part in attribute.parts():
            yield from _names_in(part)


def symbols_needed(root: Operation, table: Operation) -> list[Operation]:
    """Those of `table` that the ops in `root` name, and those that these name in turn."""
    found: dict[Operation, None] = {}
    pending = [root]
    while pending:
        user = pending.pop()
        for op in inside_out(user) if user is root else user.walk():
            for name in (name for attribute in op.attributes.values() for name in _names_in(attribute)):
                if (symbol := symbols.lookup_in(table, name)) and symbol not in found:
                    found[symbol] = None
                    pending.append(symbol)
    return list(found)


class KernelModules:
    def __init__(self, data_layout: Attribute | None = None) -> None:
        self._data_layout = data_layout
        self._numbers: defaultdict[Operation, Iterator[int]] = defaultdict(count)
        self._latest: dict[Operation, Operation] = {}
        """The last module that was made for each host function."""

    def place(self, kernel: Operation, launch: Operation, build: Rewriter) -> ir.SymbolRefAttr:
        """Gives the name by which the kernel is launched."""
        container = launch.enclosing("builtin.module")
        assert container
        container.set_attribute(CONTAINER_MODULE, ir.UNIT)
        kernel.detach()
        needed = symbols_needed(kernel, container)
        module = self._module(kernel, launch, container, build)
        if self._data_layout:
            module.set_attribute("dlti.dl_spec", self._data_layout)
        copied = [each for each in needed if not symbols.lookup_in(module, each.string("sym_name"))]
        for symbol in copied:
            if symbol in launch.ancestors():
                raise PassError(launch, f"its body uses @{symbol.symbol_name}, which holds the launch itself")
        body = module.regions[0].entry
        copies = [Cloner().op(symbol) for symbol in copied]
        for copy in copies:
            copy.origin = launch.origin
            body.insert(copy)
        kernel.set_attribute("sym_name", ir.StringAttr(free_name(kernel.string("sym_name"), [module], count())))
        body.insert(kernel, copies[0] if copies else None)
        return ir.symbol(module.string("sym_name"), kernel.string("sym_name"))

    def _module(self, kernel: Operation, launch: Operation, container: Operation, build: Rewriter) -> Operation:
        stated = stated_name(launch, "module")
        if stated and (module := symbols.lookup_in(container, stated)) and module.name == "gpu.module":
            return module
        host = next(op for op in (launch, *launch.ancestors()) if op.parent is container)
        name = free_name(stated or kernel.string("sym_name"), [container], self._numbers[container])
        build.move_after(self._latest.get(host, host))
        self._latest[host] = build.op("gpu.module", regions=[Region([Block()])], sym_name=name)
        return self._latest[host]
