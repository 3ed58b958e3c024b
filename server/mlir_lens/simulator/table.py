"""What each op means, by its name. The module of a dialect is imported when one of its ops first runs."""

import importlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

Meaning = Callable[..., Any]
"""Takes the op, the machine and what its operands hold. Gives what its result holds, or a list for several.

For a terminator with successors it gives a `Jump` for each. Any other terminator without a meaning leaves its region
with its operands.
"""
_Meaning = TypeVar("_Meaning", bound=Meaning)

_DIALECTS = frozenset(
    ("affine", "arith", "builtin", "cf", "func", "gpu", "index", "llvm", "math", "memref", "nvvm", "rocdl", "scf")
).union(("spirv", "ub", "vector"))
_meanings: dict[str, Meaning] = {}


def runs(*names: str) -> Callable[[_Meaning], _Meaning]:
    def register(meaning: _Meaning) -> _Meaning:
        _meanings.update(dict.fromkeys(names, meaning))
        return meaning

    return register


def define(prefix: str, meanings: Mapping[str, Meaning]) -> None:
    _meanings.update({prefix + name: meaning for name, meaning in meanings.items()})


def meaning_of(name: str) -> Meaning | None:
    if name not in _meanings and (dialect := name.partition(".")[0]) in _DIALECTS:
        importlib.import_module(f"{__package__}.semantics.{dialect}")
    return _meanings.get(name)
