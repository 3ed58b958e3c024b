"""Bufferizes the regions of the shape dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Attribute, Block, MemRefType, Operation, Region, ShapedType, TensorType, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.buffer_casts import allocate, dynamic_sizes, size_of, with_dynamic_layout
from mlir_lens.passes.folds.constants import made_by, splat_of
from mlir_lens.passes.folds.memref import Index, are_all, number_of, slice_parts, statics_of, values_among
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer, plain_buffer_type, TO_BUFFER
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import Alias, Bufferizable, DestinationStyle, Model, Use, View, failure, is_tensor, owner_of, parent_of, region_of, tensor_uses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from mlir_lens.passes.transforms.bufferize.ops.scf import Choice, Yield

dialect = Dialect("shape")


class Assuming(Choice):
    def repeats(self, op: Operation) -> bool:
        return False


dialect.implements(Bufferizable, "shape.assuming")(Assuming())
dialect.implements(Bufferizable, "shape.assuming_yield")(Yield())
