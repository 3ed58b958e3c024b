"""Makes types and attributes again under the definitions of a neighbouring release."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from mlir_lens.ir.hooks import Hook, in_package
from mlir_lens.ir.interning import Interned, Parameterized
from mlir_lens.ir.memoizing import memoized
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef

_Instance = TypeVar("_Instance", bound=Interned)

ParametersAnswer = Callable[[dict[str, Any], Context], Interned | None]
IntoRelease: Hook[ParametersAnswer] = Hook(in_package(__package__))
"""By the name of a type or attribute. It is asked of the release that the instance goes to."""


def lacks(context: Context, what: str) -> Refusal:
    return Refusal(f"MLIR {name_of(context.number)} has no {what}")


def carried(instance: _Instance, context: Context) -> _Instance:
    """The same type or attribute as `context` has it, or a `Refusal`."""
    return cast(_Instance, _carried(context, instance))


@memoized(4096)
def _carried(context: Context, instance: Interned) -> Interned:
    if isinstance(instance, Parameterized) and isinstance(instance.definition, AttrOrTypeDef):
        return cast(Interned, _remade(instance, instance.definition, context))
    if all(_carried(context, part) is part for part in instance.parts()):
        return instance
    return type(instance)(*_within(instance.fields(), context))


def _within(value: Any, context: Context) -> Any:
    if isinstance(value, tuple):
        parts = tuple([_within(each, context) for each in value])
        return value if parts == value else getattr(value, "_make", tuple)(parts)
    return _carried(context, value) if isinstance(value, Interned) else value


def _remade(instance: Any, old: AttrOrTypeDef, context: Context) -> Any:
    given = dict(zip(old.parameter_names, _within(instance.parameters, context), strict=True))
    for answer in context.hooks(IntoRelease, old.full_name):
        if made := answer(given, context):
            return made
    if (new := context.attr_or_type_def(old.full_name)) is None or not new.is_readable:
        raise lacks(context, f"'{old.full_name}'")
    for parameter in old.parameters:
        name = parameter["name"]
        if name not in new.parameter_names and given.pop(name, None) not in (None, old.default_of(parameter)):
            raise lacks(context, f"'{name}' in '{old.full_name}'")
    for parameter in new.parameters:
        value = given.get(name := parameter["name"])
        if name not in given and not parameter.get("optional"):
            raise Refusal(f"'{old.full_name}' needs '{name}' in MLIR {name_of(context.number)}")
        for keyword in (value if isinstance(value, tuple) else [value]) if parameter["kind"] == "enum" else ():
            if isinstance(keyword, str) and new.dialect.enums[parameter["of"]].number(keyword) is None:
                raise lacks(context, f"'{keyword}' in '{old.full_name}'")
    is_same = new is old and tuple(given.values()) == instance.parameters
    return instance if is_same else new.make(**given)
