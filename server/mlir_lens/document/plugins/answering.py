"""Which plug-ins speak of a text, and their answers."""

import importlib
import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from mlir_lens.ir import Interned
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.plugins import Plugin
from mlir_lens.syntax.context import Context

_Answer = TypeVar("_Answer")

EVERYTHING = ""
"""The key of an answer that is not for one op or dialect."""
_SHIPPED = {"triton": ("tt", "ttg", "ttng")}
"""Each is loaded for a text that uses one of these dialects, unless the user has a plug-in of its name."""
_DIALECT = re.compile(r"[#!](\w+)[.<]")


def plugins_for(context: Context, foreign: Collection[str]) -> Sequence[Plugin]:
    """`foreign` has the dialects that the text uses and the context lacks."""
    shipped = [
        importlib.import_module(f"mlir_lens.plugins.{name}").dialect._plugin  # noqa: SLF001
        for name, dialects in _SHIPPED.items()
        if any(each in foreign or context.has_dialect(each) for each in dialects)
        and all(each.name != name for each in context.plugins)
    ]
    return (*context.plugins, *shipped)


def plugins_about(value: Interned, context: Context) -> Sequence[Plugin]:
    return plugins_for(context, set(_DIALECT.findall(str(value))))


def answers(plugins: Sequence[Plugin], hook: Hook[_Answer], op_name: str = EVERYTHING) -> list[_Answer]:
    """Those for the op's name, then for its dialect, then for everything."""
    keys = dict.fromkeys((op_name, op_name.partition(".")[0], EVERYTHING))
    return [answer for key in keys for plugin in plugins for _, answer in plugin.by_name.get((hook, key), ())]
