"""`gpu.func`, with the buffers that it declares, and `gpu.return`."""

from collections.abc import Iterator, Mapping

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.dialects.gpu.attributions import ATTRIBUTE_LISTS, WORKGROUP_COUNT
from mlir_lens.dialects.gpu.functions import attributions_of
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Attribute, MemRefType, Operation, Type, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.func_to_llvm import calls
from mlir_lens.passes.conversions.func_to_llvm.attributes import attribute_list
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.to_llvm import Descriptor, signatures
from mlir_lens.passes.conversions.to_llvm.descriptors import has_static_layout
from mlir_lens.passes.conversions.to_llvm.elementwise import discardable_attributes
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[GpuConverter]()
patterns.lowers("gpu.return")(calls.give_back)

_KNOWN_SIZES = ("known_block_size", "known_grid_size", "known_cluster_size")
_FOR_ANY_ARGUMENT = frozenset({"llvm.returned", "llvm.noundef", "llvm.inreg"})
_FOR_POINTERS = _FOR_ANY_ARGUMENT | {
    *("llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null", "llvm.nonnull", "llvm.nest"),
    *("llvm.noalias", "llvm.nocapture", "llvm.nofree", "llvm.readnone", "llvm.readonly", "llvm.writeonly"),
    "llvm.workgroup_attribution",
}


def _argument_attributes(op: Operation, build: GpuConverter) -> Iterator[Mapping[str, Attribute]]:
    for at, type in enumerate(signature_of(op).inputs):
        own = attributes_at(op, "arg_attrs", at)
        parts = signatures.argument_types(build, type, bare=build.types.uses_bare_pointers)
        # The two pointers of a descriptor alias each other.
        for_pointers = _FOR_POINTERS - {"llvm.noalias"} if len(parts) > 1 else _FOR_POINTERS
        for part in parts:
            kept = for_pointers if llvm.is_pointer(part) else _FOR_ANY_ARGUMENT
            yield {name: value for name, value in own.items() if name in kept}


def _function_attributes(op: Operation, build: GpuConverter) -> dict[str, Attribute | None]:
    attributes: dict[str, Attribute | None] = {
        name: value for name, value in discardable_attributes(op).items() if name != WORKGROUP_COUNT
    }
    attributes |= {f"gpu.{name}": op.attributes[name] for name in _KNOWN_SIZES if name in op.attributes}
    if is_kernel(op):
        attributes[f"{build.target.dialect.name}.kernel"] = ir.UNIT
        attributes |= {
            new: op.attributes[old] for old, new in build.target.dialect.kernel_sizes.items() if old in op.attributes
        }
    attributes["arg_attrs"] = attribute_list(_argument_attributes(op, build))
    attributes["res_attrs"] = op.attributes.get("res_attrs") if len(signature_of(op).results) == 1 else None
    return attributes


def _alignment(op: Operation, space: str, at: int) -> int | None:
    alignment = attributes_at(op, ATTRIBUTE_LISTS[space], at).get("llvm.align")
    return alignment.value if isinstance(alignment, ir.IntegerAttr) else None


def _element_type(build: GpuConverter, buffer: Value) -> Type:
    type = buffer.typed(MemRefType)
    build.convert_type(type)
    if not has_static_layout(type):
        raise Refusal(f"a function's own buffer must have a static shape and layout, unlike {type!r}")
    return build.convert_type(type.element)


def _address_space(build: GpuConverter, name: str) -> int:
    return build.types.address_spaces["gpu.address_space"][name]


def _workgroup_variable(op: Operation, build: GpuConverter, at: int, buffer: Value) -> Operation:
    return build.op(
        "llvm.mlir.global",
        sym_name=f"__wg_{op.symbol_name}_{at}",
        global_type=llvm.array(buffer.typed(MemRefType).element_count, _element_type(build, buffer)),
        linkage="internal",
        alignment=_alignment(op, "workgroup", at),
        addr_space=_address_space(build, "workgroup"),
    )


def _hint(buffer: Value, part: str) -> str:
    return f"{buffer.name[1:]}_{part}" if buffer.name[1:].isidentifier() else part


def _describe(build: GpuConverter, buffer: Value, memory: Value) -> None:
    type, memory.name = buffer.typed(MemRefType), HINT + _hint(buffer, "ptr")
    memory = build.to_address_space(memory, build.types.pointer_into(type))
    build.replace_value(buffer, Descriptor.from_static_shape(build, type, memory).value)


@patterns.lowers("gpu.func")
def function(op: Operation, build: GpuConverter) -> None:
    signature, bare = signature_of(op), build.types.uses_bare_pointers
    type = signatures.function_type(build, signature, bare=bare)
    workgroup, private = attributions_of(op)
    variables = [_workgroup_variable(op, build, at, buffer) for at, buffer in enumerate(workgroup)]
    private_elements = [_element_type(build, buffer) for buffer in private]
    new = build.op("llvm.func", attributes=_function_attributes(op, build), function_type=type)

    body = new.regions[0]
    build.move_blocks(op.regions[0], body)
    build.move_to_start(body.entry)
    for buffer, variable in zip(workgroup, variables, strict=True):
        array = variable.type_attr("global_type", Type)
        _describe(build, buffer, build.gep(build.address_of(variable, hint=_hint(buffer, "array")), array, 0, 0))
    for at, (buffer, element) in enumerate(zip(private, private_elements, strict=True)):
        count = build.constant(ir.I64, buffer.typed(MemRefType).element_count, hint=_hint(buffer, "count"))
        space, alignment = _address_space(build, "private"), _alignment(op, "private", at)
        _describe(build, buffer, build.alloca(element, count, space=space, alignment=alignment))
    signatures.convert_entry_block(build, body.entry, len(signature.inputs), bare=bare)
