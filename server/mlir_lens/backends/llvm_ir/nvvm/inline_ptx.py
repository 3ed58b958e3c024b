"""The ops that LLVM has no intrinsic for. Each becomes inline PTX."""

import re
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.nvvm.templates import part
from mlir_lens.backends.llvm_ir.spelling import Inexpressible, commas, string
from mlir_lens.backends.llvm_ir.writer import Writer, exports
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation, Type, Value

_REGISTERS: dict[Type, str] = {ir.I1: "b", ir.F32: "f", ir.F64: "d"}
_REGISTERS_BY_WIDTH = {16: "h", 32: "r", 64: "l", 128: "q"}


def _register(type: Type) -> str:
    """The letter of its constraint."""
    if types.is_pointer(type):
        return "r" if types.address_space(type) == Space.SHARED else "l"
    element, count = ir.element_of(type), type.element_count if isinstance(type, ir.VectorType) else 1
    width = count * element.width if isinstance(element, ir.IntegerType | ir.FloatType) else 0
    if letter := _REGISTERS.get(type) or _REGISTERS_BY_WIDTH.get(width):
        return letter
    raise Inexpressible(f"PTX has no register for {type!r}")


def _constraint(value: Value) -> str:
    op = value.defining_op
    is_immediate = op and op.name == "llvm.mlir.constant" and isinstance(value.type, ir.IntegerType)
    return "n" if is_immediate and value.type is not ir.I1 else _register(value.type)


def _assembly(code: str, constraints: Sequence[str], operands: Sequence[str]) -> str:
    return f"asm sideeffect {string(code)}, {string(','.join(constraints))}({commas(operands)})"


def write_ptx(op: Operation, w: Writer, code: str) -> None:
    """For an op without results. `{x}` in the code is the registers of the operand group `x`."""
    numbers = iter(range(len(op.operands)))
    registers = {name: commas(f"${next(numbers)}" for _ in op.operand_group(name)) for name in op.kind.operands.index}
    guard = f"@{registers['predicate']} " if registers.get("predicate") else ""
    w.finish(
        "call void", _assembly(guard + code.format_map(registers), list(map(_constraint, op.operands)), w.operands())
    )


def shared_suffix(op: Operation) -> str:
    return ".shared" if space_of(op, "addr") == Space.SHARED else ""


@exports("nvvm.barrier.arrive")
def arrival(op: Operation, w: Writer) -> None:
    write_ptx(op, w, f"bar.arrive {'{barrierId}' if op.operand_group('barrierId') else 0}, {{numberOfThreads}};")


@exports("nvvm.mbarrier.try_wait.parity")
def wait_for_phase(op: Operation, w: Writer) -> None:
    attempt = f"mbarrier.try_wait.parity{shared_suffix(op)}.b64 done, [{{addr}}], {{phase}}, {{ticks}};"
    write_ptx(op, w, "\n\t".join(["{{", ".reg .pred done;", "again:", attempt, "@!done bra.uni again;", "}}"]))


@exports("nvvm.inline_ptx")
def written_ptx(op: Operation, w: Writer) -> None:
    """Its code says `$0`, or `{$rw0}`, `{$w0}` and `{$r0}` for what it changes, gives and reads."""
    if op.operand_group("readWriteArgs") or len(op.results) > 1:
        raise Inexpressible("only `llvm.inline_asm` can have several results, or change its operands")
    first = {"w": 0, "r": len(op.results)}
    code = re.sub(r"\{\$([wr])([0-9]+)\}", lambda found: f"${first[found[1]] + int(found[2])}", op.string("ptxCode"))
    if op.operand_group("predicate"):
        code = f"@${len(op.results) + len(op.operands) - 1} {code}"
    constraints = [*(f"={_register(type)}" for type in op.result_types), *map(_constraint, op.operands)]
    w.finish("call", w.result_type, _assembly(re.sub(r"%(?=[0-9])", "$", code), constraints, w.operands()))


@exports("nvvm.wgmma.mma_async")
def warpgroup_product(op: Operation, w: Writer) -> None:
    members, whole = types.members_of(op.result.type), w.operand(op.operand("inouts"))
    accumulators = [w.step(w.type(type), f"extractvalue {whole}, {at}") for at, type in enumerate(members)]
    count, element = len(members), part(op, "typeA")
    modifiers = []
    if part(op, "typeD") != "s32":
        modifiers += ["-1" if part(op, scale) == "neg" else "1" for scale in ("scaleA", "scaleB")]
    if element in ("f16", "bf16"):  # only these can be transposed
        modifiers += [str(int(part(op, "layoutA") == "col")), str(int(part(op, "layoutB") == "row"))]
    suffixes = [part(op, name) for name in ("shape", "typeD", "typeA", "typeB", "satfinite")]
    name = ".".join(filter(None, ["wgmma.mma_async.sync.aligned", *suffixes, "and.popc" if element == "b1" else ""]))
    operands = [f"{{{commas(f'${at}' for at in range(count))}}}", f"${2 * count}", f"${2 * count + 1}", "p", *modifiers]
    adds = int(part(op, "scaleD") == "one")
    code = f"{{\n\t.reg .pred p;\n\tsetp.ne.b32 p, {adds}, 0;\n\t{name} {commas(operands)};\n\t}}"
    constraints = [*(f"={_register(type)}" for type in members), *map(str, range(count)), "l", "l"]
    descriptors = w.operands("descriptorA", "descriptorB")
    w.finish("call", w.result_type, _assembly(code, constraints, [*accumulators, *descriptors]))
