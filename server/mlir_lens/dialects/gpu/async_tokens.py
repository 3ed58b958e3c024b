"""`async [%a, %b]`: the token that an op gives, and those that it waits for."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect, OpParser, Printer
from mlir_lens.dialects.gpu.types import async_token
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("gpu")


@dialect.parses_directive("gpu.AsyncDependencies")
def parse_dependencies(p: OpParser) -> tuple[Type | None, list[Use]]:
    start = p.pos
    is_async = p.accept_keyword("async")
    if is_async and not p.named_results:
        raise p.error("needs to be named when marked 'async'", start)
    return async_token(p.context) if is_async else None, p.optional_uses("[")


@dialect.prints_directive("gpu.AsyncDependencies")
def print_dependencies(p: Printer, op: Operation, token: object, dependencies: Sequence[Value]) -> None:
    parts = ["async" if token else "", f"[{p.names(dependencies)}]" if dependencies else ""]
    p.write(" ".join(filter(None, parts)))
