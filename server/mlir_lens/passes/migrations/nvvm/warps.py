"""What the lanes of a warp do together."""

import re

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import call_intrinsic
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.hints(re.compile(r"nvvm\.read\.ptx\.sreg\..*"), attributes="range")
_PLAIN_MATRIX = {"shape": ("#nvvm.ld_st_matrix_shape", (8, 8)), "eltType": ("#nvvm.ld_st_matrix_elt_type", ("b16",))}


@dialect.upgrades("nvvm.vote.ballot.sync", to=21)
def ballot_is_a_vote(op: Operation, step: Step) -> None:
    step.become("nvvm.vote.sync")
    step.new_attributes["kind"] = "ballot"


@dialect.downgrades("nvvm.vote.sync", to=20)
def only_a_ballot(op: Operation, step: Step) -> None:
    if (kind := op.enum("kind")) == "ballot":
        step.become("nvvm.vote.ballot.sync")
        del step.attributes["kind"]
    else:
        call_intrinsic(op, step, f"llvm.nvvm.vote.{kind}.sync")


@dialect.downgrades(re.compile(r"nvvm\.read\.ptx\.sreg\.(lanemask\...|warpid|nwarpid)"), to=19)
def register_by_its_intrinsic(op: Operation, step: Step) -> None:
    call_intrinsic(op, step, f"llvm.{op.name}")


@dialect.upgrades("nvvm.ldmatrix", "nvvm.stmatrix", to=22)
def matrix_states_its_shape(op: Operation, step: Step) -> None:
    step.new_attributes.update({name: step.context.make(*made) for name, made in _PLAIN_MATRIX.items()})


@dialect.downgrades("nvvm.ldmatrix", "nvvm.stmatrix", to=21)
def matrix_has_one_shape(op: Operation, step: Step) -> None:
    for name, (_, parameters) in _PLAIN_MATRIX.items():
        if op.attr(name, ir.DialectAttr).parameters == parameters:
            del step.attributes[name]


@dialect.upgrades("nvvm.wgmma.wait.group.sync.aligned", to=20)
@dialect.downgrades("nvvm.wgmma.wait.group.sync.aligned", to=19)
def width_of_the_group(op: Operation, step: Step) -> None:
    step.new_attributes["group"] = op.integer("group")
