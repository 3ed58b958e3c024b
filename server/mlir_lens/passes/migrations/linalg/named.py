"""Named ops that a more general one has taken the place of."""

import re

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import TRUNK

dialect = Migrations()
_TRANSPOSED = {"a": ("km", "kn", "mn"), "b": ("mk", "nk", "mn")}
_ELEMENTWISE = (
    "abs add ceil div div_unsigned erf exp floor log max min mul negf powf "
    "reciprocal round rsqrt select sqrt square sub tanh"
)
_SIGNED = {"max": "max_signed", "min": "min_signed"}


@dialect.upgrades(re.compile(r"linalg\.(batch_)?matmul_transpose_[ab]"), to=22)
def transposition_in_maps(op: Operation, step: Step) -> None:
    name, _, operand = op.name.partition("_transpose_")
    batch = "b" if "batch" in name else ""
    loops = f"{batch}mnk"
    step.become(name)
    step.attributes.pop("linalg.memoized_indexing_maps", None)
    step.new_attributes["indexing_maps"] = [
        ir.AffineMapAttr(len(loops), 0, tuple(Dim(loops.index(loop)) for loop in batch + indices))
        for indices in _TRANSPOSED[operand]
    ]


def _become_elementwise(op: Operation, step: Step, kind: str) -> None:
    """An operand without dimensions is broadcast."""
    if any(isinstance(type, ir.ShapedType) and not type.has_rank for type in op.operand_types):
        raise Refusal("'linalg.elementwise' takes only operands that have a rank")
    rank = op.operands[-1].typed(ir.ShapedType).rank
    ranks = (type.rank if isinstance(type, ir.ShapedType) else 0 for type in op.operand_types)
    step.become("linalg.elementwise")
    step.attributes.pop("linalg.memoized_indexing_maps", None)
    step.new_attributes["kind"] = kind
    step.new_attributes["indexing_maps"] = [
        ir.AffineMapAttr.identity(rank) if each else ir.AffineMapAttr(rank, 0, ()) for each in ranks
    ]


@dialect.upgrades("linalg.elemwise_unary", "linalg.elemwise_binary", to=21)
def function_is_a_kind(op: Operation, step: Step) -> None:
    if len(set(map(ir.element_of, op.operand_types))) > 1:
        raise Refusal("'linalg.elementwise' does not convert its operands; use 'linalg.generic'")
    step.attributes.pop("fun", None)
    step.attributes.pop("cast", None)
    _become_elementwise(op, step, op.enum("fun") or ("exp" if "unary" in op.name else "add"))


@dialect.upgrades(*(f"linalg.{name}" for name in _ELEMENTWISE.split()), to=TRUNK)
def name_is_a_kind(op: Operation, step: Step) -> None:
    name = op.name.removeprefix("linalg.")
    _become_elementwise(op, step, _SIGNED.get(name, name))


@dialect.upgrades(re.compile(r"linalg\.pooling_.*_unsigned"), to=22)
def floats_have_a_sign(op: Operation, step: Step) -> None:
    if all(isinstance(ir.element_of(op.operand_types[at]), ir.FloatType) for at in (0, -1)):
        step.become(op.name.removesuffix("_unsigned"))


@dialect.downgrades("linalg.pack", "linalg.unpack", to=20)
def moves_to_tensor(op: Operation, step: Step) -> None:
    step.become(op.name.replace("linalg", "tensor"))
