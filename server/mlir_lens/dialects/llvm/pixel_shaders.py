"""LLVM's convention for pixel shaders, which no release of MLIR can spell. We read it where none is named."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.ir import Operation
from mlir_lens.releases import BASE
from mlir_lens.text.diagnostics import Severity

dialect = Dialect("llvm", since=BASE, until=BASE)

CONVENTION = "amdgpu_pscc"


@dialect.defines("llvm")
def add_convention(facts: DialectFacts) -> None:
    facts["enums"]["CConv"]["cases"][CONVENTION] = 89


@dialect.advises("llvm.func", "llvm.call", "llvm.invoke")
def has_a_convention_that_mlir_spells(op: Operation) -> Faults:
    if op.enum("CConv") == CONVENTION:
        message = f"MLIR cannot spell '{CONVENTION}', so mlir-opt does not read this file"
        yield Fault(message, is_plain=True, severity=Severity.HINT, code=f"newer-than-mlir-{BASE}")
