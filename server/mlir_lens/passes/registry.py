"""The passes and named pipelines that `opt` and the preview can run, under mlir-opt's names."""

import dataclasses
import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, get_origin

from mlir_lens.ir import Operation
from mlir_lens.passes import conversions, transforms

_Run = TypeVar("_Run", bound=Callable[..., None])
_BOOLEANS = {"": True, "true": True, "1": True, "false": False, "0": False}


class PipelineError(Exception):
    """A pass or an option is not known, or a pipeline is malformed."""


@dataclass(frozen=True)
class NoOptions:
    pass


class Stage(NamedTuple):
    """A pass in a named pipeline."""

    name: str
    options: Mapping[str, object] = MappingProxyType({})
    """By the names of their fields."""
    nesting: tuple[str, ...] = ()


_Expand = TypeVar("_Expand", bound=Callable[..., Iterable[Stage]])


@dataclass(frozen=True)
class Flag:
    """What can be named in a pipeline."""

    name: str
    summary: str
    anchor: str | None
    """The name or trait of the op that it runs on. None for any."""
    options: type

    def configured(self, written: Mapping[str, str]) -> Any:
        """Its options, from their text. A few of mlir-opt's have underscores in their names."""
        written = {key.replace("_", "-"): text for key, text in written.items()}
        types = {field.name.replace("_", "-"): field.type for field in dataclasses.fields(self.options)}
        if unknown := written.keys() - types.keys():
            known = f"its options are {', '.join(types)}" if types else "it has none"
            raise PipelineError(f"no such option {min(unknown)} for {self.name}; {known}")
        values = {}
        for key, text in written.items():
            try:
                values[key.replace("-", "_")] = _option_value(types[key], text)
            except (KeyError, ValueError):
                raise PipelineError(f"'{text}' is not a value for option {key} of {self.name}") from None
        return self.options(**values)


@dataclass(frozen=True)
class Pass(Flag):
    run: Callable[[Operation, Any], None]


@dataclass(frozen=True)
class NamedPipeline(Flag):
    stages: Callable[[Any], Iterable[Stage]]


def _option_value(type: Any, text: str) -> Any:
    if get_origin(type) is tuple:
        return tuple(_option_value(type.__args__[0], item) for item in text.split(",") if item)
    return _BOOLEANS[text.lower()] if type is bool else type(text)


_passes: dict[str, Pass | NamedPipeline] = {}


def _summary(function: Callable[..., object]) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0]


def registers_pass(name: str, *, anchor: str | None = None, options: type = NoOptions) -> Callable[[_Run], _Run]:
    """For `(op, options) -> None`, whose docstring is its summary.

    `options` is a dataclass of `bool`, `int`, `str`, `StrEnum` and `tuple[...]` fields that all have defaults.
    """

    def register(run: _Run) -> _Run:
        _passes[name] = Pass(name, _summary(run), anchor, options, run)
        return run

    return register


def registers_pipeline(name: str, *, options: type) -> Callable[[_Expand], _Expand]:
    """The same for `(options) -> stages`."""

    def register(stages: _Expand) -> _Expand:
        _passes[name] = NamedPipeline(name, _summary(stages), "builtin.module", options, stages)
        return stages

    return register


@cache
def all_passes() -> Mapping[str, Pass | NamedPipeline]:
    for package in (conversions, transforms):
        for module in pkgutil.iter_modules(package.__path__):
            importlib.import_module(f"{package.__name__}.{module.name}")
    importlib.import_module(f"{__package__}.named_pipelines")
    return _passes
