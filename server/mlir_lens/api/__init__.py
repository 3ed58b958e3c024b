"""The Python API, for scripts and plug-ins. The package's other modules may change in any release."""

from mlir_lens.api.deeds import Atomic, Load, Loop, Store, View
from mlir_lens.api.dialects import Dialect, Finding, Fix
from mlir_lens.api.files import Report, rewrite
from mlir_lens.api.integers import Integer
from mlir_lens.api.meanings import Buffer
from mlir_lens.api.parsers import Parsed, Parser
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
from mlir_lens.document.plugins.source_view import SourceView
from mlir_lens.document.plugins.stated import Stated
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ide.markdown import code as as_code
from mlir_lens.ide.plugin_help import Hint
from mlir_lens.ir import Attribute, Block, Operation, Region, Type, Value, element_of
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins.builder import Builder, Pattern
from mlir_lens.passes.plugins.plain_values import shape_of, value_of

__all__ = [
    "Atomic",
    "Attribute",
    "Block",
    "Buffer",
    "Builder",
    "Diagnostic",
    "Dialect",
    "Error",
    "Finding",
    "Fix",
    "Hint",
    "Integer",
    "Layout",
    "Load",
    "Loop",
    "Operation",
    "ParseError",
    "Parsed",
    "Parser",
    "PassError",
    "Pattern",
    "PipelineError",
    "Program",
    "Refusal",
    "Region",
    "Report",
    "SourceView",
    "Stated",
    "Store",
    "Type",
    "Value",
    "VerificationError",
    "View",
    "as_code",
    "element_of",
    "parse",
    "rewrite",
    "shape_of",
    "value_of",
]
