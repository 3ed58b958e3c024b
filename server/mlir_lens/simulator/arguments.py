"""Reads the arguments that a user writes: `3`, `[1, 2]`, `zeros`, `iota@4x8`, `random:7@64xf16` or `data.npy`."""

import json
import re
import stat
from collections.abc import Iterator, Sequence
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mlir_lens import ir, trust
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvgpu.types import is_tensor_map, tensor_map_of
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import MemRefType, Operation, TensorType, Type, Value
from mlir_lens.ir.floats import FORMATS
from mlir_lens.simulator import layout, numbers
from mlir_lens.simulator.calling import bound_variables, word_of
from mlir_lens.simulator.faults import UsageError
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.memory import Memory
from mlir_lens.simulator.numbers import Array

_SHAPED = re.compile(
    r"(?P<source>.*)@(?P<shape>\d{1,18}(?:x\d{1,18})*)"
    rf"(?:x(?P<element>i[1-9]\d?|{'|'.join(name for name, format in FORMATS.items() if format.width <= 64)}))?",
    re.DOTALL,
)
_FORMS = "a number, a list, zeros, iota, random:SEED or a .npy file"
_RANDOM_INTEGERS = 100
_BYTES_WHILE_MADE = 48


class Argument(NamedTuple):
    name: str
    type: Type
    """A number, a vector, a tensor or a memref."""
    data: Array
    parameter: Value | None = None
    """Where the function takes a tensor map of that memref."""


class _Written(NamedTuple):
    source: str
    shape: tuple[int, ...] | None
    element: Type | None
    given: Array | None
    """The numbers of a literal or a file."""

    @property
    def rank(self) -> int:
        return len(self.shape) if self.shape else 1 if self.given is None else max(self.given.ndim, 1)


def _literal(text: str) -> Array:
    if re.fullmatch(r"-?0[xX][0-9a-fA-F]+", text):
        return np.array(int(text, 16), object)
    try:
        given = np.array(json.loads(text.replace("nan", "NaN").replace("inf", "Infinity")), object)
    except (ValueError, RecursionError):
        raise UsageError(f"'{text}' is not {_FORMS}") from None
    if not all(isinstance(each, int | float) for each in given.ravel()):
        raise UsageError(f"'{text}' must hold only numbers, in rows of equal length")
    return given


def _is_raw(given: Array) -> bool:
    """NumPy saves the types of ml_dtypes, which it does not know, as plain bytes."""
    return given.dtype.kind == "V" and given.dtype.names is None and given.itemsize <= 2


def _from_file(name: str, folder: Path) -> Array:
    try:
        path = trust.in_force().readable(name, folder)
    except trust.Untrusted as reason:
        raise UsageError(str(reason)) from None
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise UsageError(f"cannot read {folder / name}: it is not a plain file")
        given: Array = np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError, EOFError) as error:
        raise UsageError(f"cannot read {folder / name}: {getattr(error, 'strerror', None) or error}") from None
    if given.dtype.kind not in "biuf" and not _is_raw(given):
        raise UsageError(f"{path} holds {given.dtype}, and only integers and floats can be passed")
    return given


def _read(text: str, folder: Path) -> _Written:
    source, shape, element = text.strip(), None, None
    if found := _SHAPED.fullmatch(source):
        source, shape = found["source"], tuple(map(int, found["shape"].split("x")))
        if name := found["element"]:
            element = ir.IntegerType(int(name[1:])) if name[0] == "i" else ir.FloatType(name)
    if re.fullmatch(r"zeros|iota|random:\d{1,100}", source):
        return _Written(source, shape, element, None)
    return _Written(source, shape, element, _from_file(source, folder) if source.endswith(".npy") else _literal(source))


def _pointed_at(written: _Written, name: str) -> MemRefType:
    """An LLVM pointer does not say what it points at."""
    given, element = written.given, written.element
    if element is None and given is not None and given.dtype != object and not _is_raw(given):
        width = 8 * given.itemsize
        element = ir.FloatType(f"f{width}") if given.dtype.kind == "f" else ir.IntegerType(width)
    if element is None:
        raise UsageError(f"{name} is a pointer, so give its shape and type, as in {written.source}@64xf32")
    return MemRefType((ir.DYNAMIC,) * written.rank, element)


def _spirv_type(type: Type) -> Type:
    if not isinstance(type, spirv.PointerType):
        return type
    word, stride = word_of(type.pointee)
    count = layout.size_of(type.pointee) // stride if type.pointee is not word else 0
    return MemRefType((count or ir.DYNAMIC,), word)


def _llvm_parameters(function: Operation, written: Sequence[_Written]) -> Iterator[tuple[str, Type]]:
    values = list(function.regions[0].entry.arguments)
    is_bare = len(values) == len(written)
    for each in written:
        if not values:
            return
        name, type, count = values[0].name, values[0].type, 1
        if llvm.is_pointer(type):
            type = _pointed_at(each, name)
            count = 1 if is_bare else 3 + 2 * type.rank
        yield name if count == 1 else name.removesuffix("_allocated"), type
        del values[:count]
    if values:
        raise UsageError(f"@{function.symbol_name} needs an --arg for {values[0].name}")


