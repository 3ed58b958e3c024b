"""The ops of the llvm dialect that are instructions."""

import re
from collections.abc import Iterator, Sequence

from mlir_lens import ir
from mlir_lens.backends.llvm_ir import attributes, constants
from mlir_lens.backends.llvm_ir.spelling import (
    Inexpressible,
    address_space,
    alignment,
    commas,
    flag,
    keywords,
    referenced,
    words,
)
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.llvm.memory import indices_of
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.ir.attributes import quote

dialect = Dialect("llvm")
_STACK_SPACE = 5
_FLAGS = {
    "isExact": "exact",
    "isDisjoint": "disjoint",
    "nonNeg": "nneg",
    "inalloca": "inalloca",
    "weak": "weak",
    "volatile_": "volatile",
}


def _opcode(op: Operation, w: Writer) -> str:
    """With its flags."""
    name = op.name.removeprefix("llvm.")
    flags = [flag(op, attribute, keyword) for attribute, keyword in _FLAGS.items() if attribute in op.kind.inherent]
    wraps = keywords(op, "overflowFlags") if "overflowFlags" in op.kind.inherent else ()
    is_atomic = name in ("load", "store") and _orderings(op, "ordering")
    return words(name, is_atomic and "atomic", *flags, *wraps, w.fast_math)


@dialect.implements(Export, *constants.LEAVES)
def constant(op: Operation, w: Writer) -> None:
    w.name(op.result)  # so that a value that cannot be spelled is reported here, not where it is used


@dialect.implements(
    Export, *under("llvm", "add sub mul sdiv udiv srem urem and or xor shl lshr ashr fadd fsub fmul fdiv frem")
)
def binary(op: Operation, w: Writer) -> None:
    w.finish(_opcode(op, w), f"{w.operand(op.operands[0])},", w.name(op.operands[1]))


@dialect.implements(Export, "llvm.icmp", "llvm.fcmp")
def comparison(op: Operation, w: Writer) -> None:
    predicate = (op.enum("predicate") or "").lstrip("_")
    w.finish(_opcode(op, w), predicate, f"{w.operand(op.operands[0])},", w.name(op.operands[1]))


@dialect.implements(
    Export, *under("llvm", "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast")
)
@dialect.implements(Export, "llvm.addrspacecast")
def cast(op: Operation, w: Writer) -> None:
    """MLIR lets any cast keep the type, and LLVM only a bitcast."""
    source = op.operands[0]
    if source in w.wide_forms and op.name in ("llvm.sext", "llvm.zext") and op.result.type is ir.I64:
        w.finish("bitcast", w.wide_forms[source], "to i64")
    else:
        w.finish("bitcast" if source.type is op.result.type else _opcode(op, w), w.operand(source), "to", w.result_type)


@dialect.implements(Export, *under("llvm", "fneg freeze select extractelement insertelement unreachable"))
def plain(op: Operation, w: Writer) -> None:
    w.finish(_opcode(op, w), commas(w.operands()))


@dialect.implements(Export, "llvm.extractvalue", "llvm.insertvalue")
def member(op: Operation, w: Writer) -> None:
    if position := op.integers("position"):
        w.finish(_opcode(op, w), commas([*w.operands(), *map(str, position)]))
    else:
        whole = w.operand(op.operands[-1])
        w.finish("select", commas(["i1 true", whole, whole]))


@dialect.implements(Export, "llvm.shufflevector")
def shuffle(op: Operation, w: Writer) -> None:
    result = op.result.typed(ir.VectorType)
    lanes = commas(f"i32 {'poison' if lane < 0 else lane}" for lane in op.integers("mask"))
    mask = words(w.type(result.with_element(ir.I32)), "zeroinitializer" if result.scalable else f"<{lanes}>")
    w.finish("shufflevector", commas([*w.operands(), mask]))


@dialect.implements(Export, "llvm.va_arg")
def variadic_argument(op: Operation, w: Writer) -> None:
    w.finish("va_arg", commas([*w.operands(), w.result_type]))


# Memory


def _orderings(op: Operation, *names: str) -> str:
    """With the scope before them. Empty for an access that is not atomic."""
    orderings = [ordering for name in names if (ordering := op.enum(name)) not in (None, "not_atomic")]
    scope = op.optional_attr("syncscope", ir.StringAttr)
    return words(orderings and scope and scope.value and f"syncscope({quote(scope.value)})", *orderings)


def _access(op: Operation, w: Writer, operands: Sequence[str], *orderings: str) -> None:
    w.finish(commas([words(_opcode(op, w), commas(operands), _orderings(op, *orderings)), alignment(op)]))


@dialect.implements(Export, "llvm.load", "llvm.fence")
def load_or_fence(op: Operation, w: Writer) -> None:
    _access(op, w, [*map(w.type, op.result_types), *w.operands()], "ordering")


def _holds_short_masks(type: Type) -> bool:
    if types.is_array(type):
        return _holds_short_masks(types.element_of(type))
    return isinstance(type, ir.VectorType) and type.element is ir.I1 and type.shape in ((2,), (4,))


def _as_bytes(operand: str, type: Type, w: Writer) -> str:
    """A short mask, or an array of them, with the same bits in memory."""
    if isinstance(type, ir.VectorType):
        bits = f"i{type.element_count}"
        return w.step("i8", f"zext {w.step(bits, f'bitcast {operand} to {bits}')} to i8")
    row = types.element_of(type)
    rows = [
        _as_bytes(w.step(w.type(row), f"extractvalue {operand}, {at}"), row, w) for at in range(types.length_of(type))
    ]
    array = re.sub("<. x i1>", "i8", w.type(type))
    whole = f"{array} poison"
    for at, each in enumerate(rows):
        whole = w.step(array, f"insertvalue {whole}, {each}, {at}")
    return whole


