"""Writes a generated kernel as MLIR, in one of the many ways in which it may be met."""

import ast
import random
from collections.abc import Sequence
from itertools import count
from math import prod
from typing import NamedTuple

from mlir_lens import api
from tools.kernel_generator import Access, Kernel, Nest, Statement

_SPACE = "#gpu.address_space<workgroup>"
_OPS = {
    **{ast.Add: "addi", ast.Sub: "subi", ast.Mult: "muli", ast.FloorDiv: "divui", ast.Mod: "remui"},
    **{ast.BitXor: "xori", ast.BitOr: "ori", ast.LShift: "shli", ast.RShift: "shrui"},
}
_TO_BRANCHES = "lower-affine,convert-scf-to-cf,expand-strided-metadata,lower-affine"
_PIPELINES = {
    "cf": "convert-scf-to-cf",
    "nvvm": f"{_TO_BRANCHES},gpu.module(convert-gpu-to-nvvm),reconcile-unrealized-casts",
    "rocdl": f"{_TO_BRANCHES},gpu.module(convert-gpu-to-rocdl{{chipset=gfx942}}),reconcile-unrealized-casts",
}


class Style(NamedTuple):
    form: str = "scf"
    """Or `affine`, `cf`, `nvvm` or `rocdl`."""
    width: int = 1
    """Above 1, each access is to a vector of so many elements."""
    has_view: bool = False
    has_call: bool = False


def any_style(rng: random.Random) -> Style:
    form = rng.choice(["scf", "scf", "affine", *_PIPELINES])
    return Style(form, rng.choice([1, 1, 2, 4]), rng.random() < 0.3, rng.random() < 0.3)


class Written(NamedTuple):
    text: str
    arguments: tuple[str, ...]
    """For a run in the simulator."""


