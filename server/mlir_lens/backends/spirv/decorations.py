"""Decorations, and the attributes that stand for them: `no_signed_wrap` is `NoSignedWrap`."""

from collections.abc import Collection, Mapping
from functools import cache

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Binary, Id, Section, case_number, literal_words
from mlir_lens.dialects.spirv.definitions import enum
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.patterns import Refusal

_REPEATED = {
    "CacheControlLoadINTEL": "spirv.cache_control_load_intel",
    "CacheControlStoreINTEL": "spirv.cache_control_store_intel",
}
"""Those that an op may have several of, with the attribute that it lists for each."""


@cache
def _by_letters() -> Mapping[str, str]:
    return {name.lower(): name for name in enum("Decoration").cases}


def decoration_words(name: str, value: Attribute) -> list[int]:
    if name == "BuiltIn" and isinstance(value, ir.StringAttr):
        value = ir.IntegerAttr(case_number(name, value.value))
    return [case_number("Decoration", name), *literal_words(value)]


def decorate(binary: Binary, target: Id, name: str, value: Attribute = ir.UNIT) -> None:
    values = (value,) if name not in _REPEATED else value.items if isinstance(value, ir.ArrayAttr) else ()
    if name in _REPEATED and not (values and all(ir.is_dialect_attr(each, _REPEATED[name]) for each in values)):
        raise Refusal(f"the decoration {name} needs a list of one or more #{_REPEATED[name]}")
    for each in values:
        binary.add(Section.DECORATIONS, "Decorate", target, *decoration_words(name, each))


def decorate_from(binary: Binary, target: Id, op: Operation, written: Collection[str] = ()) -> None:
    """With the op's attributes, but for those `written` into its instruction.

    Functions keep notes from the passes that made them. On other ops an unknown name is probably a misspelling.
    """
    for key, value in op.attributes.items():
        if key in written:
            continue
        if name := _by_letters().get(key.replace("_", "").lower()):
            decorate(binary, target, name, value)
        elif key not in op.kind.inherent and "." not in key and not op.has_trait("FunctionOpInterface"):
            raise Refusal(f"its attribute '{key}' names no decoration")
