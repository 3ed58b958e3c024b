"""symbol-dce"""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.ir import Operation, symbols
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions, defines_pass


@defines_pass("symbol-dce")
def eliminate_dead_symbols(root: Operation, options: NoOptions) -> None:
    """Remove the private functions, globals and other symbols that nothing refers to."""
    if not root.has_trait("SymbolTable"):
        raise PassError(
            root, f"'{root.name}' op  was scheduled to run under SymbolDCE, but does not define a symbol table"
        )
    if any(op.is_opaque for op in root.walk()):
        return  # it may refer to any of them
    removable = dict.fromkeys(removable_symbols(root))
    pending = [root]
    while pending:
        op = pending.pop()
        pending += (child for child in op.children() if child not in removable)
        for symbol in symbols.referred_to(op):
            if symbol in removable:
                del removable[symbol]
                pending.append(symbol)
    for symbol in removable:
        symbol.erase()


def removable_symbols(root: Operation) -> Iterator[Operation]:
    """Those that nothing outside `root` can name."""
    return _removable(root, is_hidden=_is_hidden_root(root))


def _visibility(op: Operation) -> str | None:
    """None for an op that is no symbol."""
    if not op.has_trait("SymbolOpInterface") or op.symbol_name is None:
        return None
    written = op.optional_attr("sym_visibility", ir.StringAttr)
    return written.value if written else "public"


def _is_hidden_root(root: Operation) -> bool:
    """Whether nothing outside it can name its `nested` symbols."""
    is_whole_program = root.parent is None or (root.parent.parent is None and root.parent.origin is None)
    return (root.name == "builtin.module" and is_whole_program) or _visibility(root) in (None, "private")


def _removable(op: Operation, *, is_hidden: bool) -> Iterator[Operation]:
    for child in op.children():
        visibility = _visibility(child)
        if op.has_trait("SymbolTable") and (visibility == "private" or (visibility == "nested" and is_hidden)):
            yield child
        if child.regions:
            yield from _removable(child, is_hidden=is_hidden or visibility in (None, "private"))
