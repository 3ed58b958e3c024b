"""Makes types and attributes again under the definitions of a neighbouring release."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from mlir_lens.ir import DenseElementsAttr, DialectAttr, DialectType
from mlir_lens.ir.hooks import Hook, in_package
from mlir_lens.ir.interning import Interned
from mlir_lens.ir.memoizing import memoized
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import BASE, TRUNK, name_of
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef

_Instance = TypeVar("_Instance", bound=Interned)

ParametersAnswer = Callable[[dict[str, Any], Context], Interned | None]
IntoRelease: Hook[ParametersAnswer] = Hook(in_package(__package__))
"""By the name of a type or attribute, or the class of a builtin one. It is asked of the release that it goes to."""
Understood: Hook[str] = Hook(in_package(__package__))
"""By the name of an enum attribute: a keyword that the base release lacks, and that our passes know all the same."""
_RENAMED = {
    22: {
        "!mesh.sharding": "!shard.sharding",
        "#mesh.axisarray": "#shard.axisarray",
        "#mesh.partial": "#shard.partial",
        "#nvvm.tcgen05_group": "#nvvm.cta_group",
    },
    23: {
        "#amdgpu.mfma_perm_b": "#rocdl.mfma_perm_b",
        "#amdgpu.sched_barrier_opt": "#rocdl.sched_group_mask",
        "#nvvm.redux_kind": "#nvvm.reduction_kind",
    },
    TRUNK: {"#llvm.md_func": "#llvm.md_global_value"},
}
"""By the first release with the new name. No answer can say this, since that release may lack the old dialect."""


def lacks(context: Context, what: str) -> Refusal:
    return Refusal(f"MLIR {name_of(context.number)} has no {what}")


def carried(instance: _Instance, context: Context, *, is_for_passes: bool = False) -> _Instance:
    """The same type or attribute as `context` has it, or a `Refusal`."""
    return cast(_Instance, _carried(context, instance, is_for_passes and context.number == BASE))


@memoized(4096)
def _carried(context: Context, instance: Interned, keeps_understood: bool) -> Interned:
    def within(value: Any) -> Any:
        if isinstance(value, tuple):
            parts = tuple(map(within, value))
            return value if parts == value else getattr(value, "_make", tuple)(parts)
        return _carried(context, value, keeps_understood) if isinstance(value, Interned) else value

    if isinstance(instance, DialectType | DialectAttr):
        name = ("!" if isinstance(instance, DialectType) else "#") + instance.name
        if keeps_understood and any(each in instance.parameters for each in context.hooks(Understood, name)):
            return instance
        given = dict(zip(instance.definition.parameter_names, within(instance.parameters), strict=False))
    else:
        name = type(instance).__name__
        fields = instance.fields() if isinstance(instance, DenseElementsAttr) else within(instance.fields())
        given = dict(zip(instance.__match_args__, fields, strict=True))
    for answer in context.hooks(IntoRelease, name):
        if made := answer(given, context):
            return made
    if isinstance(instance, DialectType | DialectAttr) and isinstance(instance.definition, AttrOrTypeDef):
        return cast(Interned, _remade(instance, instance.definition, given, context))
    is_same = all(within(part) is part for part in instance.parts())
    return instance if is_same else type(instance)(*within(instance.fields()))


def _remade(instance: Any, old: AttrOrTypeDef, given: dict[str, Any], context: Context) -> Any:
    new_name = _RENAMED.get(context.number, {}).get(old.full_name, old.full_name)
    if (new := context.attr_or_type_def(new_name)) is None or not new.is_readable:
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
