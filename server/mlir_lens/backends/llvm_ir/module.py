"""A whole module."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.functions import exporting, function_lines, no_rule
from mlir_lens.backends.llvm_ir.nvvm.inline_ptx import with_inline_ptx
from mlir_lens.backends.llvm_ir.symbols import SYMBOLS
from mlir_lens.backends.llvm_ir.writer import Line, ModuleState
from mlir_lens.backends.results import Listing
from mlir_lens.dialects.llvm.functions import is_declaration
from mlir_lens.ir import Operation
from mlir_lens.ir.attributes import quote
from mlir_lens.ir.symbols import lookup_in
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.buffer import Buffer

_COMPILED_APART = ("builtin.module", "gpu.module", "gpu.binary")


@dataclass(frozen=True)
class SourceFile:
    name: str
    buffer: Buffer
    chunk_start: int = 0
    """Where the program lies in the file."""

    def position_of(self, op: Operation) -> tuple[int, int] | None:
        """The line and column, from zero, of the text that the op was read or lowered from."""
        origin = op.origin
        return self.buffer.position(self.chunk_start + origin.name_span.start) if isinstance(origin, OpItem) else None


class Platform(NamedTuple):
    triple: str
    data_layout: str


def export(
    module: Operation,
    platform: Platform | None = None,
    source: SourceFile | None = None,
    *,
    has_line_table: bool = False,
) -> Listing:
    """The LLVM IR of a verified module. Raises `PassError` at an op that has none.

    Without a `platform`, the module's attributes give it. Only with a `source` do lines have origins.
    """
    module = with_inline_ptx(module)
    lines = list(_Exporter(module, platform or _own_platform(module), source if has_line_table else None).lines())
    places = {op: source and op and source.position_of(op) for op in {line.op for line in lines}}
    origins = [place[0] if (place := places[line.op]) else None for line in lines]
    return Listing("".join(f"{line.text}\n" for line in lines), origins)


def _own_platform(module: Operation) -> Platform:
    stated = (module.optional_attr(name, ir.StringAttr) for name in ("llvm.target_triple", "llvm.data_layout"))
    return Platform(*(each.value if each else "" for each in stated))


class _Exporter:
    def __init__(self, module: Operation, platform: Platform, source: SourceFile | None) -> None:
        """With a `source`, there is a line table."""
        self._module = module
        self._platform = platform
        self._source = source
        self._shared = ModuleState(platform.triple)

    def lines(self) -> Iterator[Line]:
        shared, symbols, functions = self._shared, list[Line](), []
        for op in self._module.regions[0].entry.ops:
            if op.name == "llvm.func" and not op.is_opaque:
                functions.append(self._function(op))
            elif op.name not in _COMPILED_APART:
                with exporting(op):
                    if op.name not in SYMBOLS or op.is_opaque:
                        raise no_rule(op)
                    symbols += (Line(text, op) for text in SYMBOLS[op.name](op, shared))
        targets = {"datalayout": self._platform.data_layout, "triple": self._platform.triple}
        paragraphs = [
            [Line(f"target {key} = {quote(value)}") for key, value in targets.items() if value],
            [Line(f"{name} = type {body}") for name, body in shared.type.structs.items()],
            symbols,
            *functions,
            [Line(text) for name, text in shared.declarations.items() if not lookup_in(self._module, name)],
            list(map(Line, shared.metadata.lines())),
        ]
        for at, paragraph in enumerate(filter(None, paragraphs)):
            yield from [Line(""), *paragraph] if at else paragraph

    def _function(self, function: Operation) -> list[Line]:
        source, metadata = self._source, self._shared.metadata
        if source is None or is_declaration(function):
            return function_lines(function, self._shared, "", lambda op: "")
        first_line, _ = source.position_of(function) or (-1, -1)
        subprogram = metadata.subprogram(source.name, function.string("sym_name"), first_line + 1)
        locations: dict[object, str] = {}

        def debug_location(op: Operation) -> str:
            if op.origin not in locations:
                line, column = source.position_of(op) or (-1, -1)
                locations[op.origin] = f"!dbg {metadata.location(subprogram, line + 1, column + 1)}"
            return locations[op.origin]

        return function_lines(function, self._shared, subprogram, debug_location)
