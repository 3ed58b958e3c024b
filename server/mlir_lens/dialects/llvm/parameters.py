"""The llvm dialect's attributes on the arguments and results of any function."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.common.functions import (
    ArgumentAttributeRule,
    ResultAttributeRule,
)
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.llvm import types
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Attribute, Operation, Type

dialect = Dialect("llvm")

_CLASSES = {"a unit": ir.UnitAttr, "a type": ir.TypeAttr, "an integer": ir.IntegerAttr}
_TYPE_TESTS: dict[str, Callable[[Type], bool]] = {
    "pointer": types.is_pointer,
    "integer": lambda type: isinstance(type, ir.IntegerType),
}

_REQUIREMENTS = {
    f"llvm.{name}": (value, carrier)
    for value, carrier, names in (
        ("a unit", "pointer", "noalias readonly readnone writeonly nest nocapture nofree nonnull"),
        ("a type", "pointer", "sret byval byref inalloca preallocated elementtype"),
        ("an integer", "pointer", "align dereferenceable dereferenceable_or_null"),
        ("a unit", "integer", "signext zeroext"),
        ("a unit", None, "noundef inreg returned"),
        ("an integer", None, "alignstack"),
    )
    for name in names.split()
}
"""What each attribute's value is, and what kind of type it goes on."""

_REQUIREMENTS_UNTIL_20 = {name: each for name, each in _REQUIREMENTS.items() if name != "llvm.elementtype"} | {
    "llvm.alignstack": ("an integer", "pointer")
}

_ONLY_ON_ARGUMENTS = frozenset(
    f"llvm.{name}"
    for name in (
        "alignstack", "allocalign", "allocptr", "byref", "byval", "inalloca", "nest", "nocapture", "nofree",
        "preallocated", "readnone", "readonly", "returned", "sret", "writeonly",
    )
)  # fmt: skip


def _faults(op: Operation, type: Type, name: str, value: Attribute) -> Faults:
    requirements = _REQUIREMENTS if op.kind.release >= 21 else _REQUIREMENTS_UNTIL_20
    if name not in requirements:
        return
    wanted, carrier = requirements[name]
    if not isinstance(value, _CLASSES[wanted]):
        yield plain(f'"{name}" should be {wanted} attribute')
    # A type that is not LLVM's may yet be converted to the right one.
    if carrier and types.is_compatible(type) and not _TYPE_TESTS[carrier](type):
        yield plain(f'"{name}" attribute attached to non-{carrier} LLVM type')


@dialect.implements(ArgumentAttributeRule, "llvm")
def suits_its_argument(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    return _faults(op, signature_of(op).inputs[index], name, value)


@dialect.implements(ResultAttributeRule, "llvm")
def suits_its_result(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    type = signature_of(op).results[index]
    if type is types.VOID:
        yield plain("cannot attach result attributes to functions with a void return")
    if name in _ONLY_ON_ARGUMENTS:
        yield plain(f'"{name}" is not a valid result attribute')
    yield from _faults(op, type, name, value)
