"""One op's step to a neighbouring release, and the answers that say what its name and parts do not."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Unknowable, Value
from mlir_lens.ir.hooks import Answers, Hook, Key, in_package
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Groups
from mlir_lens.passes.migrations.instances import IntoRelease, ParametersAnswer, carried, lacks
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.verifier.verify import meets_upstreams_rules

_Instance = TypeVar("_Instance", bound=ir.Interned)
Answer = Callable[[Operation, "Step"], Sequence[Value] | None]
_Upgrade: Hook[Answer] = Hook(in_package(__package__))
_Downgrade: Hook[Answer] = Hook(in_package(__package__))
Portable: Hook[Answer] = Hook(in_package(__package__))
"""For an op of the base release whose text the next rejects: an equivalent that both accept."""
_Hints: Hook[Sequence[str]] = Hook(in_package(__package__))
_OF_ANY_SYMBOL = ("sym_name", "sym_visibility")
"""They mean the same whether or not an op declares them."""
DROPPED_HINTS = "dropped hints"
"""An attribute that tells an op which has lost some from one that never had them, so that no pass merges the two."""


class Migrations(Answers):
    """Each module has one, named `dialect`.

    Every answer for an op runs. It changes the `Step`, and not the op, and returns None; what the step then holds
    goes over by name. Or it returns the values that replace the op's results, and the op is erased. It may raise a
    `Refusal`, and the ops that it made are taken back.
    """

    def upgrades(self, *names: Key, to: int) -> Callable[[Answer], Answer]:
        """For ops of the release before `to`."""
        return self.implements(_Upgrade, *names, since=to - 1, until=to - 1)

    def downgrades(self, *names: Key, to: int) -> Callable[[Answer], Answer]:
        """For ops of the release after `to`."""
        return self.implements(_Downgrade, *names, since=to + 1, until=to + 1)

    def remakes(self, *names: str, since: int = 0, until: int = 0) -> Callable[[ParametersAnswer], ParametersAnswer]:
        """For a type or attribute that goes to one of these releases, from either side, or is there already.

        The answer takes the parameters by name and the context. It changes them, or returns the whole instance.
        """
        return self.implements(IntoRelease, *names, since=since, until=until)

    def hints(self, *names: Key, attributes: str) -> None:
        """Attributes, with spaces between them, that only promise or advise: the op is right without them."""
        self.implements(_Hints, *names)(attributes.split())

    def renames(self, old: str, new: str, *, at: int) -> None:
        """An op, in both directions. `at` is the first release with the new name."""
        self.upgrades(old, to=at)(lambda op, step: step.become(new))
        self.downgrades(new, to=at - 1)(lambda op, step: step.become(old))

    def renames_attribute(self, *names: Key, old: str, new: str, at: int) -> None:
        """Likewise. With one name twice, it says that a discardable attribute became inherent."""
        self.upgrades(*names, to=at)(lambda op, step: step.rename_attribute(old, new))
        self.downgrades(*names, to=at - 1)(lambda op, step: step.rename_attribute(new, old))


class Step(Rewriter):
    """What an op is to become. It also builds ops of the other release, ahead of that op."""

    def __init__(self, op: Operation, context: Context, *, is_for_passes: bool = False) -> None:
        """For passes, hints are dropped where the release lacks them."""
        super().__init__(context)
        assert isinstance(op.kind, OpDefinition)
        self._op, self._old = op, op.kind
        self.source = op
        self._hints = {name for names in op.kind.hooks(_Hints) for name in names} if is_for_passes else set()
        self.is_for_passes = is_for_passes
        self.replacements: dict[Value, Value] = {}
        if op.block:
            self.move_before(op)
        self.name = op.name
        self.operands = {name: op.operand_group(name) for name in op.kind.operands.index}
        self.results = {name: op.result_group(name) for name in op.kind.results.index}
        self.attributes = {key: each for key, each in op.attributes.items() if key not in self._old.segment_attributes}
        """The op's own, which are still to be carried over. Pop one that is dealt with."""
        self.new_attributes: dict[str, Any] = {}
        """As the other release has them. Inherent ones may be plain values, as for `Builder.op`."""
        self._former_names: dict[str, str] = {}

    def become(self, name: str) -> None:
        self.name = name

    def rename_attribute(self, old: str, new: str) -> None:
        if old in self.attributes:
            self.attributes[new] = self.attributes.pop(old)
            self._former_names[new] = old

    def lacks(self, what: str) -> Refusal:
        return lacks(self.context, what)

    def _carried(self, instance: _Instance) -> _Instance:
        return carried(instance, self.context, is_for_passes=self.is_for_passes)

    def _substitute(self, old: Value, new: Value) -> None:
        self.replacements[old] = new
        super()._substitute(old, new)

    def take(self, hook: Hook[Answer] | None = None) -> bool:
        """Whether the op is still there. After a `Refusal`, nothing has changed."""
        op = self._op
        try:
            for answer in op.kind.hooks(hook or (_Upgrade if self.context.number > op.kind.release else _Downgrade)):
                if (values := answer(op, self)) is not None:
                    self.replace(op, values)
                    return False
            self._carry()
        except (Refusal, Unknowable) as refusal:
            for made in reversed(self.made):
                made.erase()
            raise refusal if isinstance(refusal, Refusal) else Refusal(f"'{op.name}' is not valid") from None
        return True

    def leave_project(self) -> None:
        """Makes an op of a project's own definition the upstream op whose parts it has, unless it uses others too."""
        if not meets_upstreams_rules(self._op):
            raise Refusal(f"the project's '{self.name}' allows what upstream's does not")
        self._carry()

    def _carry(self) -> None:
        op = self._op
        if (new := self.context.definition(self.name)) is None:
            raise self.lacks(f"'{self.name}'")
        operands = self._arranged(self.operands, new, new.operands, "operand")
        results = self._arranged(self.results, new, new.results, "result")
        attributes = self._all_attributes(new)
        for name, groups in ((OPERAND_SEGMENTS, operands), (RESULT_SEGMENTS, results)):
            if name in new.segment_attributes:
                attributes[name] = ir.i32_array(map(len, groups))
        arguments = [each for region in op.regions for block in region.blocks for each in block.arguments]
        defined = [each for group in results for each in group]
        types = {each: self._carried(each.type) for each in (*defined, *arguments)}
        for value, type in types.items():
            value.type = type
        op.kind, op.attributes = new, attributes
        op.set_operands([each for group in operands for each in group])
        op.set_results(defined)

    def _arranged(
        self, named: Mapping[str, Sequence[Value]], new: OpDefinition, groups: Groups, what: str
    ) -> list[Sequence[Value]]:
        for name, values in named.items():
            if values and name not in groups.index:
                raise self.lacks(f"{what} '{name}' on '{self.name}'")
        for name, arity in groups.all:
            values = named.get(name, ())
            if (arity == "one" and len(values) != 1) or (arity == "optional" and len(values) > 1):
                raise self._needs(f"one {what} '{name}'")
            for value in values:
                if not new.constraints[name].allows(self._carried(value.type)):
                    raise self.lacks(f"'{self.name}' whose {what} '{name}' is {value.type!r}")
        return [named.get(name, ()) for name in groups.index]

    def _needs(self, what: str) -> Refusal:
        return Refusal(f"'{self.name}' needs {what} in MLIR {name_of(self.context.number)}")

    def _all_attributes(self, new: OpDefinition) -> dict[str, Attribute]:
        old = self._old
        found: dict[str, Any] = dict.fromkeys(_size_attributes(new) - old.inherent, ())
        for name, value in self.attributes.items():
            former = self._former_names.get(name, name)
            if name in self.new_attributes or name in _size_attributes(old) - new.inherent:
                continue
            if name in self._hints and (name in new.inherent) != (former in old.inherent):
                if value is not old.implied.get(name):
                    found[DROPPED_HINTS] = ir.StringAttr(str(self._op.attributes))
            elif name in (*new.inherent, *self._former_names, *_OF_ANY_SYMBOL) or former not in old.inherent:
                found[name] = self._attribute(former, name, value, new)
            elif value is not old.implied.get(name):
                raise self.lacks(f"'{name}' on '{self.name}'")
        for name in old.implied.keys() & new.inherent - self._op.attributes.keys() - self.new_attributes.keys():
            if (default := self._attribute(name, name, old.implied[name], new)) is not new.implied.get(name):
                found[name] = default
        try:
            attributes = new.attributes_from(found | self.new_attributes)
        except ValueError:
            raise self.lacks(f"'{self.name}' with such attributes") from None
        for name in new.required_attributes:
            if name not in attributes:
                raise self._needs(f"the attribute '{name}'")
        for complaint in new.attribute_complaints(attributes):
            raise Refusal(f"in MLIR {name_of(new.release)}, '{self.name}' op {complaint}")
        return attributes

    def _attribute(self, former: str, name: str, value: Attribute, new: OpDefinition) -> Attribute:
        old = self._old
        is_known = former in old.inherent or name in self._former_names or name in _OF_ANY_SYMBOL
        if name in new.inherent and not is_known:
            raise Refusal(f"'{name}' would get a meaning on '{self.name}' in MLIR {name_of(new.release)}")
        if (
            name in new.inherent
            and former in old.inherent
            and old.constraints[former].enum
            and new.constraints[name].enum
        ):
            keyword = old.enum_case(former, value)
            try:
                return new.constraints[name].attribute_from(keyword or ())
            except ValueError:
                raise self.lacks(f"'{keyword}' on '{self.name}'") from None
        return self._carried(value)


def _size_attributes(kind: OpDefinition) -> set[str]:
    """Those that divide its nested groups of operands."""
    return {slot["segments"] for slot in kind.facts.get("operands", ()) if "segments" in slot}
