"""Shows what the lanes of a subgroup held."""

from collections.abc import Sequence
from itertools import groupby

from mlir_lens.simulator.options import Watch

IDLE = "-"
_WIDEST_ROW = 88


def heading(watch: Watch) -> str:
    return f"subgroup {watch.subgroup} of block {watch.block}"


def lane_rows(texts: Sequence[str | None]) -> list[str]:
    """Each row starts with the numbers of its lanes. Rows that hold one value throughout are joined."""
    cells = [IDLE if text is None else text for text in texts]
    width = max(map(len, cells))
    count = next((count for count in (16, 8, 4, 2) if count * (width + 1) <= _WIDEST_ROW), 1)
    chunks = [(start, cells[start : start + count]) for start in range(0, len(cells), count)]
    rows = []
    for only, run in groupby(chunks, key=lambda chunk: chunk[1][0] if len(set(chunk[1])) == 1 else chunk[0]):
        (first, shown), *others = run
        last = first + len(shown) + sum(len(more) for _, more in others) - 1
        lanes = f"{first}-{last}" if last > first else str(first)
        body = (
            f"all {only}" if isinstance(only, str) and last > first else " ".join(cell.rjust(width) for cell in shown)
        )
        rows.append(f"{lanes:>5} | {body}")
    return rows
