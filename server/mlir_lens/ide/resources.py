"""What each kernel uses on its chip: registers, shared memory, spills and occupancy."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.vendors import first_vendor_of, vendor_of
from mlir_lens.backends import toolchain
from mlir_lens.backends.compilation import Job
from mlir_lens.backends.excerpts import LAUNCH
from mlir_lens.backends.results import BackendError, Compiled, MissingExtra, Resources
from mlir_lens.document import Chunk, Document
from mlir_lens.document.problems import span_of
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.costs.kernels import Kernel, occupancy_of
from mlir_lens.ide.costs.wording import occupancy_in_words, registers_in_words, share_of
from mlir_lens.ide.lowerings import op_at
from mlir_lens.ide.preview.generation import HasError, length_of, unit_for
from mlir_lens.ide.preview.subjects import Subject, kernels
from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.targets import Chip, Vendor
from mlir_lens.targets.occupancy import Occupancy
from mlir_lens.text.edits import Span

MOST_TEXT = 50_000
"""Nobody has asked for these figures, so they must not keep a core busy at each key."""
_LONGEST_SEARCHED = 200_000
"""In a longer file, a kernel's ops are looked at only when its figures are wanted, and it gets those of one chip."""
_LONGEST_REASON = 40
_KIB = 1024
_LAUNCH = re.compile(rf"{re.escape(LAUNCH)}\b")


class Gauge(NamedTuple):
    """A kernel or a `gpu.launch`, on one chip."""

    chunk: Chunk
    op: Operation
    chip: Chip

    @property
    def span(self) -> Span:
        return span_of(self.op).shifted(self.chunk.start)

    @property
    def name(self) -> str:
        """It outlasts most edits. Launches are told apart by their place among the ops beside them."""
        beside = [op for op in self.op.block.ops if op.name == LAUNCH] if self.op.block else []
        return f"{Subject(self.chunk, self.op).symbol}#{beside.index(self.op) if self.op in beside else 0}"


class Order(NamedTuple):
    """All that the figures of a gauge come from, as plain data."""

    job: Job
    kernel: str | None
    block: Triple | None
    added_bytes: int | None


class Summary(NamedTuple):
    title: str
    """It shares its line with the kernel's other lenses, so it is short."""
    details: str | None = None


def _launches(chunk: Chunk) -> Iterator[Operation]:
    items = (chunk.source.root.item_at(found.start() + 1) for found in _LAUNCH.finditer(chunk.text))
    return (item.op for item in dict.fromkeys(items) if isinstance(item, OpItem) and item.op.name == LAUNCH)


def _chips(op: Operation, chips: ChipChoice, required: Vendor | None) -> list[Chip]:
    """The first of each vendor's. A target that is not known has none."""
    vendors = [required] if required else dict.fromkeys(chip.vendor for chip in targets_at(op, chips).chips)
    return [chip for vendor in vendors for chip in targets_at(op, chips, vendor).chips[:1]]


def gauges(document: Document, chips: ChipChoice) -> Iterator[Gauge]:
    """Only for the chips whose compilers are installed."""
    if not toolchain.has_llvmlite():
        return iter(())
    return _gauges(document, chips, {Vendor.AMD, Vendor.NVIDIA} if toolchain.ptxas() else {Vendor.AMD})


def _gauges(document: Document, chips: ChipChoice, vendors: set[Vendor]) -> Iterator[Gauge]:
    is_long = document.buffer.length > _LONGEST_SEARCHED
    launches = ((chunk, op) for chunk in document.chunks for op in _launches(chunk))
    for chunk, op in (*kernels(document), *launches):
        required = vendor_of(op) if is_long else first_vendor_of(op.walk())
        usable = [Gauge(chunk, op, chip) for chip in _chips(op, chips, required) if chip.vendor in vendors]
        yield from usable[:1] if is_long else usable


def gauge_at(document: Document, offset: int, vendor: Vendor, chips: ChipChoice) -> Gauge | None:
    """The vendor gives way to one that the kernel's ops require."""
    op, chunk = op_at(document, offset), document.chunk_at(offset)
    if op is None or not (op.name == LAUNCH or Subject(chunk, op).is_kernel):
        return None
    return next((Gauge(chunk, op, chip) for chip in _chips(op, chips, first_vendor_of(op.walk()) or vendor)), None)


def order_at(document: Document, offset: int, vendor: Vendor, chips: ChipChoice) -> Order | Summary:
    """Of the gauge there, or what stands in for its figures. It has no line table, so a kernel may move freely."""
    gauge = gauge_at(document, offset, vendor, chips)
    assert gauge
    chunk, op, chip = gauge
    if length_of(chunk, op) > MOST_TEXT:
        return _instead(chip, "too long to compile while typing")
    try:
        job = Job(unit_for(document, chunk, op, chip.vendor, chips, has_line_table=False), wants_resources=True)
    except HasError:
        return _instead(chip, "no figures until the errors are fixed")
    except CannotRewrite as refusal:
        return _instead(chip, refusal)
    kernel = Kernel(chunk, op, ChipChoice(chip))
    return Order(job, op.symbol_name, kernel.block, kernel.added_bytes)


def _instead(chip: Chip, reason: Exception | str) -> Summary:
    text = " ".join((reason.need if isinstance(reason, MissingExtra) else str(reason)).split())
    if len(text) <= _LONGEST_REASON:
        return Summary(f"{chip.name}: {text}")
    return Summary(f"{chip.name}: {text[:_LONGEST_REASON]}...", text)


def _briefly(size: int) -> str:
    return f"{size} B" if size < _KIB else f"{size / _KIB:.3g} KiB"


def _title(chip: Chip, used: Resources, memory: int, occupancy: Occupancy | None) -> str:
    figures = [f"{used.registers} {'VGPR' if chip.vendor is Vendor.AMD else 'reg'}{'s' * (used.registers != 1)}"]
    figures += [_briefly(memory)] if memory else []
    figures += ["spills"] if used.spill_stores else []
    figures += [share_of(occupancy)] if occupancy else []
    return f"{chip.name}: {', '.join(figures)}"


def summary(order: Order, outcome: Compiled | BackendError) -> Summary:
    """An outlined kernel has no name to give, and is the only one."""
    chip = order.job.unit.machine.chip
    if isinstance(outcome, BackendError):
        return _instead(chip, outcome)
    used = outcome.kernels.get(order.kernel or next(iter(outcome.kernels), ""))
    if outcome.shortfall or used is None or used.registers is None:
        return _instead(chip, outcome.shortfall or "the compiler gave no figures")
    memory = (used.shared_memory or 0) + (order.added_bytes or 0)
    occupancy = None if order.added_bytes is None else occupancy_of(chip, order.block, memory, used)
    details = [", ".join((f"{memory:,} B of workgroup memory", *registers_in_words(used, chip)))]
    details += occupancy_in_words(occupancy) if occupancy else ["the occupancy depends on how it is launched"]
    details += [f"at most {used.occupancy} waves fit on a SIMD"] if used.occupancy and not occupancy else []
    return Summary(_title(chip, used, memory, occupancy), "\n".join(details))
