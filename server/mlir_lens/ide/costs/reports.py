"""All the figures of one kernel, as text and as JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mlir_lens.analysis.costs.counting import Conflict, Traffic
from mlir_lens.analysis.costs.kernels import AccessCost
from mlir_lens.analysis.costs.tallies import Doubt
from mlir_lens.backends.results import Resources
from mlir_lens.ide.costs.kernels import Kernel, occupancy_of
from mlir_lens.ide.costs.wording import cost_in_words, occupancy_in_words, registers_in_words
from mlir_lens.ir import Operation
from mlir_lens.targets.occupancy import Occupancy
from mlir_lens.text.buffer import Buffer

Json = dict[str, Any]


class KernelReport(NamedTuple):
    kernel: Kernel
    text: Buffer
    accesses: list[AccessCost]
    is_too_large_for_races: bool
    used: Resources | None
    remarks: list[str]
    """Such as why the compiler's figures are missing."""

    @property
    def name(self) -> str:
        """With the modules around it. A launch has that of its function."""
        ops = reversed([self.kernel.op, *self.kernel.op.ancestors()])
        return "::".join(op.symbol_name for op in ops if op.symbol_name is not None)

    @property
    def workgroup_bytes(self) -> int | None:
        added = self.kernel.added_bytes
        return None if added is None else self.kernel.static_bytes + added

    @property
    def occupancy(self) -> Occupancy | None:
        """The compiler drops the workgroup memory that nothing reads, and aligns the rest."""
        kernel, memory = self.kernel, self.workgroup_bytes
        if memory is not None and self.used and self.used.shared_memory is not None:
            memory += self.used.shared_memory - kernel.static_bytes
        return occupancy_of(kernel.chip, kernel.block, memory, self.used) if kernel.chip else None

    @property
    def over_budget(self) -> list[str]:
        """What there is no verdict on."""
        has_no_costs = any(access.doubt is Doubt.BUDGET for access in self.accesses)
        return ["costs"] * has_no_costs + ["races"] * self.is_too_large_for_races

    def _place(self, op: Operation) -> tuple[int, int]:
        line, column = self.text.position(self.kernel.span_of(op).start)
        return line + 1, column + 1

    def notes(self) -> Iterator[str]:
        kernel = self.kernel
        if kernel.chip is None:
            yield next((target.reason for target in kernel.targets.unknown), "the module is for another vendor's chips")
        elif not kernel.targets.are_named:
            yield f"no chip is named, so this is for {kernel.chip.name}; choose one with --target"
        if kernel.block is None:
            is_assumed = any(access.cost and not access.doubt for access in self.accesses)
            assumption = ", so a row is taken to fill a subgroup" * is_assumed
            yield f"the size of the block is not stated{assumption}; give it with --block"
        if kernel.added_bytes is None:
            yield "a launch adds workgroup memory of a size that is not known; give it with --shared-memory"
        if self.used and (left := self.used.shared_memory) is not None and left < kernel.static_bytes:
            yield f"the occupancy goes by the {left:,} B of declared workgroup memory that are left after optimization"
        if self.over_budget:
            subjects = " or ".join(self.over_budget)
            yield f"the kernel is too large for the budget of the analysis, so there is no verdict on its {subjects}"
        yield from self.remarks

    def _access_as_json(self, access: AccessCost) -> Json:
        (op, space), cost, doubt, _ = access
        line, column = self._place(op)
        return {
            **{"line": line, "column": column, "op": op.name, "space": space},
            "bank_conflict_ways": cost.ways if isinstance(cost, Conflict) else None,
            "sectors": cost.sectors if isinstance(cost, Traffic) else None,
            "ideal_sectors": cost.ideal_sectors if isinstance(cost, Traffic) else None,
            "is_from_a_run": bool(cost and doubt),
            "unknown_because": None if cost else doubt,
        }

    def as_json(self) -> Json:
        kernel, used, occupancy = self.kernel, self.used, self.occupancy
        return {
            "name": self.name,
            "line": self._place(kernel.op)[0],
            "target": kernel.chip and kernel.chip.name,
            "block": kernel.block,
            "workgroup_bytes": self.workgroup_bytes,
            "registers": used and used.registers,
            "scalar_registers": used and used.scalar_registers,
            "spilled_bytes": used and used.spill_stores,
            "occupancy": occupancy
            and {
                "blocks_per_unit": occupancy.blocks,
                "limited_by": occupancy.limited_by,
                "subgroups_per_unit": occupancy.subgroups,
                "most_subgroups_per_unit": occupancy.most_subgroups,
                "savings_for_a_block": occupancy.savings,
            },
            "accesses": list(map(self._access_as_json, self.accesses)),
            "over_budget": self.over_budget,
            "notes": list(self.notes()),
        }

    def _heading(self) -> str:
        kernel = self.kernel
        subject = f"@{self.name}" if kernel.op.symbol_name else f"the launch in @{self.name}"
        blocks = f", in blocks of {' x '.join(map(str, kernel.block))}" if kernel.block else ""
        return f"{subject}{f' on {kernel.chip.name}' if kernel.chip else ''}{blocks}"

    def lines(self, file_name: str) -> Iterator[str]:
        kernel, memory = self.kernel, self.workgroup_bytes
        yield f"{file_name}:{self._place(kernel.op)[0]}: {self._heading()}"
        figures = [f"{'at least ' * (memory is None)}{memory or kernel.static_bytes:,} B of workgroup memory"]
        figures += registers_in_words(self.used, kernel.chip) if self.used and kernel.chip else ()
        yield f"  {', '.join(figures)}"
        yield from (f"  {line}" for line in (occupancy_in_words(self.occupancy) if self.occupancy else ()))
        names = max((len(access.site.op.name) for access in self.accesses), default=0)
        digits = max((len(str(self._place(access.site.op)[0])) for access in self.accesses), default=0)
        for (op, space), cost, doubt, _ in self.accesses:
            verdict = cost_in_words(cost) + ", in the run" * bool(doubt) if cost else f"not known: {doubt}"
            yield f"  line {self._place(op)[0]:{digits}}  {op.name:{names}}  {space:9}  {verdict}"
        yield from (f"  note: {note}" for note in self.notes())