@dialect.implements(Export, "llvm.store")
def store(op: Operation, w: Writer) -> None:
    """NVIDIA's backend aborts where it stores a mask that was cut from one packed register."""
    (value, pointer), type = w.operands(), op.operands[0].type
    if w.shared.triple.startswith("nvptx") and _holds_short_masks(type):
        value = _as_bytes(value, type, w)
    _access(op, w, [value, pointer], "ordering")


@dialect.implements(Export, "llvm.atomicrmw")
def update(op: Operation, w: Writer) -> None:
    pointer, value = w.operands()
    _access(op, w, [words((op.enum("bin_op") or "").lstrip("_"), pointer), value], "ordering")


@dialect.implements(Export, "llvm.cmpxchg")
def exchange(op: Operation, w: Writer) -> None:
    _access(op, w, w.operands(), "success_ordering", "failure_ordering")


@dialect.implements(Export, "llvm.alloca")
def allocation(op: Operation, w: Writer) -> None:
    space, triple = types.address_space(op.result.type), w.shared.triple
    if triple.startswith(("nvptx", "amdgcn")) and space not in (0, _STACK_SPACE):
        raise Inexpressible(f"a GPU's stack is not in address space {space}; use a global or a workgroup attribution")
    instruction = words(_opcode(op, w), commas([w.type(op.type_attr("elem_type", Type)), *w.operands(), alignment(op)]))
    if space or not triple.startswith("amdgcn"):
        w.finish(commas([instruction, address_space(space)]))
    else:  # AMD's backend takes no generic pointer here
        stack = address_space(_STACK_SPACE)
        w.finish("addrspacecast", w.step(f"ptr {stack}", f"{instruction}, {stack}"), "to ptr")


@dialect.implements(Export, "llvm.getelementptr")
def element_pointer(op: Operation, w: Writer) -> None:
    indices = [w.operand(index) if isinstance(index, Value) else f"i32 {index}" for index in indices_of(op)]
    element = w.type(op.type_attr("elem_type", Type))
    w.finish("getelementptr", constants.gep_flags(op), commas([element, *w.operands("base"), *indices]))


# Control flow


@dialect.implements(Export, "llvm.return")
def return_(op: Operation, w: Writer) -> None:
    w.finish("ret", commas(w.operands()) or "void")


@dialect.implements(Export, "llvm.br", "llvm.cond_br")
def branch(op: Operation, w: Writer) -> None:
    condition = w.operands("condition") if op.name == "llvm.cond_br" else ()
    w.finish("br", commas([*condition, *map(w.label, range(len(op.successors)))]))


@dialect.implements(Export, "llvm.switch")
def switch(op: Operation, w: Writer) -> None:
    listed, type = op.optional_attr("case_values", ir.DenseElementsAttr), w.type(op.operand("value").type)
    cases = (f"{type} {value}, {w.label(at)}" for at, value in enumerate(listed.values if listed else (), 1))
    w.finish("switch", commas([*w.operands("value"), w.label(0)]), "[", *cases, "]")


# Calls


def arguments(op: Operation, w: Writer, values: Sequence[Value]) -> Iterator[str]:
    """With the attributes that the op gives them."""
    for at, value in enumerate(values):
        yield words(w.type(value.type), attributes.of_parameter(op, "arg_attrs", at, w.shared.type), w.name(value))


def returned(op: Operation, w: Writer) -> str:
    return words(attributes.of_parameter(op, "res_attrs", 0, w.shared.type), w.result_type)


def bundles(op: Operation, w: Writer) -> str:
    if not (tags := op.optional_attr("op_bundle_tags", ir.ArrayAttr)) or not tags.items:
        return ""
    groups = zip(tags, op.nested_operands("op_bundle_operands", "op_bundle_sizes"), strict=True)
    return f"[ {commas(f'{tag}({commas(map(w.operand, values))})' for tag, values in groups)} ]"


def _call_keyword(op: Operation, attribute: str) -> str:
    kind = op.enum(attribute)
    return words(kind != "none" and kind, "call")


@dialect.implements(Export, "llvm.call")
def call(op: Operation, w: Writer) -> None:
    values = op.operand_group("callee_operands")
    callee, values = (
        (referenced(op, "callee"), values) if "callee" in op.attributes else (w.name(values[0]), values[1:])
    )
    type = returned(op, w)
    if variadic := op.optional_attr("var_callee_type", ir.TypeAttr):
        type = type.removesuffix(w.result_type) + w.type(variadic.value)
    head = words(_call_keyword(op, "TailCallKind"), w.fast_math, attributes.convention(op), type)
    w.finish(head, f"{callee}({commas(arguments(op, w, values))})", attributes.of_function(op), bundles(op, w))


@dialect.implements(Export, "llvm.inline_asm")
def inline_assembly(op: Operation, w: Writer) -> None:
    values = [
        words(w.type(value.type), _element_type(op, w, at), w.name(value)) for at, value in enumerate(op.operands)
    ]
    w.finish(
        _call_keyword(op, "tail_call_kind"),
        w.result_type,
        "asm",
        flag(op, "has_side_effects", "sideeffect"),
        flag(op, "is_align_stack", "alignstack"),
        op.enum("asm_dialect") == "intel" and "inteldialect",
        f"{quote(op.string('asm_string'))}, {quote(op.string('constraints'))}({commas(values)})",
    )


def _element_type(op: Operation, w: Writer, index: int) -> str:
    found = attributes_at(op, "operand_attrs", index).get("elementtype")
    return f"elementtype({w.type(found.value)})" if isinstance(found, ir.TypeAttr) else ""
