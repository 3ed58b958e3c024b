"""The calls of a function in a file. The copy that an assist changes lacks them, so it asks about the original."""

from functools import cache

from mlir_lens.analysis.aliasing import Callers
from mlir_lens.analysis.calls import calls_of
from mlir_lens.document import Chunk
from mlir_lens.ir import Operation


def callers_in(chunk: Chunk) -> Callers:
    @cache
    def callers(function: Operation) -> list[Operation]:
        chunk.read_all()
        return calls_of(function)

    return callers
