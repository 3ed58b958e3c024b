"""Where dialects register the syntax that their definitions cannot express.

Ops are named in full (`scf.for`), families with their sigil (`!gpu.mma_matrix`), and custom directives as
`dialect.Name`, or as `Name` alone where dialects share one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.ir import Attribute, Block, Operation, Show, Type

if TYPE_CHECKING:
    from mlir_lens.syntax.grammars.op_parser import OpParser, OpState
    from mlir_lens.syntax.grammars.reader import Reader
    from mlir_lens.syntax.printing.printer import Printer

_Hook = TypeVar("_Hook")


class Registry(Generic[_Hook]):
    """`@registry("a", "b")` enters a hook under each name."""

    def __init__(self) -> None:
        self.hooks: dict[str, _Hook] = {}

    def __call__(self, *names: str) -> Callable[[_Hook], _Hook]:
        def register(hook: _Hook) -> _Hook:
            self.hooks.update(dict.fromkeys(names, hook))
            return hook

        return register

    def get(self, *names: str) -> _Hook | None:
        """The hook of the first of these names that has one."""
        for name in names:
            if name in self.hooks:
                return self.hooks[name]
        return None


class InferenceError(Exception):
    """The operands allow no result type. The message is reported as it stands."""


extends: Registry[Callable[[DialectFacts], None]] = Registry()
"""By dialect: adds to its facts what TableGen does not hold."""

extends_elsewhere: Registry[Callable[[str], bool]] = Registry()
"""By dialect: whether an op that it lacks belongs to an extension of it that we have no definition of."""

# Ops

parses: Registry[Callable[[OpParser, OpState], None]] = Registry()
"""Reads what follows the op's name."""
prints: Registry[Callable[[Printer, Operation], None]] = Registry()
"""Writes what follows the op's name, with the space before it."""
parses_directive: Registry[Callable[..., tuple[Any, ...]]] = Registry()
"""Takes the parser, then the `ref` and C++ arguments, and returns a value for each other argument.

A value is a `Use`, type, attribute, `RegionSyntax` or `Mention` of a block; a list of them where the variable
is variadic, a list of lists where it is nested, and None where it is optional and absent.
"""
prints_directive: Registry[Callable[..., None]] = Registry()
"""Takes the printer, the op, and every argument, shaped as above but with values, regions and blocks."""
infers: Registry[Callable[[Operation], Sequence[Type]]] = Registry()
"""The result types, from an op that has only its operands' types and its attributes."""
completes: Registry[Callable[[Operation, Any], None]] = Registry()
"""Fills the regions that the custom form leaves out. It also takes the parser's `OpState.extra`."""
ends_block: Registry[Callable[[Operation, Block], Operation | None]] = Registry()
"""The terminator that the custom form leaves out of a block, where it is more than a bare op."""
names_results: Registry[Callable[[Operation], Sequence[str]]] = Registry()
"""The names, without `%`, that mlir-opt gives the results. A run of one name is a group."""

# Types and attributes

parses_parameters: Registry[Callable[[Reader], Sequence[Any]]] = Registry()
"""Reads what follows the mnemonic, and returns the parameters."""
prints_parameters: Registry[Callable[..., str]] = Registry()
"""Takes `show` and the parameters, and returns what follows the mnemonic."""
verifies_parameters: Registry[Callable[..., str | None]] = Registry()
"""Takes the parameters, and returns what is wrong with them."""
makes_instance: Registry[Callable[..., Type | Attribute]] = Registry()
"""Takes the parameters, for a family with a class of its own."""
parses_parameter_directive: Registry[Callable[..., tuple[Any, ...]]] = Registry()
prints_parameter_directive: Registry[Callable[..., str]] = Registry()
"""Takes `show` and every argument."""
parses_custom_parameter: Registry[Callable[[Reader], Any]] = Registry()
"""A parameter of kind `custom`, named `#dialect.mnemonic.parameter` or, for all of a dialect, `dialect.parameter`."""
prints_custom_parameter: Registry[Callable[[Show, Any], str]] = Registry()
names_alias: Registry[Callable[[Type | Attribute], str | None]] = Registry()
"""The stem of the alias that mlir-opt prints for an instance."""

UNKNOWN_FAMILY_MESSAGES: dict[str, str | Callable[[str], str]] = {}
"""By sigil and dialect (`!gpu`), once every such family is known: the error for any other, with `{}` for its name,
or a function of the name."""
