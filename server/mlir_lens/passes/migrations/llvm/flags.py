"""Flags that promise something of an instruction's operands."""

import re

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.hints(
    re.compile(r"llvm\.(?!call$|invoke$|func$|call_intrinsic$).*"),
    attributes="overflowFlags fastmathFlags isExact isDisjoint nonNeg nontemporal invariantGroup dereferenceable"
    " arg_attrs res_attrs",
)
dialect.hints(
    "llvm.func",
    "llvm.call",
    attributes="noreturn hot cold nocallback optsize minsize allocsize inline_hint use_sample_profile branch_weights"
    " no_unwind will_return memory_effects unsafe_fp_math approx_func_fp_math no_infs_fp_math no_nans_fp_math",
)


@dialect.upgrades("llvm.getelementptr", to=21)
def inbounds_is_a_flag(op: Operation, step: Step) -> None:
    if step.attributes.pop("inbounds", None):
        step.new_attributes["noWrapFlags"] = "inbounds"


@dialect.downgrades("llvm.getelementptr", to=20)
def only_inbounds(op: Operation, step: Step) -> None:
    """The other flags only make more results poison, so the op is right without them."""
    step.new_attributes["inbounds"] = "inbounds" in (op.enum("noWrapFlags") or "")
    step.attributes.pop("noWrapFlags", None)


@dialect.downgrades("llvm.fence", to=21)
def orders_all_memory(op: Operation, step: Step) -> None:
    """Its tags only let it order less."""
    step.attributes.pop("llvm.mmra", None)
