"""The PTX of single instructions. Its spacing is mlir-opt's, which users' tests match."""

from itertools import count

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space, shape_of, space_of
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.nvvm_to_llvm.assembly import constraint_for, inline_ptx, placeholders, register_for
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_TENSOR_LOAD_EXTRAS = {
    "im2colOffsets": (".im2col", ",{{{im2colOffsets}}}"),
    "multicastMask": (".multicast::cluster", ", {multicastMask}"),
    "l2CacheHint": (".L2::cache_hint", ", {l2CacheHint}"),
}
"""By operand: what it adds to the instruction's name, and to its operands."""


def _instruction(op: Operation, build: LlvmConverter, code: str, separator: str = ", ") -> Operation:
    """For an op without results. `{x}` in the code is the registers of the operand group `x`."""
    numbers = count()
    registers = {
        name: separator.join(f"${next(numbers)}" for _ in op.operand_group(name)) for name in op.kind.operands.index
    }
    guard = f"@{registers['predicate']} " if registers.get("predicate") else ""
    operands = build.all_converted(op.operands)
    return inline_ptx(build, guard + code.format_map(registers), map(constraint_for, operands), operands)


def _require_predicate(op: Operation) -> None:
    """Without one there is an intrinsic."""
    if not op.operand_group("predicate"):
        raise Refusal


def _space(op: Operation) -> str:
    return ".shared" if space_of(op, "addr") == Space.SHARED else ""


@patterns.lowers("nvvm.barrier.arrive")
def arrival(op: Operation, build: LlvmConverter) -> Operation:
    barrier = "{barrierId}" if op.operand_group("barrierId") else "0"
    return _instruction(op, build, f"bar.arrive {barrier}, {{numberOfThreads}};")


@patterns.lowers("nvvm.mbarrier.init", "nvvm.mbarrier.arrive.expect_tx")
def set_count(op: Operation, build: LlvmConverter) -> Operation:
    _require_predicate(op)
    operands = "[{addr}], {count}" if op.name.endswith("init") else "_, [{addr}], {txcount}"
    return _instruction(op, build, f"{op.name.removeprefix('nvvm.')}{_space(op)}.b64 {operands};")


@patterns.lowers("nvvm.mbarrier.try_wait.parity")
def wait_for_phase(op: Operation, build: LlvmConverter) -> Operation:
    attempt = f"mbarrier.try_wait.parity{_space(op)}.b64 P1, [{{addr}}], {{phase}}, {{ticks}};"
    lines = (".reg .pred       P1;", "LAB_WAIT:", attempt, "@P1 bra.uni DONE;", "bra.uni     LAB_WAIT;", "DONE:")
    return _instruction(op, build, "{{\n\t" + "".join(f"{line} \n\t" for line in lines) + "}}")


@patterns.lowers("nvvm.prefetch")
def prefetch(op: Operation, build: LlvmConverter) -> Operation:
    _require_predicate(op)
    return _instruction(op, build, "prefetch.tensormap [{addr}];")


def _tensor_copy(op: Operation) -> str:
    _require_predicate(op)
    return f"cp.async.bulk.tensor.{len(op.operand_group('coordinates'))}d"


@patterns.lowers("nvvm.cp.async.bulk.tensor.shared.cluster.global")
def tensor_load(op: Operation, build: LlvmConverter) -> Operation:
    name = f"{_tensor_copy(op)}.shared::cluster.global.mbarrier::complete_tx::bytes"
    operands = "[{dstMem}], [{tmaDescriptor}, {{{coordinates}}} ], [{mbar}]"
    for group, (suffix, operand) in _TENSOR_LOAD_EXTRAS.items():
        if op.operand_group(group):
            name, operands = name + suffix, operands + operand
    return _instruction(op, build, f"{name} {operands};", separator=",")


@patterns.lowers("nvvm.cp.async.bulk.tensor.global.shared.cta")
def tensor_store(op: Operation, build: LlvmConverter) -> Operation:
    name = f"{_tensor_copy(op)}.global.shared::cta.bulk_group"
    return _instruction(op, build, name + " [{tmaDescriptor}, {{{coordinates}}} ], [{srcMem}];")


def _modifiers(op: Operation) -> list[tuple[int, int]]:
    """The signs of both factors, and whether each is transposed, where the types allow it."""
    pairs = []
    if op.enum("typeD") != "s32":
        pairs.append((-1 if op.enum("scaleA") == "neg" else 1, -1 if op.enum("scaleB") == "neg" else 1))
    if op.enum("typeA") in ("f16", "bf16"):
        pairs.append((int(op.enum("layoutA") == "col"), int(op.enum("layoutB") == "row")))
    return pairs


def _product_name(op: Operation) -> str:
    m, n, k = shape_of(op)
    types = ".".join(str(op.enum(name)) for name in ("typeD", "typeA", "typeB"))
    suffix = ".satfinite" if op.enum("satfinite") == "satfinite" else ".and.popc" if op.enum("typeA") == "b1" else ""
    return f"wgmma.mma_async.sync.aligned.m{m}n{n}k{k}.{types}{suffix}"


@patterns.lowers("nvvm.wgmma.mma_async")
def warpgroup_product(op: Operation, build: LlvmConverter) -> Operation:
    members, modifiers = llvm.members_of(op.result.type), _modifiers(op)
    size = len(members)
    numbers = [int(op.enum("scaleD") == "one"), *(number for pair in modifiers for number in pair)]
    whole, *descriptors = build.all_converted(op.operands)
    read = [*descriptors, *(build.constant(ir.I32, number) for number in numbers)]
    sums = [build.extract_value(whole, at) for at in range(size)]
    # The sums come twice: as results, and as the operands that are tied to those.
    operands = [f"{{{placeholders(0, size)}}}", placeholders(2 * size, 2), "p"]
    operands += [placeholders(2 * size + 3 + 2 * at, 2, ",  ") for at in range(len(modifiers))]
    lines = ("{", ".reg .pred p;", f"setp.ne.b32 p, ${2 * size + 2}, 0;", f"{_product_name(op)} {', '.join(operands)};")
    constraints = [*(f"={register_for(type)}" for type in members), *map(str, range(size)), *map(constraint_for, read)]
    return inline_ptx(build, "\n".join([*lines, "}\n"]), constraints, [*sums, *read], op.result_types)
