"""Imports what pygls needs, without the work that a session has no use for.

attrs generates and compiles the methods of each of lsprotocol's 554 classes, which takes longer than all our other
imports together. A session uses a few dozen, so each is completed when it is first used.
"""

import importlib
import sys
from typing import Any

import attrs

_TYPES = "lsprotocol.types"


def _complete(cls: Any) -> None:
    del cls.__init__, cls.__attrs_attrs__
    attrs.define(cls, slots=False)  # with slots, it would make another class
    attrs.resolve_types(cls, vars(sys.modules[_TYPES]))


class _Missing:
    """Stands in for a member that attrs adds."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, cls: type) -> object:
        _complete(cls)
        return getattr(cls if instance is None else instance, self._name)


def _defer(cls: Any) -> Any:
    cls.__init__, cls.__attrs_attrs__ = _Missing("__init__"), _Missing("__attrs_attrs__")
    return cls


def _import_message_types() -> None:
    define, attrs.define = attrs.define, _defer  # type: ignore[assignment]
    try:
        importlib.import_module(_TYPES)
    finally:
        attrs.define = define
    # Or its converter would resolve the annotations of every class, and so complete it.
    vars(importlib.import_module("lsprotocol._hooks"))["_resolved_forward_references"] = True


def _import_asyncio_without_tls() -> None:
    """OpenSSL takes 4 MB, and the server opens no socket. asyncio is written to do without it."""
    sys.modules["ssl"] = None  # type: ignore[assignment]  # which makes importing it fail
    try:
        importlib.import_module("asyncio")
    finally:
        del sys.modules["ssl"]


def prepare_for_pygls() -> None:
    """For a process of our own, before it has other threads or imports pygls."""
    if _TYPES not in sys.modules:
        _import_message_types()
    if "ssl" not in sys.modules:
        _import_asyncio_without_tls()
