"""Makes the llvm ops that most lowerings need. Operands here are values that are converted already."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, Generic, TypeVar

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.folds.constants import number_attribute
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.syntax.context import Context, context_of

_Target = TypeVar("_Target", covariant=True)
_DYNAMIC_INDEX = -(2**31)
"""Marks the place of a value among the constant indices of `llvm.getelementptr`."""
_NO_WRAP_FLAGS = {"": 0, "inbounds": 3, "nuw": 4, "inbounds|nuw": 7}


def require_room_for_blocks(op: Operation) -> None:
    """For a lowering that has branches."""
    if (parent := op.parent) and (parent.has_trait("SingleBlock") or parent.is_opaque):
        raise Refusal(f"its lowering has branches, and the body of '{parent.name}' must stay one block")


class ToLlvm(Converter, Generic[_Target]):
    """`target` is what the patterns of one conversion need besides the types: chips, say, or options."""

    dialect = "llvm"

    def __init__(self, context: Context, types: LlvmTypes, target: _Target, policy: Policy = AS_UPSTREAM) -> None:
        super().__init__(context, policy, types.convert)
        self.types = types
        self.target: Final = target

    # Constants

    def constant(self, type: Type, value: float | Attribute, *, hint: str = "") -> Value:
        """A number is splat where `type` is a vector."""
        attribute = value if isinstance(value, Attribute) else number_attribute(type, value)
        if not hint and isinstance(value, int):
            hint = f"c{value}".replace("-", "m")
        return self.value("llvm.mlir.constant", type, hint=hint, value=attribute)

    def i32(self, value: int, *, hint: str = "") -> Value:
        return self.constant(ir.I32, value, hint=hint)

    def index_constant(self, value: int) -> Value:
        """`llvm.mlir.constant(4 : index) : i64`"""
        return self.constant(self.types.index, ir.IntegerAttr(value, ir.INDEX), hint=f"c{value}".replace("-", "m"))

    def poison(self, type: Type, *, hint: str = "") -> Value:
        return self.value("llvm.mlir.poison", type, hint=hint)

    def undef(self, type: Type) -> Value:
        return self.value("llvm.mlir.undef", type)

    def zero(self, type: Type, *, hint: str = "") -> Value:
        return self.value("llvm.mlir.zero", type, hint=hint)

    # Structs, arrays and vectors

    def extract_value(self, container: Value, *position: int, hint: str = "") -> Value:
        type = llvm.type_at(container.type, position)
        return self.value("llvm.extractvalue", type, container, hint=hint, position=position)

    def insert_value(self, container: Value, value: Value, *position: int, hint: str = "") -> Value:
        return self.value("llvm.insertvalue", container.type, container, value, hint=hint, position=position)

    def pack(self, type: Type, members: Iterable[Value]) -> Value:
        """A struct or array of these."""
        packed = self.poison(type)
        for at, member in enumerate(members):
            packed = self.insert_value(packed, member, at)
        return packed

    def extract_element(self, vector: Value, position: Value, *, hint: str = "") -> Value:
        return self.value("llvm.extractelement", ir.element_of(vector.type), vector, position, hint=hint)

    def insert_element(self, vector: Value, value: Value, position: Value, *, hint: str = "") -> Value:
        return self.value("llvm.insertelement", vector.type, vector, value, position, hint=hint)

    def vector_of(self, type: Type, elements: Iterable[Value], *, hint: str = "") -> Value:
        vector = self.poison(type, hint=hint)
        for at, element in enumerate(elements):
            vector = self.insert_element(vector, element, self.i32(at), hint=hint)
        return vector

    # Scalars, or vectors of them

    def resize(self, value: Value, type: Type, *, is_signed: bool = True, hint: str = "") -> Value:
        """The integer extended or truncated to `type`, or itself."""
        old, new = (ir.bit_width(ir.element_of(each)) for each in (value.type, type))
        if old == new:
            return value
        return self.value(
            "llvm.trunc" if new < old else "llvm.sext" if is_signed else "llvm.zext", type, value, hint=hint
        )

    def to_index(self, value: Value) -> Value:
        """What replaces an `index` result that has this signed integer value. Only a chosen op has users that stay."""
        if self.source not in (self.policy.chosen or ()):
            return self.resize(value, self.types.index)
        return self.make_legal(self.op("arith.index_cast", (value,), (ir.INDEX,))).result

    def bitcast(self, value: Value, type: Type, *, hint: str = "") -> Value:
        """The value itself, if it has that type."""
        return value if value.type is type else self.value("llvm.bitcast", type, value, hint=hint)

    def compare(self, predicate: str, left: Value, right: Value, *, hint: str = "", **inherent: Any) -> Value:
        """`llvm.fcmp` for floats, else `llvm.icmp`."""
        name = "llvm.fcmp" if llvm.is_float(ir.element_of(left.type)) else "llvm.icmp"
        return self.value(
            name, ir.same_shape_as(left.type, ir.I1), left, right, hint=hint, predicate=predicate, **inherent
        )

    def select(self, condition: Value, if_true: Value, if_false: Value, *, hint: str = "") -> Value:
        return self.like("llvm.select", condition, if_true, if_false, hint=hint)

    # Memory

    def gep(self, base: Value, element: Type, *indices: Value | int, no_wrap: str = "", hint: str = "ptr") -> Value:
        """`no_wrap` is as the op spells it: `inbounds|nuw`."""
        return self.value(
            "llvm.getelementptr",
            base.type,
            base,
            *(index for index in indices if isinstance(index, Value)),
            hint=hint,
            elem_type=element,
            rawConstantIndices=[_DYNAMIC_INDEX if isinstance(index, Value) else index for index in indices],
            noWrapFlags=ir.IntegerAttr(_NO_WRAP_FLAGS[no_wrap], ir.I32),
        )

    def load(self, type: Type, address: Value, *, hint: str = "", **inherent: Any) -> Value:
        return self.value("llvm.load", type, address, hint=hint, **inherent)

    def store(self, value: Value, address: Value, **inherent: Any) -> None:
        self.op("llvm.store", (value, address), **inherent)

    def alloca(self, element: Type, count: Value, *, space: int = 0, alignment: int | None = None) -> Value:
        return self.value(
            "llvm.alloca", llvm.pointer(space), count, hint="slot", elem_type=element, alignment=alignment
        )

    def spill(self, value: Value, count_type: Type | None = None) -> Value:
        """The address of a copy on the stack. The allocation's count is an index, unless `count_type` is given."""
        one = self.constant(count_type or self.types.index, ir.IntegerAttr(1, ir.INDEX), hint="c1")
        slot = self.alloca(value.type, one)
        self.store(value, slot)
        return slot

    def to_address_space(self, address: Value, type: Type) -> Value:
        """The pointer itself, if it has that type."""
        return address if address.type is type else self.value("llvm.addrspacecast", type, address, hint="cast")

    def to_generic(self, address: Value) -> Value:
        return self.to_address_space(address, llvm.pointer())

    def memcpy(self, target: Value, source: Value, byte_count: Value) -> None:
        self.op("llvm.intr.memcpy", (target, source, byte_count), isVolatile=ir.FALSE)

    def size_in_bytes(self, element: Type, count: Value | int = 1, *, space: int = 0) -> Value:
        """The address of the element after them, counted from null: the data layout need not be known."""
        end = self.gep(self.zero(llvm.pointer(space), hint="null"), element, count, hint="end")
        return self.value("llvm.ptrtoint", self.types.index, end, hint="bytes")

    # Symbols

    def declare_global(self, name: str, type: Type, **inherent: Any) -> Operation:
        return self.declare_symbol("llvm.mlir.global", name, global_type=type, **inherent)

    def declare_text(self, stem: str, text: str) -> Operation:
        """A new constant with its bytes and a closing zero."""
        data = tuple(map(ir.I8.wrap, text.encode("utf-8", "surrogateescape") + b"\0"))
        value, type = ir.DenseElementsAttr(ir.TensorType((len(data),), ir.I8), data), llvm.array(len(data), ir.I8)
        return self.declare_global(self.free_symbol(stem), type, linkage="private", constant=True, value=value)

    def address_of(self, variable: Operation, *, hint: str = "address") -> Value:
        """Of an `llvm.mlir.global`."""
        type = llvm.pointer(variable.integer("addr_space"))
        return self.value("llvm.mlir.addressof", type, hint=hint, global_name=variable.symbol_name)

    def call(
        self, function: Operation, arguments: Sequence[Value] = (), *, hint: str = "", **inherent: Any
    ) -> Operation:
        """Of an `llvm.func`."""
        type = function.type_attr("function_type", Type)
        variadic_type = type if llvm.is_variadic(type) else None
        call = self.raw_call(
            llvm.result_of(type), arguments, callee=function.symbol_name, var_callee_type=variadic_type, **inherent
        )
        for result in call.results:
            result.name = hint and HINT + hint
        return call

    def call_by_name(self, name: str, *arguments: Value, result: Type = llvm.VOID, hint: str = "") -> Operation:
        """Of a function that is declared with the types of these arguments, unless it is there."""
        function = self.declare_function(name, llvm.function(result, (argument.type for argument in arguments)))
        return self.call(function, arguments, hint=hint)

    def call_intrinsic(self, name: str, type: Type, *arguments: Value, hint: str) -> Value:
        result = self.op("llvm.call_intrinsic", {"args": arguments}, [type], intrin=name, op_bundle_sizes=()).result
        result.name = HINT + hint
        return result

    def raw_call(self, result: Type, operands: Sequence[Value], **inherent: Any) -> Operation:
        """`result` may be void. Without a `callee`, the first operand is the function's address."""
        results = () if result is llvm.VOID else (result,)
        return self.op("llvm.call", {"callee_operands": operands}, results, op_bundle_sizes=(), **inherent)


LlvmConverter = ToLlvm[object]
"""For the patterns that suit every target."""


def llvm_converter(root: Operation, types: LlvmTypes | None = None) -> LlvmConverter:
    return ToLlvm(context_of(root), types or LlvmTypes(), None)
