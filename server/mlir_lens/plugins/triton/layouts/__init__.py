"""Triton's layout attributes, as linear layouts. `tools/triton_trial.py` compares them with Triton's own."""

from dataclasses import replace
from functools import lru_cache

from mlir_lens.api import Layout, Refusal
from mlir_lens.plugins.triton.layouts import amd, general, nvidia, shared
from mlir_lens.plugins.triton.layouts.encoding import Distributed, Encoding, Shared
from mlir_lens.plugins.triton.layouts.parameters import MAX_RANK, Mistake, Parameters, Reader, is_power_of_two
from mlir_lens.plugins.triton.notation import ShapedType, Written, bits_of, name_of, shaped_type, written_attribute

MAX_ELEMENT_BITS = 30

_READERS: dict[str, Reader] = {
    "ttg.blocked": general.Blocked.read,
    "ttg.slice": general.Slice.read,
    "ttg.dot_op": general.DotOperand.read,
    "ttg.linear": general.Linear.read,
    "ttg.nvidia_mma": nvidia.Mma.read,
    "ttg.amd_mfma": amd.Mfma.read,
    "ttg.amd_wmma": amd.Wmma.read,
    "ttg.swizzled_shared": shared.Swizzled.read,
    "ttg.amd_rotating_shared": shared.Rotating.read,
    "ttg.nvmma_shared": shared.MmaShared.read,
    "ttg.shared_linear": shared.SharedLinear.read,
    "ttg.padded_shared": shared.Padded.read,
}


@lru_cache(maxsize=1024)
def encoding_of(text: str) -> Encoding:
    """All spellings of a layout give equal results. Raises `Mistake` if Triton rejects it, or else `Refusal`."""
    if name := name_of(text):
        _reader_of(name)  # before its parameters are read, which may be written in any way
    return _decoded(written_attribute(text))


def _reader_of(name: str) -> Reader:
    if name not in _READERS:
        raise Refusal(f"#{name[:40]} is no layout that we know")
    return _READERS[name]


def _decoded(written: Written) -> Encoding:
    return _reader_of(written.name)(Parameters(written, _decoded))


def layout_of(type: str) -> Layout:
    """For a `!ttg.memdesc`, that of one whole buffer of its allocation."""
    shaped = shaped_type(type)
    if shaped is None:
        raise Refusal(
            "expected a tensor or a !ttg.memdesc of static shape, such as tensor<64x64xf16, #ttg.blocked<{...}>>"
        )
    layout = layout_of_shaped(shaped)
    if isinstance(encoding_of(shaped.encoding), shared.Padded):
        raise Refusal("#ttg.padded_shared leaves gaps, so its offsets are no linear layout")
    return layout


@lru_cache(maxsize=1024)
def layout_of_shaped(type: ShapedType) -> Layout:
    if not type.encoding:
        raise Refusal("the type has no layout")
    encoding = encoding_of(type.encoding)
    shape = _covered_shape(type, encoding)
    if len(shape) > MAX_RANK:
        raise Refusal(f"the type has more than {MAX_RANK} axes")
    if not all(map(is_power_of_two, shape)):
        raise Refusal("each size of the shape must be a power of two")
    if sum(size.bit_length() - 1 for size in shape) > MAX_ELEMENT_BITS:
        raise Refusal(f"the type has more than 2^{MAX_ELEMENT_BITS} elements")
    layout = encoding.over(shape).as_layout()
    return layout if type.is_tensor else replace(layout, element_bits=bits_of(type.element))


def known_layout(type: ShapedType) -> Layout | None:
    try:
        return layout_of_shaped(type)
    except Refusal:
        return None


def _covered_shape(type: ShapedType, encoding: Encoding) -> tuple[int, ...]:
    holder, other_place = ("tensor", "workgroup memory") if type.is_tensor else ("buffer", "registers")
    if not isinstance(encoding, Distributed if type.is_tensor else Shared):
        raise Mistake(f"a {holder} cannot have a layout for {other_place}", needs_use=type.is_tensor)
    rank = len(type.shape)
    # The first axis of a `!ttg.memdesc` may count buffers.
    if rank != encoding.rank and (type.is_tensor or rank != encoding.rank + 1):
        message = f"the layout has rank {encoding.rank}, but the {holder} has rank {rank}"
        raise Mistake(message, "layout-rank", needs_use=type.is_tensor)
    if len(type.allocation) < rank:
        raise Refusal("the allocation has fewer axes than its part")
    return type.allocation[-encoding.rank :]
