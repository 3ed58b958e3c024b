"""The passes and options that a mend may use. Whether one helps is found by running it."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from enum import Enum

from mlir_lens.analysis.targets import ChipChoice, declared_targets
from mlir_lens.analysis.vendors import first_vendor_of
from mlir_lens.catalog.passes import passes_of
from mlir_lens.explaining.kernels import TO_BINARY
from mlir_lens.explaining.leftovers import KERNELS
from mlir_lens.explaining.machine import Machine, Obstacle, Pipeline, State
from mlir_lens.ir import FunctionType, Operation, TensorType, TypeAttr
from mlir_lens.passes.invocations import Invocation
from mlir_lens.passes.plugins.declared import lowerings_in
from mlir_lens.passes.registry import Pass, all_passes
from mlir_lens.passes.validity import BOOLEANS, option_fault
from mlir_lens.releases import BASE
from mlir_lens.targets import DEFAULT_CHIPS, Chip, UnknownChip, Vendor, chip_named

_CHIP_OPTIONS = ("chip", "chipset", "cubin-chip")
_PTX_OPTIONS = ("features", "cubin-features")
_USUAL_PTX = "+ptx80"
_VENDOR_WORDS = {Vendor.NVIDIA: {"nvvm", "nvgpu"}, Vendor.AMD: {"rocdl", "amdgpu"}}
_CHOICES = re.compile(r"^test-|spirv|-to-gpu$|^gpu-(map|eliminate)-|^symbol-|^cse$|^lower-host-")
"""Passes that decide where code runs or what is kept. That is for the user to say."""
_FOR_DEBUGGING = re.compile(r"test|print|dump|debug")
_TO_KERNELS = ("gpu-map-parallel-loops", "convert-parallel-loops-to-gpu")
"""Such a choice is made by a pipeline that goes on to lower kernels."""
_TOWARDS_LLVM = r"(?:llvm|scf|cf|loops|standard|funcs|arith|memref|nvvm|rocdl|amdgpu)"
_TO_LIBM = "convert-math-to-libm"
_BUFFERIZE = Invocation("one-shot-bufferize", "bufferize-function-boundaries")
_NEEDS_NO_TOOLKIT = {TO_BINARY: {"format": "isa"}}


def options_of(invocation: Invocation) -> dict[str, str]:
    return dict(invocation.written_options())


def with_options(invocation: Invocation, changes: Mapping[str, str | None]) -> Invocation:
    """None takes an option away."""
    options = {**options_of(invocation), **changes}
    words = (
        key if value == "" else f"{key}={{{value}}}" if " " in value else f"{key}={value}"
        for key, value in options.items()
        if value is not None
    )
    return invocation._replace(options=" ".join(words))


def _declared(name: str) -> dict[str, dataclasses.Field[object]]:
    own = all_passes().get(name)
    return {each.name.replace("_", "-"): each for each in dataclasses.fields(own.options)} if own else {}


def _has_tensors(op: Operation | None) -> bool:
    """As operands, as results, or in its signature."""
    if op is None:
        return False
    stated = op.attributes.get("function_type")
    signature = stated.value if isinstance(stated, TypeAttr) else None
    declared = (*signature.inputs, *signature.results) if isinstance(signature, FunctionType) else ()
    return any(isinstance(each, TensorType) for each in (*op.operand_types, *op.result_types, *declared))


def _to_agree_on(pipeline: Pipeline) -> list[tuple[str, str]]:
    """The options that decide what a type becomes."""
    written = dict.fromkeys(pair for each in pipeline for pair in each.written_options())
    return [(key, value) for key, value in written if "index" in key or "bare" in key]


def _is_bare(key: str, value: str) -> bool:
    return "bare" in key and BOOLEANS.get(value, False)


def _named_chips(pipeline: Pipeline, start: State) -> Iterator[Chip]:
    for value in (value for each in pipeline for key, value in each.written_options() if key in _CHIP_OPTIONS):
        try:
            yield chip_named(value)
        except UnknownChip:
            continue
    for module in (op for op in start.marks if op.name == KERNELS):
        yield from (chip for _, chip in declared_targets(module) if isinstance(chip, Chip))


class Candidates:
    def __init__(self, machine: Machine, pipeline: Pipeline, chips: ChipChoice) -> None:
        self._machine, self._written = machine, pipeline
        named = [chip for chip in (chips.forced, *_named_chips(pipeline, machine.start)) if chip]
        words = {word for each in pipeline for word in each.name.split("-")}
        words |= {mark.name.partition(".")[0] for mark in machine.start.forms}
        hinted = next((vendor for vendor, own in _VENDOR_WORDS.items() if own & words), None)
        vendor = hinted or (named[0].vendor if named else first_vendor_of(machine.start.marks))
        vendor = vendor or (chips.fallback.vendor if chips.fallback else Vendor.NVIDIA)
        usable = (chip for chip in (*named, chips.fallback) if chip and chip.vendor is vendor)
        self.chip = next(usable, DEFAULT_CHIPS[vendor])
        self.is_chip_assumed = self.chip not in (*named, chips.fallback)
        self.expects_kernels = "gpu" in {word for each in pipeline for word in each.name.split("-")}
        self._has_gpu_code = bool(words & {"gpu"}.union(*_VENDOR_WORDS.values()))
        self._foreign = set().union(*(own for other, own in _VENDOR_WORDS.items() if other is not vendor))

    def passes_for(self, obstacle: Obstacle, state: State) -> list[Invocation]:
        """Without options or nesting. The likeliest come first: those that are named after the op's dialect."""
        dialect = "unrealized" if obstacle.is_cast else obstacle.mark.name.partition(".")[0].replace("_", "-")
        written = [each.name for each in self._written]
        upstream, outside = passes_of(self._machine.release or BASE), self._machine.outside
        names = [name for name, own in all_passes().items() if isinstance(own, Pass) and name in upstream]
        lowers_it = re.compile(rf"convert-{re.escape(dialect)}-to-{_TOWARDS_LLVM}|{re.escape(dialect)}-expand(-ops)?")
        names += filter(lowers_it.fullmatch, outside.passes if outside else upstream)
        names = [name for name in names if not _CHOICES.search(name) and not self._foreign & set(name.split("-"))]
        if not self._has_gpu_code:
            names = [name for name in names if not {"gpu", "nvvm", "rocdl"} & set(name.split("-"))]
            names += [_TO_LIBM] * (dialect == "math")
        names += _TO_KERNELS if self.expects_kernels and not state.launches else ()

        def unlikelihood(name: str) -> tuple[bool, ...]:
            is_named_so = f"-{dialect}-" in f"-{name}-" and name != _TO_LIBM
            is_conversion = "-to-" in name or "lower" in name
            return (
                name == "canonicalize",
                not is_named_so,
                name not in all_passes(),
                not is_conversion,
                name not in written,
            )

        found = [Invocation(name) for name in sorted(dict.fromkeys([*names, *written]), key=unlikelihood)]
        lowerings = lowerings_in(self._machine.context).for_name(obstacle.mark.name)
        found[:0] = map(Invocation, dict.fromkeys(each.pass_name for each in lowerings))
        has_tensors = _has_tensors(state.op_with(obstacle.mark))
        return [_BUFFERIZE, *found] if has_tensors and _BUFFERIZE.name not in written else found

    @staticmethod
    def across_functions(pipeline: Pipeline, state: State) -> Iterator[Pipeline]:
        """Bufferization leaves the tensors that functions take and return, unless it is told otherwise."""
        if any(_has_tensors(op) for op in state.marks if op.name == "func.func"):
            for at, each in enumerate(pipeline):
                if each.name == _BUFFERIZE.name and not BOOLEANS.get(options_of(each).get(_BUFFERIZE.options, "0")):
                    whole = with_options(each, options_of(_BUFFERIZE))._replace(nesting=None)
                    yield (*pipeline[:at], whole, *pipeline[at + 1 :])

    def configured(self, new: Invocation, pipeline: Pipeline) -> Invocation:
        """With the chip, and with the options that the other passes have and that it must agree with."""
        declared = _declared(new.name)
        agreed = {key: value for key, value in _to_agree_on(pipeline) if key in declared}
        for_kernels = tuple(each for each in pipeline if "gpu" in each.name.split("-"))
        if "gpu" in new.name.split("-") and any(_is_bare(*option) for option in _to_agree_on(for_kernels)):
            agreed |= {key: "" for key in declared if "bare" in key and "host" not in key}
        chip = {key: self.chip.processor for key in _CHIP_OPTIONS if key in declared}
        return with_options(new, {**agreed, **chip, **self._ptx(declared), **_NEEDS_NO_TOOLKIT.get(new.name, {})})

    def _ptx(self, declared: Mapping[str, object]) -> dict[str, str]:
        is_needed = self.chip.vendor is Vendor.NVIDIA and any(key in declared for key in _CHIP_OPTIONS)
        return {key: _USUAL_PTX for key in _PTX_OPTIONS if key in declared and is_needed}

    def variants(self, invocation: Invocation) -> Iterator[Invocation]:
        """With one option more, or else one less. A chip that the user has named stays."""
        declared, written = _declared(invocation.name), options_of(invocation)
        changes: list[Mapping[str, str | None]] = []
        if keys := [key for key in _CHIP_OPTIONS if key in declared]:
            changes += [{keys[0]: self.chip.processor}, {keys[0]: self.chip.processor, **self._ptx(declared)}]
        for key, field in ((key, field) for key, field in declared.items() if key not in written):
            if isinstance(field.default, Enum):
                changes += ({key: case.value} for case in type(field.default) if case is not field.default)
            elif field.default is False:
                changes.append({key: ""})
        if not declared and (facts := passes_of(self._machine.release or BASE).get(invocation.name)):
            unset = (key for key, option in facts.options.items() if option.default == "false" and key not in written)
            changes += ({key: ""} for key in unset if not _FOR_DEBUGGING.search(key))
        changes += ({key: None} for key in written if key not in (*_CHIP_OPTIONS, "format", "cubin-format"))
        changes.sort(key=lambda change: any("host" in key for key in change))  # that would change it for its callers
        for variant in dict.fromkeys(with_options(invocation, change) for change in changes):
            if options_of(variant) != written and not option_fault(variant, self._machine.release or BASE):
                yield variant

    def agreements(self, pipeline: Pipeline) -> Iterator[Pipeline]:
        """With such an option of one pass given to all that take it."""
        for key, value in _to_agree_on(pipeline):
            yield tuple(with_options(each, {key: value}) if key in _declared(each.name) else each for each in pipeline)
