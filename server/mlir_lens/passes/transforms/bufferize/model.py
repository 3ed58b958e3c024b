"""What a dialect says about its ops on tensors, so that they can be bufferized.

`dialect.implements(Bufferizable, "toy.scale")(Scale())`, where `Scale` is a subclass of `Model`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.interfaces.loops import CountedLoop, Running, RunsRegions
from mlir_lens.ir import Block, MemRefType, Operation, Region, TensorType, Value
from mlir_lens.ir.hooks import Hook, in_package
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.sealing import guarded
from mlir_lens.passes.transforms.bufferize.options import Options

if TYPE_CHECKING:
    from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
    from mlir_lens.passes.transforms.bufferize.flow import Flow
    from mlir_lens.passes.transforms.bufferize.in_place import Decisions


class Use(NamedTuple):
    """One operand of one op."""

    op: Operation
    at: int

    @property
    def value(self) -> Value:
        return self.op.operands[self.at]

    def set(self, value: Value) -> None:
        self.op.set_operands([*self.op.operands[: self.at], value, *self.op.operands[self.at + 1 :]])


class Alias(NamedTuple):
    """A value that shares an operand's buffer, unless the operand is copied."""

    value: Value
    is_whole: bool = True
    """It is the same buffer, and not just some view of it."""
    is_certain: bool = True
    """False where it may also be another buffer, as a result of `scf.if` may."""


class Model:
    """As it stands, that of an op which reads its tensors, and whose results are new ones."""

    has_branches = False
    """Whether its regions may have several blocks."""
    holds_one_op = False
    """Copies for the op in its region must be made outside."""

    def reads(self, use: Use, flow: Flow) -> bool:
        return True

    def writes(self, use: Use, flow: Flow) -> bool:
        return False

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        return ()

    def has_contents(self, op: Operation) -> bool:
        """False where its result starts out undefined."""
        return True

    def is_writable(self, value: Value, flow: Flow) -> bool:
        """Of a result, or an argument of one of its blocks."""
        return isinstance(value.raw_owner, Operation)

    def must_be_in_place(self, use: Use) -> bool:
        return False

    def is_elementwise(self, read: Use, write: Use) -> bool:
        """Whether it reads each element of the one operand before it writes that of the other, and never after."""
        return False

    def insertion(self, op: Operation) -> tuple[Use, Use] | None:
        """The source and the destination, if all that it does is to put the one into a part of the other."""
        return None

    def is_inserted_part(self, op: Operation, value: Value) -> bool:
        """Whether the value is just that part of the destination which the insertion replaces."""
        return False

    def repeats(self, op: Operation) -> bool:
        """Whether its regions may run more than once."""
        return RunsRegions.of(op.kind) not in (Running.ONCE, Running.ONE_REGION) and not _is_isolated(op)

    def is_parallel(self, op: Operation) -> bool:
        return False

    def check(self, op: Operation, decisions: Decisions) -> None:
        """Raises `PassError` if it cannot be bufferized as decided."""

    def further_copies(self, op: Operation, decisions: Decisions) -> Iterable[Use]:
        """Operands of its terminators that need a buffer of their own."""
        return ()

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        """What `bufferize` will make of a result or an argument."""
        return build.unknown_type(value)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        """Every operand may be written in place by now. The ops in its regions have been rewritten."""
        build.keep_on_buffers(op, ())


class View(Model):
    """Its result is its first operand, seen in another way."""

    def reads(self, use: Use, flow: Flow) -> bool:
        return False

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        return [Alias(use.op.result)] if use.at == 0 else ()


class DestinationStyle(Model):
    """Each result is a new version of an operand. The same op works on memrefs, and has no results then."""

    def destinations(self, op: Operation) -> Sequence[int]:
        positions = Destinations.of(op.kind)
        return [at for at in positions(op) if is_tensor(op.operands[at])] if positions else ()

    def writes(self, use: Use, flow: Flow) -> bool:
        return use.at in self.destinations(use.op)

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        tied = zip(self.destinations(use.op), use.op.results, strict=False)
        return [Alias(result) for at, result in tied if at == use.at]

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        if value.raw_owner is not op:
            return build.unknown_type(value)
        return build.buffer_type(op.operands[self.destinations(op)[value.index]])

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.keep_on_buffers(op, self.destinations(op))


class _Unknown(Model):
    """The worst that an op may do. It stays on tensors."""

    has_branches = True

    def writes(self, use: Use, flow: Flow) -> bool:
        return True

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        arguments = (each for region in use.op.regions for block in region.blocks[:1] for each in block.arguments)
        return [Alias(each, False, False) for each in (*use.op.results, *arguments) if is_tensor(each)]

    def is_writable(self, value: Value, flow: Flow) -> bool:
        return False

    def is_parallel(self, op: Operation) -> bool:
        return self.repeats(op) and not (CountedLoop.of(op.kind) or RunsRegions.of(op.kind))


UNKNOWN_OP = _Unknown()

Bufferizable: Hook[Model] = Hook(in_package(f"{__package__}.ops"))


def model_of(op: Operation, options: Options) -> Model:
    if op.is_opaque or not options.allow(op.kind.dialect):
        return UNKNOWN_OP
    return Bufferizable.of(guarded(op.kind)) or UNKNOWN_OP


def _is_isolated(op: Operation) -> bool:
    return op.has_trait("IsIsolatedFromAbove")


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType)


def owner_of(value: Value) -> Operation:
    """The op whose result it is, or whose block's argument."""
    owner = value.owner
    op = owner.parent if isinstance(owner, Block) else owner
    assert op
    return op


def parent_of(op: Operation) -> Operation:
    assert op.raw_parent
    return op.raw_parent


def region_of(place: Operation | Value) -> Region:
    assert place.block
    assert place.block.region
    return place.block.region


def tensor_uses(op: Operation) -> list[Use]:
    return [Use(op, at) for at, operand in enumerate(op.operands) if is_tensor(operand)]


def uses_of(value: Value) -> Iterator[Use]:
    for user in dict.fromkeys(value.raw_users):
        yield from (Use(user, at) for at, operand in enumerate(user.operands) if operand is value)


def tensors_defined_by(op: Operation) -> list[Value]:
    arguments = (each for region in op.regions for block in region.blocks for each in block.arguments)
    return [each for each in (*op.results, *arguments) if is_tensor(each)]


def is_on_tensors(op: Operation) -> bool:
    signature = known_signature(op)
    if signature and any(isinstance(type, TensorType) for type in (*signature.inputs, *signature.results)):
        return True
    return any(map(is_tensor, op.operands)) or bool(tensors_defined_by(op))


def failure(op: Operation, reason: str) -> PassError:
    """In the form of MLIR's errors about an op."""
    return PassError(op, f"'{op.name}' op {reason}")
