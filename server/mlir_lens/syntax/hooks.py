"""The syntax that definitions cannot express. A few more hooks are beside the code that asks them.

Ops are named in full (`scf.for`), types and attributes with their sigil (`!gpu.mma_matrix`), and custom directives as
`dialect.Name`, or as `Name` alone where dialects share one.
"""

from collections.abc import Callable, Sequence
from typing import Any

from mlir_lens.ir import Block, Operation, Show
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import Printer

# Ops

CustomParser: Hook[Callable[[OpParser, OpState], None]] = Hook()
"""Reads what follows the op's name."""
CustomPrinter: Hook[Callable[[Printer, Operation], None]] = Hook()
"""Writes what follows the op's name, with the space before it."""
DirectiveParser: Hook[Callable[..., tuple[Any, ...]]] = Hook()
"""Takes the parser, then the `ref` and C++ arguments, and returns a value for each other argument.

A value is a `Use`, type, attribute, `RegionSyntax` or `Mention` of a block; a list of them where the variable
is variadic, a list of lists where it is nested, and None where it is optional and absent.
"""
DirectivePrinter: Hook[Callable[..., None]] = Hook()
"""Takes the printer, the op, and every argument, shaped as above but with values, regions and blocks."""
FittedDirectiveParser: Hook[Callable[..., Callable[..., tuple[Any, ...]]]] = Hook()
"""Makes a `DirectiveParser` for one use, from the op's definition and the directive's arguments."""
FittedDirectivePrinter: Hook[Callable[..., Callable[..., None]]] = Hook()
"""Makes a `DirectivePrinter` from the directive's arguments."""
ImpliedRegions: Hook[Callable[[Operation, Any], None]] = Hook()
"""Fills the regions that the custom form leaves out. It also takes the parser's `OpState.extra`."""
ImpliedTerminator: Hook[Callable[[Operation, Block], Operation | None]] = Hook()
"""The terminator that the custom form leaves out of a block, where it is more than a bare op."""
ExtensionOp: Hook[Callable[[str], bool]] = Hook()
"""By dialect: whether an op that it lacks belongs to an extension of it that we have no definition of."""

# Types and attributes

ParametersParser: Hook[Callable[[Reader], Sequence[Any]]] = Hook()
"""Reads what follows the mnemonic, and returns the parameters."""
ParametersPrinter: Hook[Callable[..., str]] = Hook()
"""Takes `show` and the parameters, and returns what follows the mnemonic."""
ParameterDirectiveParser: Hook[Callable[..., tuple[Any, ...]]] = Hook()
FittedParameterParser: Hook[Callable[..., Callable[..., tuple[Any, ...]]]] = Hook()
"""Makes a `ParameterDirectiveParser` from the definition, the directive's arguments and its printer."""
ParameterDirectivePrinter: Hook[Callable[..., str]] = Hook()
"""Takes `show` and every argument."""
CustomParameterParser: Hook[Callable[[Reader], Any]] = Hook()
"""A parameter of kind `custom`, named `#dialect.mnemonic.parameter` or, for all of a dialect, `dialect.parameter`."""
CustomParameterPrinter: Hook[Callable[[Show, Any], str]] = Hook()
