"""The Python API, for scripts and plug-ins. The package's other modules may change in any release."""

from mlir_lens.api.programs import (
    Diagnostic,
    Error,
    ParseError,
    PassError,
    PipelineError,
    Program,
    VerificationError,
    parse,
)
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ir import Attribute, Block, Operation, Region, Type, Value
from mlir_lens.passes.patterns import Refusal

__all__ = [
    "Attribute",
    "Block",
    "Diagnostic",
    "Error",
    "Layout",
    "Operation",
    "ParseError",
    "PassError",
    "PipelineError",
    "Program",
    "Refusal",
    "Region",
    "Type",
    "Value",
    "VerificationError",
    "parse",
]
