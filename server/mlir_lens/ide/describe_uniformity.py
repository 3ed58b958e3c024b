"""Says whether a value in GPU code is the same for all threads."""

from functools import cached_property

from mlir_lens.analysis.intervals import Interval
from mlir_lens.analysis.kernels import convention_of, is_device_code, is_in_scalar_registers, is_kernel, shader_stage
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.analysis.uniformity.divergence import Cause, Divergence
from mlir_lens.document import Chunk
from mlir_lens.ide.markdown import code, paragraphs
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation, Value

_MOST_NODES = 400
"""A request must be answered at once."""
_TITLES = {
    Level.WORKGROUP: "**Uniform**: the same across the workgroup",
    Level.SUBGROUP: "**Subgroup-uniform**: the same across each subgroup",
    Level.LANE: "**Divergent**: may be different for each lane",
    None: "**Uniformity unknown**",
}
LABELS = {Level.WORKGROUP: "uniform", Level.SUBGROUP: "subgroup-uniform", Level.LANE: "divergent"}


class Inquiry:
    """Questions about one version of a chunk, which share their work."""

    def __init__(self, chunk: Chunk, choice: ChipChoice) -> None:
        self._chunk, self._choice = chunk, choice
        self._analyses: dict[Interval, Uniformity] = {}
        self._by_home: dict[Operation, Uniformity] = {}

    @cached_property
    def _program(self) -> Program:
        return Program(self._chunk.is_valid)

    def _analysis(self, home: Operation) -> Uniformity:
        if home not in self._by_home:
            sizes = targets_at(home, self._choice).subgroup_sizes
            if sizes not in self._analyses:
                self._analyses[sizes] = Uniformity(self._program, Ranges(self._program, sizes), _MOST_NODES)
            self._by_home[home] = self._analyses[sizes]
        return self._by_home[home]

    def divergence(self, value: Value) -> Divergence | None:
        """None outside GPU code."""
        if (home := self._program.home(self._program.block_of(value))) is None:
            return None
        analysis = self._analysis(home)
        divergence = analysis.of(value)
        if not (is_device_code(home) or divergence.evidence):
            return None
        return divergence if self._chunk.source.unread else analysis.in_context(divergence)

    def describe(self, value: Value) -> str | None:
        """As Markdown."""
        if (divergence := self.divergence(value)) is None:
            return None
        cause = divergence.cause if divergence.evidence is divergence.level else divergence.doubt
        is_own = (
            cause is not None and cause.place in (value, value.raw_owner) and divergence.evidence is divergence.level
        )
        return paragraphs(f"{_TITLES[divergence.level]}{'' if is_own else _because(cause)}.", self._registers(value))

    def _registers(self, value: Value) -> str | None:
        function = self._program.entered(value)
        if function is None or not (convention_of(function) or "").startswith("amdgpu_"):
            return None
        if is_kernel(function):
            return "A kernel's argument is loaded into scalar registers (SGPRs)."
        stage = shader_stage(function)
        subject = f"This argument of {'an' if stage == 'export' else 'a'} {stage} shader" if stage else "It"
        if is_in_scalar_registers(function, value.index):
            return f"{subject} is `inreg`, so it arrives in scalar registers (SGPRs)."
        return f"{subject} arrives in vector registers (VGPRs)."


def _because(cause: Cause | None) -> str:
    return f", since {code(cause.subject)} {cause.predicate}" if cause else ""
