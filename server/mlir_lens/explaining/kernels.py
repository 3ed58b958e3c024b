"""gpu-module-to-binary, without the wait for LLVM on each of the many pipelines that are tried."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.targets import TARGET_ATTRIBUTES, target_attributes
from mlir_lens.analysis.vendors import vendor_of
from mlir_lens.backends import compilation, machines, units
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.obstacles import obstacles_in
from mlir_lens.backends.results import BackendError, MissingExtra
from mlir_lens.explaining.leftovers import KERNELS, Leftover, leftovers_in, parameter_counts
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import PassError
from mlir_lens.syntax.context import context_of

TO_BINARY = "gpu-module-to-binary"


class Compiled(NamedTuple):
    fault: Leftover | None = None
    caveat: str = ""
    """Why it could not be tried."""


def modules_of(root: Operation) -> list[Operation]:
    return [op for op in root.children() if op.name == KERNELS]


def _machines(module: Operation) -> Iterator[machines.TargetMachine]:
    """Those that we know."""
    for target in target_attributes(module):
        if isinstance(target, ir.DialectAttr) and target.name in TARGET_ATTRIBUTES:
            try:
                yield machines.machine_of(target)
            except (BackendError, ValueError):
                continue


def compile_faults(module: Operation) -> list[Leftover]:
    """Those that can be seen without LLVM."""
    if left := leftovers_in(module):
        return left
    if not target_attributes(module):
        return [Leftover(module, "has no target to be compiled for")]
    found: list[Leftover] = []
    for machine in _machines(module):
        vendor = machine.chip.vendor
        if foreign := next((op for op in module.walk() if vendor_of(op) not in (None, vendor)), None):
            return [Leftover(module, f"has a target for {vendor} chips, and code for {vendor_of(foreign)} ones")]
        found += (Leftover(each.op, f"cannot be compiled ({each.reason})") for each in obstacles_in(module, machine))
    return found


def pretend_to_compile(root: Operation) -> None:
    build = Builder(context := context_of(root))
    for module in modules_of(root):
        content = ir.StringAttr(parameter_counts(module))
        objects = (context.make("#gpu.object", (each, "assembly", content, None)) for each in target_attributes(module))
        build.source = module
        build.move_before(module)
        build.op(
            "gpu.binary",
            sym_name=module.symbol_name,
            offloadingHandler=context.make("#gpu.select_object", ()),
            objects=ir.ArrayAttr(tuple(objects)),
        )
        module.erase()


def really_compile(module: Operation, source: SourceFile) -> Compiled:
    """To assembly, and without the libraries that the target names, so that it needs no toolkit and no trust."""
    known = list(_machines(module))
    try:
        for machine in known:
            copy = Cloner().op(module)
            unit = units.exported(copy, replace(machine, libraries=()), source, has_line_table=True)
            compilation.compile_now(compilation.Job(unit))
    except (PassError, MissingExtra) as lack:
        return Compiled(caveat=f"@{module.symbol_name} was not compiled: {lack}")
    except BackendError as error:
        lines = ((op, source.position_of(op)) for op in module.walk())
        op = next((op for op, place in lines if place and place[0] == error.line and op.name != "llvm.func"), module)
        return Compiled(Leftover(op, f"cannot be compiled ({error})"))
    is_whole = len(known) == len(target_attributes(module))
    return Compiled(caveat="" if is_whole else f"@{module.symbol_name} was not compiled: its target is not known")
