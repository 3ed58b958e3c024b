"""The buffers that `gpu.func` and `gpu.launch` declare as the last arguments of their body."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.dialect import Faults, OpParser, OpState, Printer
from mlir_lens.dialects.gpu.types import address_space_of
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.ir.attributes import spell_dictionary
from mlir_lens.syntax.grammars.op_parser import Argument

WORKGROUP_COUNT = "workgroup_attributions"
ATTRIBUTE_LISTS = {"workgroup": "workgroup_attrib_attrs", "private": "private_attrib_attrs"}


class Attributions(NamedTuple):
    workgroup: tuple[Value, ...]
    private: tuple[Value, ...]

    def by_space(self) -> Mapping[str, Sequence[Value]]:
        return self._asdict()


def workgroup_count(op: Operation) -> int:
    count = op.optional_attr(WORKGROUP_COUNT, ir.IntegerAttr)
    return count.value % 2**32 if count else 0


def attributions_after(op: Operation, leading_arguments: int) -> Attributions:
    buffers, count = op.regions[0].entry.arguments[leading_arguments:], workgroup_count(op)
    return Attributions(buffers[:count], buffers[count:])


def parse_attributions(p: OpParser, op: OpState, *, with_attributes: bool = False) -> list[Argument]:
    """`workgroup(%a : memref<4xf32>) private(...)`"""
    buffers = {
        space: p.arguments(typed=True, attributes=with_attributes) if p.accept_keyword(space) else []
        for space in ATTRIBUTE_LISTS
    }
    if buffers["workgroup"] or WORKGROUP_COUNT not in op.kind.inherent:
        op.attributes[WORKGROUP_COUNT] = ir.IntegerAttr(len(buffers["workgroup"]))
    for space, arguments in buffers.items():
        if any(argument.attributes for argument in arguments):
            dictionaries = (ir.DictionaryAttr.of(argument.attributes) for argument in arguments)
            op.attributes[ATTRIBUTE_LISTS[space]] = ir.ArrayAttr(tuple(dictionaries))
    return [*buffers["workgroup"], *buffers["private"]]


def print_attributions(p: Printer, op: Operation, attributions: Attributions) -> None:
    def spell(buffer: Value, attributes: Mapping[str, Attribute]) -> str:
        dictionary = f" {spell_dictionary(attributes.items(), p.show)}" if attributes else ""
        return f"{p.name(buffer)} : {p.show(buffer.type)}{dictionary}"

    for space, buffers in attributions.by_space().items():
        list_name = ATTRIBUTE_LISTS[space]
        has_attributes = list_name in op.kind.inherent
        spelled = [
            spell(buffer, attributes_at(op, list_name, at) if has_attributes else {})
            for at, buffer in enumerate(buffers)
        ]
        if spelled:
            p.write(f" {space}({', '.join(spelled)})")


def attribution_faults(attributions: Attributions) -> Faults:
    for space, buffers in attributions.by_space().items():
        for buffer in buffers:
            if not isinstance(buffer.type, ir.MemRefType) or not buffer.type.has_rank:
                yield "expected memref type in attribution"
            elif address_space_of(buffer.type) not in (None, space):
                yield f"expected memory space {space} in attribution"
