"""The passes and named pipelines that `opt` and the preview can run, under mlir-opt's names."""

import dataclasses
import importlib
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple, get_origin

from mlir_lens.ir import Operation
from mlir_lens.passes import conversions, transforms
from mlir_lens.passes.invocations import PipelineError as PipelineError
from mlir_lens.passes.invocations import items_of
from mlir_lens.passes.validity import BOOLEANS

_OTHER_MODULES = ("mlir_lens.passes.named_pipelines", "mlir_lens.backends.module_to_binary")
_WITH_UNDERSCORES = ("spirv-attach-target",)
"""mlir-opt takes their options in that spelling only."""


@dataclass(frozen=True)
class NoOptions:
    pass


class Stage(NamedTuple):
    """A pass in a named pipeline."""

    name: str
    options: Mapping[str, object] = MappingProxyType({})
    """By the names of their fields."""
    nesting: tuple[str, ...] = ()


@dataclass(frozen=True)
class Flag:
    """What can be named in a pipeline."""

    name: str
    summary: str
    anchor: str | None
    """The name or trait of the op that it runs on. None for any."""
    options: type

    def _key(self, field: str) -> str:
        return field if self.name in _WITH_UNDERSCORES else field.replace("_", "-")

    @property
    def option_types(self) -> dict[str, Any]:
        """By the names that mlir-opt has for them."""
        return {self._key(field.name): field.type for field in dataclasses.fields(self.options)}

    def values_of(self, options: object) -> dict[str, object]:
        return {self._key(field): value for field, value in vars(options).items()}

    def configured(self, written: Mapping[str, str]) -> Any:
        """Its options, from their text."""
        types = self.option_types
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

    def __call__(self, op: Operation, options: object = None) -> None:
        self.run(op, options or self.options())


@dataclass(frozen=True)
class NamedPipeline(Flag):
    stages: Callable[[Any], Iterable[Stage]]


def _option_value(type: Any, text: str) -> Any:
    if get_origin(type) is tuple:
        return tuple(_option_value(type.__args__[0], item) for item in items_of(text))
    if type is int:
        return int(re.sub(r"^(-?)0(?=\d)", r"\g<1>0o", text), 0)
    return BOOLEANS[text] if type is bool else type(text)


def summary_of(function: Callable[..., object]) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0]


def defines_pass(
    name: str, *, anchor: str | None = None, options: type = NoOptions
) -> Callable[[Callable[[Operation, Any], None]], Pass]:
    """Makes a `Pass` of `(op, options) -> None`, whose docstring is its summary.

    `options` is a dataclass of `bool`, `int`, `str`, `StrEnum` and `tuple[...]` fields that all have defaults.
    """
    return lambda run: Pass(name, summary_of(run), anchor, options, run)


def defines_pipeline(name: str, *, options: type) -> Callable[[Callable[[Any], Iterable[Stage]]], NamedPipeline]:
    """The same for `(options) -> stages`."""
    return lambda stages: NamedPipeline(name, summary_of(stages), "builtin.module", options, stages)


@cache
def all_passes() -> Mapping[str, Pass | NamedPipeline]:
    """Those among the globals of each conversion and transform, and of `_OTHER_MODULES`. A plug-in's are not."""
    found = (pkgutil.iter_modules(package.__path__, f"{package.__name__}.") for package in (conversions, transforms))
    modules = map(importlib.import_module, [*(module.name for module in chain(*found)), *_OTHER_MODULES])
    values = (value for module in modules for value in vars(module).values())
    return MappingProxyType({value.name: value for value in values if isinstance(value, Pass | NamedPipeline)})
