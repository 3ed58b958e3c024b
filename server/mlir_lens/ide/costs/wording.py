"""Costs and occupancy in words, for the report, the hints and the lens alike."""

from collections.abc import Iterator

from mlir_lens.analysis.costs.counting import Conflict, Cost
from mlir_lens.backends.results import Resources
from mlir_lens.ide.markdown import counted
from mlir_lens.targets import Chip, Vendor
from mlir_lens.targets.occupancy import Occupancy, Resource


def cost_in_words(cost: Cost) -> str:
    if isinstance(cost, Conflict):
        return f"{cost.ways}-way bank conflict" if cost.ways > 1 else "no bank conflict"
    needed = "" if cost.sectors == cost.ideal_sectors else f" instead of {cost.ideal_sectors}"
    return counted(cost.sectors, "sector") + needed


def registers_in_words(used: Resources, chip: Chip) -> Iterator[str]:
    if used.registers is not None:
        yield counted(used.registers, "VGPR" if chip.vendor is Vendor.AMD else "register")
    if used.scalar_registers is not None:
        yield counted(used.scalar_registers, "SGPR")
    if used.spill_stores is not None:
        yield f"{used.spill_stores:,} B spilled" if used.spill_stores else "no spills"
    if used.stack:
        yield f"{used.stack:,} B stack"


def share_of(occupancy: Occupancy) -> str:
    return f"{occupancy.subgroups / occupancy.most_subgroups:.0%}"


def _saving(resource: Resource, amount: int) -> str:
    if resource is Resource.MEMORY:
        return f"{amount:,} B less {resource}"
    return f"{amount} {resource[:-1] if amount == 1 else resource} fewer"


def occupancy_in_words(occupancy: Occupancy) -> Iterator[str]:
    blocks = f"{counted(occupancy.blocks, 'block')} on each {occupancy.unit}"
    yield f"occupancy {share_of(occupancy)}: {blocks}, limited by {' and '.join(occupancy.limited_by)}"
    if occupancy.savings:
        yield f"{' and '.join(_saving(*each) for each in occupancy.savings.items())} would gain a block"
