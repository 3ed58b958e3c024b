"""Operands that became attributes, and numbers that became enums."""

import re

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Key
from mlir_lens.ir.kinds import OpKind
from mlir_lens.passes.migrations.immediates import (
    as_number,
    call_intrinsic,
    constant,
    number_of,
    set_number,
    widen_size,
)
from mlir_lens.passes.migrations.steps import Migrations, Portable, Step

dialect = Migrations()
_PRODUCTS = re.compile(r"rocdl\.mfma\.(?!scale).*")
_SCALED_PRODUCTS = re.compile(r"rocdl\.mfma\.scale\..*")
_SPARSE_PRODUCTS = re.compile(r"rocdl\.smfmac\..*")
_BUFFER_ACCESSES = re.compile(r"rocdl\.raw\.(ptr\.)?buffer\..*")
_BUFFER_UPDATES = re.compile(r"rocdl\.raw\.(ptr\.)?buffer\.atomic\.(?!cmpswap).*")
_SCHEDULING = ("rocdl.sched.barrier", "rocdl.sched.group.barrier")


def _became_attributes(names: Key, at: int, order: str) -> None:
    """`order` has the older operands, with a `#` before each that became an attribute. `...` stands for the others."""

    def slots(newer: OpKind) -> list[str]:
        return order.replace("...", " ".join(newer.operands.index)).split()

    @dialect.upgrades(names, to=at)
    def to_attributes(op: Operation, step: Step) -> None:
        if len(wanted := slots(step.context.kind(op.name))) != len(op.operands):
            raise step.lacks(f"'{op.name}' with {len(op.operands)} operands")
        step.operands = {}
        for slot, value in zip(wanted, op.operands, strict=True):
            if slot[0] == "#":
                set_number(step, slot[1:], number_of(value, slot[1:], step))
            else:
                step.operands[slot] = (value,)

    @dialect.downgrades(names, to=at - 1)
    def to_operands(op: Operation, step: Step) -> None:
        def operand(slot: str) -> Value:
            if slot[0] != "#":
                return op.operand(slot)
            name = slot[1:]
            number = step.attributes.pop(name) if name in step.attributes else op.kind.implied[name]
            return constant(step, as_number(number), name)

        if (older := step.context.definition(op.name)) is None:
            return
        values, groups = tuple(map(operand, slots(op.kind))), older.operands.index
        step.operands = {"args": values} if "args" in groups else {name: (values[at],) for name, at in groups.items()}


_became_attributes(_PRODUCTS, 23, "a b c #cbsz #abid #blgp")
_became_attributes(_SCALED_PRODUCTS, 23, "a b c #cbsz #blgp #opselA scaleA #opselB scaleB")
_became_attributes(_SPARSE_PRODUCTS, 23, "a b c index #cbsz #abid")
_became_attributes(_BUFFER_ACCESSES, 23, "... #aux")
_became_attributes(re.compile(r"rocdl\.wmma\.b?f16\.16x16x16\..*"), 22, "a b c #opsel")
_became_attributes(re.compile(r"rocdl\.wmma\.f32\.16x16x16\..*"), 22, "a b c")
_became_attributes(re.compile(r"rocdl\.wmma\.i32\..*"), 22, "#signA a #signB b c #clamp")
_became_attributes(re.compile(r"rocdl\.cvt\.(f32\.(bf|fp)8|sr\.(bf|fp)8\.f32)"), 21, "... #byteSel")
_became_attributes(re.compile(r"rocdl\.cvt\.pk\.(bf|fp)8\.f32"), 21, "... #wordSel")
_became_attributes("rocdl.global.load.lds", 21, "... #size #offset #aux")


@dialect.upgrades(_BUFFER_UPDATES, to=23)
def gives_the_old_value(op: Operation, step: Step) -> None:
    step.results = {"res": (Value(op.operands[0].type, "_old"),)}


@dialect.downgrades(_BUFFER_UPDATES, to=22)
def drops_the_old_value(op: Operation, step: Step) -> None:
    if op.result.is_used:
        raise step.lacks(f"result on '{op.name}'")
    step.results = {}


@dialect.upgrades(*_SCHEDULING, to=23)
def mask_is_an_enum(op: Operation, step: Step) -> None:
    set_number(step, "mask", op.integer("mask"))


@dialect.downgrades(*_SCHEDULING, to=22)
def mask_is_a_number(op: Operation, step: Step) -> None:
    step.new_attributes["mask"] = as_number(op.attributes["mask"])


@dialect.upgrades("rocdl.make.buffer.rsrc", to=22)
@dialect.downgrades("rocdl.make.buffer.rsrc", to=23)
def wide_size(op: Operation, step: Step) -> None:
    widen_size(step, "numRecords")


@dialect.downgrades("rocdl.make.buffer.rsrc", to=21)
def narrow_size(op: Operation, step: Step) -> None:
    """The chips that MLIR 21 knows have 32 bits for it."""
    step.operands["numRecords"] = (step.value("llvm.trunc", ir.I32, op.operand("numRecords"), hint="size"),)


@dialect.implements(Portable, _PRODUCTS, _SCALED_PRODUCTS, _SPARSE_PRODUCTS, _BUFFER_ACCESSES, *_SCHEDULING)
@dialect.downgrades("rocdl.readfirstlane", "rocdl.fmed3", re.compile(r"rocdl\.s\.wait\.(load|store|exp)cnt"), to=21)
@dialect.downgrades("rocdl.wavefrontsize", to=20)
@dialect.downgrades("rocdl.readlane", "rocdl.update.dpp", "rocdl.permlanex16", "rocdl.s.wait.dscnt", to=19)
@dialect.downgrades("rocdl.s.barrier.signal", "rocdl.s.barrier.wait", to=19)
def by_its_intrinsic(op: Operation, step: Step) -> None:
    """LLVM had these before the dialect did."""
    call_intrinsic(op, step, f"llvm.amdgcn.{op.name.removeprefix('rocdl.')}")
    if _BUFFER_UPDATES.fullmatch(op.name):
        step.results = {"results": (Value(op.operands[0].type, "_old"),)}


dialect.renames("rocdl.waitcnt", "rocdl.s.waitcnt", at=21)
dialect.renames_attribute("rocdl.s.wait.dscnt", old="id", new="count", at=22)
dialect.hints(re.compile(r"rocdl\..*"), attributes="range arg_attrs res_attrs alias_scopes noalias_scopes tbaa")