def _parameters(function: Operation, written: Sequence[_Written]) -> list[tuple[str, Type]]:
    if function.name == "llvm.func":
        return list(_llvm_parameters(function, written))
    if variables := bound_variables(function):
        return [(f"@{op.symbol_name}", _spirv_type(op.type_attr("type", Type))) for op in variables]
    values = function.regions[0].entry.arguments[: len(signature_of(function).inputs)]
    named = [(value.name or f"%arg{value.index}", _spirv_type(value.type)) for value in values]
    for at, ((name, type), each) in enumerate(zip(named, written, strict=False)):
        if llvm.is_pointer(type):
            named[at] = name, _pointed_at(each, name)
    return named


def _shape(name: str, type: Type, written: _Written, launch: Launch) -> tuple[int, ...]:
    """With the axes of a vector element. One `?` is by default the number of threads, and several that of a block."""
    if not isinstance(type, MemRefType | TensorType):
        return numbers.shape_of(type)
    inner, shape = numbers.shape_of(type.element), written.shape
    stated = type.shape if type.has_rank else (ir.DYNAMIC,) * written.rank
    if shape is None and written.given is not None and written.given.ndim and ir.DYNAMIC in stated:
        shape = written.given.shape[: written.given.ndim - len(inner)]
    if shape is None:
        usual = prod(launch.block) * (prod(launch.grid) if stated.count(ir.DYNAMIC) == 1 else 1)
        shape = tuple(usual if size == ir.DYNAMIC else size for size in stated)
    if len(shape) != len(stated) or any(size not in (ir.DYNAMIC, own) for size, own in zip(stated, shape, strict=True)):
        raise UsageError(f"{name} is a {type}, which cannot have the shape {'x'.join(map(str, shape))}")
    return shape + inner


def _generated(source: str, shape: tuple[int, ...], scalar: Type) -> Array:
    if source == "zeros":
        return np.zeros(shape, np.int64)
    if source == "iota":
        return np.arange(prod(shape)).reshape(shape)
    generator = np.random.default_rng(int(source.partition(":")[2]))
    if numbers.is_float(scalar):
        return generator.uniform(-1, 1, shape)
    return generator.integers(-_RANDOM_INTEGERS, _RANDOM_INTEGERS, shape, endpoint=True)


def _checked(name: str, given: Array, shape: tuple[int, ...], scalar: Type) -> Array:
    if _is_raw(given):
        if not numbers.is_held_wider(scalar) or given.itemsize != layout.size_of(scalar):
            raise UsageError(f"{name} holds {scalar}, and its file has an unnamed type of {8 * given.itemsize} bits")
        given = numbers.from_bits(given.view(f"u{given.itemsize}"), scalar)
    if given.ndim and given.shape != shape and (given.ndim > 1 or given.size != prod(shape)):
        raise UsageError(f"{name} needs the shape {list(shape)}, not {list(given.shape)}")
    if not numbers.is_float(scalar) and given.size:
        if given.dtype.kind == "f" or (given.dtype == object and any(isinstance(each, float) for each in given.flat)):
            raise UsageError(f"{name} holds {scalar}, so it needs integers")
        width = numbers.width_of(scalar)
        if int(given.min()) < -(1 << width - 1) or int(given.max()) >= 1 << width:
            raise UsageError(f"{name} holds {scalar}, which has no room for some of these numbers")
    return np.array(given.reshape(shape) if given.ndim else np.broadcast_to(given, shape))


def arguments_for(
    function: Operation, texts: Sequence[str], launch: Launch, folder: Path, memory: Memory
) -> list[Argument]:
    """Where none is written, a buffer or a tensor is `iota` and a number is 1."""
    written = [_read(text, folder) for text in texts]
    parameters = _parameters(function, written)
    maps = {each.index: each for each in function.regions[0].entry.arguments if is_tensor_map(each.type)}
    for at, value in maps.items():
        tile = tensor_map_of(value).tile
        parameters[at] = parameters[at][0], MemRefType((ir.DYNAMIC,) * tile.rank, tile.element)
    written = written or [
        _read("iota" if isinstance(type, MemRefType | TensorType) else "1", folder) for _, type in parameters
    ]
    if len(written) != len(parameters):
        listing = ", ".join(f"{name}: {type}" for name, type in parameters)
        raise UsageError(f"@{function.symbol_name}({listing}) takes {len(parameters)} arguments, not {len(written)}")
    arguments = []
    for at, ((name, type), each) in enumerate(zip(parameters, written, strict=True)):
        scalar, shape = numbers.scalar_of(ir.element_of(type)), _shape(name, type, each, launch)
        if each.element not in (None, scalar):
            raise UsageError(f"{name} holds {scalar}, not {each.element}")
        memory.require(prod(shape) * _BYTES_WHILE_MADE)
        data = (
            _generated(each.source, shape, scalar) if each.given is None else _checked(name, each.given, shape, scalar)
        )
        try:
            arguments.append(Argument(name[1:], type, numbers.fit(np.asarray(data)[None], scalar), maps.get(at)))
        except OverflowError:
            raise UsageError(f"{name} holds {scalar}, which has no room for some of these numbers") from None
    return arguments
