"""The attributes that mark a kernel, its launch bounds and its arguments."""

from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.common.functions import ArgumentAttributeRule
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("nvvm")


@dialect.verifies_attribute("nvvm.kernel")
def kernel_is_an_llvm_function(op: Operation, value: Attribute) -> Faults:
    if op.name != "llvm.func":
        yield plain("'nvvm.kernel' attribute attached to unexpected op")


def _has_up_to_three_sizes(name: str, op: Operation, value: Attribute) -> Faults:
    if not isinstance(value, ir.DenseArrayAttr) or value.element is not ir.I32 or not 1 <= len(value.values) <= 3:
        yield plain(f"'\"{name}\"' attribute must be integer array with maximum 3 index")


def _is_an_integer(name: str, op: Operation, value: Attribute) -> Faults:
    if not isinstance(value, ir.IntegerAttr):
        yield plain(f"'\"{name}\"' attribute must be integer constant")


for _name, _since in (("nvvm.maxntid", 19), ("nvvm.reqntid", 19), ("nvvm.cluster_dim", 20)):
    dialect.verifies_attribute(_name, since=_since)(partial(_has_up_to_three_sizes, _name))
for _name, _since in (("nvvm.minctasm", 19), ("nvvm.maxnreg", 19), ("nvvm.cluster_max_blocks", 20)):
    dialect.verifies_attribute(_name, since=_since)(partial(_is_an_integer, _name))


@dialect.verifies_attribute("nvvm.blocksareclusters", since=22)
def block_and_cluster_sizes_are_fixed(op: Operation, value: Attribute) -> Faults:
    if "nvvm.reqntid" not in op.attributes or "nvvm.cluster_dim" not in op.attributes:
        yield plain(
            "'\"nvvm.blocksareclusters\"' attribute must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'"
        )


@dialect.implements(ArgumentAttributeRule, "nvvm")
def grid_constant_is_passed_by_value(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    if name != "nvvm.grid_constant":
        return
    if "nvvm.kernel" not in op.attributes:
        yield plain(f"'\"{name}\"' attribute must be present only on kernel arguments")
    if value is not ir.UNIT:
        yield plain(f"'\"{name}\"' must be a unit attribute")
    if "llvm.byval" not in attributes_at(op, "arg_attrs", index):
        yield plain(f"'\"{name}\"' attribute requires the argument to also have attribute 'llvm.byval'")
