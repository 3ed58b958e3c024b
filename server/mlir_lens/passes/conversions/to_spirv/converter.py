"""Makes the spirv ops that many patterns need, and refuses those that the target lacks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import TargetEnvAttr
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.conversions.to_spirv.types import SpirvTypes, TypeOptions
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import made_by, number_attribute, numbers_of, width_of
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.passes.transforms.spirv_requirements import Provisions, op_requirements
from mlir_lens.syntax.context import Context

_SIGN_EXTENDING = ("arith.constant", "arith.extsi", "memref.load")

Number = int | Value
"""An index that may be known before the program runs."""


class View(NamedTuple):
    """Where a memref's elements are. A size, stride or offset is None where nothing tells it."""

    pointer: Value
    sizes: Sequence[Number | None]
    strides: Sequence[Number | None]
    offset: Number | None


class SpirvConverter(Converter):
    dialect = "spirv"

    def __init__(
        self, context: Context, target: TargetEnvAttr, options: TypeOptions, policy: Policy = AS_UPSTREAM
    ) -> None:
        self.target = target
        self.types = SpirvTypes(Provisions(target.triple), options)
        super().__init__(context, policy, self.types.convert)
        self.has_declared_target = True
        """False where the target is only our assumption."""
        self.heeds_target = True
        """Whether an op that the target lacks is refused."""
        self.lowers_everything = False
        """Whole functions are lowered, so a value's users will follow it. Only ops of unknown dialects may remain."""
        self.all_made: list[Operation] = []
        """The spirv ops, with those that were taken back."""
        self.views: dict[Value, View] = {}
        """Of the memrefs whose types do not tell everything."""

    def insert(self, op: Operation) -> Operation:
        """Refuses an op that the target does not have."""
        super().insert(op)
        if op.kind.dialect != "spirv":
            return op
        self.all_made.append(op)
        if self.heeds_target and not op.regions and (unmet := self.types.provided.first_unmet(op_requirements(op))):
            raise Refusal(f"{op.name} needs {unmet}, which the target environment does not have")
        return op

    def allows(self, capability: str) -> bool:
        return capability in self.types.provided.capabilities

    @property
    def ordering_all_memory(self) -> str:
        """Memory semantics order only the storage classes that they name. A Vulkan buffer is `UniformMemory`."""
        return f"AcquireRelease|WorkgroupMemory|{'CrossWorkgroup' if self.types.is_kernel else 'Uniform'}Memory"

    def extended(self, shader_name: str | None, kernel_name: str | None) -> str:
        """An op of the target's extended instruction set, given its names in GLSL's and OpenCL's."""
        if shader_name and (self.allows("Shader") or not self.allows("Kernel") or not kernel_name):
            return f"spirv.GL.{shader_name}"
        return f"spirv.CL.{kernel_name}"

    # Constants

    def constant(self, type: Type, number: float, hint: str = "") -> Value:
        """A scalar, or a vector with that number throughout."""
        return self.value("spirv.Constant", type, hint=hint, value=number_attribute(type, number))

    def index(self, number: Number) -> Value:
        return number if isinstance(number, Value) else self.constant(self.types.index, number)

    def number(self, value: Value) -> Number:
        """An integer of the program, converted unless it is a constant."""
        is_final = (
            self.lowers_everything or self.policy.lowers_single_ops or made_by(self.latest(value), "spirv.Constant")
        )
        known = self.known_integer(value) if is_final else None
        return self.converted(value) if known is None else known

    def known_integer(self, value: Value) -> int | None:
        value = self.latest(value)
        while (cast := made_by(value, "builtin.unrealized_conversion_cast")) and len(cast.operands) == 1:
            value = cast.operands[0]
        return constant_integer(value)

    # Arithmetic

    def folded(self, name: str, *operands: Value, hint: str = "", type: Type | None = None) -> Value:
        """A new op with the type of the last operand, or what that folds to."""
        op = self.op(name, operands, [type or operands[-1].type])
        known: Folded = Kept.CHANGED
        while isinstance(known, Kept):
            known = next((found for attempt in op.kind.hooks(Fold) if (found := attempt(op)) is not None), None)
        if not isinstance(known, Value | ir.Attribute):
            op.result.name = hint and HINT + hint
            return op.result
        self.made.pop().erase()
        return known if isinstance(known, Value) else self.value("spirv.Constant", op.result.type, value=known)

    def plus(self, left: Number, right: Number, hint: str = "") -> Number:
        if isinstance(left, int) and isinstance(right, int):
            return left + right
        if 0 in (left, right):
            return left or right
        return self.like("spirv.IAdd", self.index(left), self.index(right), hint=hint)

    def times(self, left: Number, right: Number, hint: str = "") -> Number:
        if isinstance(left, int) and isinstance(right, int):
            return left * right
        if 0 in (left, right):
            return 0
        if 1 in (left, right):
            return right if left == 1 else left
        return self.like("spirv.IMul", self.index(left), self.index(right), hint=hint)

    def with_constant(self, name: str, value: Value, number: float, hint: str = "") -> Value:
        return self.like(name, value, self.constant(value.type, number), hint=hint)

    def test(self, name: str, *operands: Value, hint: str = "") -> Value:
        """An op that gives a boolean for each element."""
        return self.value(name, ir.same_shape_as(operands[0].type, ir.I1), *operands, hint=hint)

    def select(self, condition: Value, if_true: Value, if_false: Value, hint: str = "") -> Value:
        return self.like("spirv.Select", condition, if_true, if_false, hint=hint)

    def compare(self, relation: str, value: Value, number: float, hint: str = "") -> Value:
        return self.test(f"spirv.{relation}", value, self.constant(value.type, number), hint=hint)

    def unless(self, condition: Value, number: float, value: Value) -> Value:
        """The value, or the number where the condition holds."""
        return self.select(condition, self.constant(value.type, number), value, hint="checked")

    def both(self, left: Value, right: Value, hint: str = "") -> Value:
        return self.like("spirv.LogicalAnd", left, right, hint=hint)

    def from_boolean(self, condition: Value, type: Type, if_true: int = 1) -> Value:
        numbers = {number: self.constant(type, number) for number in sorted((0, if_true))}
        return self.select(condition, numbers[if_true], numbers[0])

    def resize(self, value: Value, type: Type, *, is_signed: bool = False, hint: str = "") -> Value:
        if value.type is type:
            return value
        if width_of(value.type) == width_of(type):
            return self.value("spirv.Bitcast", type, value, hint=hint)
        return self.value("spirv.SConvert" if is_signed else "spirv.UConvert", type, value, hint=hint)

    def low_bits(self, value: Value, width: int) -> Value:
        if width >= width_of(value.type):
            return value
        return self.with_constant("spirv.BitwiseAnd", value, (1 << width) - 1, hint="bits")

    def sign_extended(self, value: Value, width: int) -> Value:
        """From its low bits."""
        if (spare := width_of(value.type) - width) <= 0:
            return value
        shift = self.constant(value.type, spare)
        raised = self.like("spirv.ShiftLeftLogical", value, shift, hint="raised")
        return self.like("spirv.ShiftRightArithmetic", raised, shift, hint="signed")

    def exact(self, value: Value, *, is_signed: bool) -> Value:
        """An integer of the program, converted. One that is held in a wider type gets the right upper bits."""
        converted, element = self.converted(value), ir.element_of(value.type)
        if not isinstance(element, ir.IntegerType) or element is ir.I1:
            return converted
        return self.sign_extended(converted, element.width) if is_signed else self.low_bits(converted, element.width)

    def signed(self, value: Value) -> Value:
        """The same for an op that reads the sign. Constants, loads and parameters have the right bits already."""
        if self.policy.mends_upstream and ir.element_of(value.type) is ir.INDEX:
            self._require_signed_index(numbers_of(value) or ())
        owner = value.owner
        source = owner if isinstance(owner, Operation) else owner.parent
        is_parameter = isinstance(owner, Block) and owner.region and owner in owner.region.blocks[:1]
        if made_by(value, *_SIGN_EXTENDING) or (is_parameter and source and source.has_trait("FunctionOpInterface")):
            return self.converted(value)
        return self.exact(value, is_signed=True)

    def read_as(self, value: Value, *, is_signed: bool) -> Value:
        return self.signed(value) if is_signed else self.exact(value, is_signed=False)

    def _require_signed_index(self, numbers: Sequence[int]) -> None:
        index = self.types.index
        if large := next((number for number in numbers if index.wrap(number) != number), None):
            raise Refusal(f"{large} does not fit in {index!r}, which stands for 'index' on this target")

    def passed(self, value: Value) -> Value:
        """The same for an argument of a call, since `signed` trusts a parameter's bits."""
        return self.signed(value) if self.is_emulated(value.type) else self.converted(value)

    def is_emulated(self, type: Type) -> bool:
        """Whether its numbers are held in a wider type."""
        element = ir.element_of(type)
        is_number = isinstance(element, ir.IntegerType | ir.FloatType) and not isinstance(type, ir.MemRefType)
        return is_number and width_of(self.convert_type(element)) != width_of(element)

    # Composites

    def extract(self, composite: Value, at: int, hint: str = "") -> Value:
        """A scalar stands for a vector of one element."""
        if not types.is_composite(composite.type):
            return composite
        type = types.part_type(composite.type, at)
        return self.value("spirv.CompositeExtract", type, composite, hint=hint, indices=literals(at))

    def construct(self, type: Type, parts: Sequence[Value]) -> Value:
        return self.value("spirv.CompositeConstruct", type, *parts) if types.is_composite(type) else parts[0]

    # Variables

    def load(self, pointer: Value, hint: str = "", **access: Any) -> Value:
        return self.value("spirv.Load", pointer.typed(types.PointerType).pointee, pointer, hint=hint, **access)

    def variable(self, type: Type, hint: str = "var") -> Value:
        return self.value("spirv.Variable", types.pointer(type, "Function"), hint=hint, storage_class="Function")

    def declare(self, name: str, **inherent: Any) -> Operation:
        """A symbol, at the start of the module."""
        table = self.symbol_table()
        with self.excursion():
            self.move_to_start(table.regions[0].entry)
            return self.op(name, **inherent)

    def address_of(self, variable: Operation, hint: str = "ptr") -> Value:
        type = variable.type_attr("type", Type)
        return self.value("spirv.mlir.addressof", type, hint=hint, variable=variable.symbol_name)


def is_foreign(op: Operation, context: Context) -> bool:
    return not context.has_dialect(op.kind.dialect)


def is_boolean(type: Type) -> bool:
    return ir.element_of(type) is ir.I1


def literals(*numbers: int) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(ir.IntegerAttr(number, ir.I32) for number in numbers))
