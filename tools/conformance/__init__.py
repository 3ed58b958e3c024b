"""Scores mlir-lens against mlir-opt on public files. The expected result always comes from running mlir-opt."""

from collections.abc import Callable, Iterator

from tools.conformance import checks, in_place, passes, reading
from tools.conformance.trial import Row, Trial

MODES: dict[str, Callable[[Trial], Iterator[Row]]] = {
    "read": reading.read,
    "dumps": reading.dumps,
    "bytecode": reading.bytecode,
    "reject": reading.reject,
    "mutate": reading.mutate,
    "linalg": reading.linalg,
    "recover": reading.recover,
    "wild": reading.wild,
    "inline": in_place.inline,
    "lower": passes.lower,
    "checks": checks.checks,
}
