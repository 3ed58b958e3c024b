"""The Python API, for scripts and plug-ins. The package's other modules may change in any release."""

from mlir_lens.api.dialects import Dialect, Finding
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
from mlir_lens.ir import Attribute, Block, Operation, Region, Type, Value
from mlir_lens.passes.patterns import Refusal

__all__ = [
    "Attribute",
    "Block",
    "Diagnostic",
    "Dialect",
    "Error",
    "Finding",
    "Hint",
    "Layout",
    "Operation",
    "ParseError",
    "Parsed",
    "Parser",
    "PassError",
    "PipelineError",
    "Program",
    "Refusal",
    "Region",
    "SourceView",
    "Stated",
    "Type",
    "Value",
    "VerificationError",
    "as_code",
    "parse",
]