class _Writer:
    def __init__(self, kernel: Kernel, style: Style) -> None:
        self._kernel, self._style, self._numbers = kernel, style, count()
        self._shapes = {name: [*shape[:-1], shape[-1] * style.width] for name, shape in kernel.shapes.items()}
        self._value = f"vector<{style.width}xf32>" if style.width > 1 else "f32"
        self._types = {name: self._memref(shape, name == "tile") for name, shape in self._shapes.items()}

    @staticmethod
    def _memref(shape: Sequence[int], is_shared: bool, layout: str = "") -> str:
        return f"memref<{'x'.join(map(str, shape))}xf32{layout}{f', {_SPACE}' * is_shared}>"

    def _result(self, op: str, lines: list[str]) -> str:
        lines.append(f"{(name := f'%v{next(self._numbers)}')} = {op}")
        return name

    def _integer(self, node: ast.expr | str, lines: list[str]) -> str:
        match ast.parse(node, mode="eval").body if isinstance(node, str) else node:
            case ast.Name(name):
                return f"%{name}"
            case ast.Constant(int(number)):
                return self._result(f"arith.constant {number} : index", lines)
            case ast.BinOp(left, operator, right):
                op = f"arith.{_OPS[type(operator)]}"
            case ast.Compare(left, _, [right]):
                op = "arith.cmpi ult,"
        return self._result(f"{op} {self._integer(left, lines)}, {self._integer(right, lines)} : index", lines)

    def _moving(self, buffer: str, indices: Sequence[str], stored: str = "") -> str:
        place = f"{stored and f'{stored}, '}%{buffer}[{', '.join(indices)}] : {self._types[buffer]}"
        verb = "store" if stored else "load"
        return f"vector.{verb} {place}, {self._value}" if self._style.width > 1 else f"memref.{verb} {place}"

    def _access(self, access: Access, lines: list[str]) -> None:
        *outer, last = access.indices
        last = f"({last}) * {self._style.width}" if self._style.width > 1 else last
        indices = [self._integer(each, lines) for each in (*outer, last)]
        if access.loads:
            lines.append(f"%{access.loads} = {self._moving(access.buffer, indices)}")
            return
        total, *others = (f"%{name}" for name in access.stores.split())
        for other in others:
            total = self._result(f"arith.addf {total}, {other} : {self._value}", lines)
        if self._style.has_call and access.buffer == "tile":
            types = ", ".join([self._value, self._types["tile"], *["index"] * len(indices)])
            lines.append(f"func.call @put({total}, %tile, {', '.join(indices)}) : ({types}) -> ()")
        else:
            lines.append(self._moving(access.buffer, indices, total))

    def _header(self, nest: Nest, lines: list[str]) -> str:
        if not nest.counter:
            return f"scf.if {self._integer(nest.condition_or_end, lines)}"
        if self._style.form == "affine":
            return f"affine.for %{nest.counter} = 0 to {nest.condition_or_end}"
        first, end, step = (self._integer(each, lines) for each in ("0", nest.condition_or_end, "1"))
        return f"scf.for %{nest.counter} = {first} to {end} step {step}"

    def _body(self, statements: Sequence[Statement]) -> list[str]:
        lines: list[str] = []
        for each in statements:
            if isinstance(each, Access):
                self._access(each, lines)
            elif isinstance(each, Nest):
                lines += [f"{self._header(each, lines)} {{", *(f"  {line}" for line in self._body(each.body)), "}"]
            else:
                lines.append("gpu.barrier")
        return lines

    def _tile(self, lines: list[str]) -> str:
        """Its declaration. As a view, it is the second half of a larger buffer."""
        if not (shape := self._shapes.get("tile")):
            return ""
        if not self._style.has_view:
            return f" workgroup(%tile: {self._types['tile']})"
        whole, strides = self._memref([2, *shape], True), [prod(shape[at + 1 :]) for at in range(len(shape))]
        self._types["tile"] = self._memref(shape, True, f", strided<{strides}, offset: {prod(shape)}>")
        slices = f"{[1] + [0] * len(shape)} {[1, *shape]} {[1] * (len(shape) + 1)}"
        lines.append(f"%tile = memref.subview %whole{slices} : {whole} to {self._types['tile']}")
        return f" workgroup(%whole: {whole})"

    def _helper(self) -> list[str]:
        if not (self._style.has_call and "tile" in self._shapes):
            return []
        indices = [f"%i{at}" for at in range(len(self._shapes["tile"]))]
        parameters = [f"%x: {self._value}", f"%tile: {self._types['tile']}", *(f"{each}: index" for each in indices)]
        store = self._moving("tile", indices, "%x")
        return [f"func.func @put({', '.join(parameters)}) {{", f"  {store}", "  func.return", "}"]

    def written(self) -> Written:
        (x, y), body = self._kernel.block, ["%t = gpu.thread_id x", "%u = gpu.thread_id y", "%b = gpu.block_id x"]
        header = f"gpu.func @k(%in: {self._types['in']}, %out: {self._types['out']}){self._tile(body)} kernel"
        sizes = f"known_block_size = array<i32: {x}, {y}, 1>, known_grid_size = array<i32: {self._kernel.blocks}, 1, 1>"
        body += [*self._body(self._kernel.body), "gpu.return"]
        lines = [f"{header} attributes {{{sizes}}} {{", *(f"  {line}" for line in body), "}", *self._helper()]
        shapes = ("x".join(map(str, self._shapes[name])) for name in ("in", "out"))
        arguments = tuple(f"random:{seed}@{shape}xf32" for seed, shape in enumerate(shapes, 11))
        return Written("\n".join(["gpu.module @m {", *(f"  {line}" for line in lines), "}", ""]), arguments)


def written(kernel: Kernel, style: Style) -> Written:
    found = _Writer(kernel, style).written()
    if passes := _PIPELINES.get(style.form):
        return found._replace(text=api.parse(found.text).run(f"builtin.module({passes})").to_text())
    return found
