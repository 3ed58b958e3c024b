"""Runs the ops of plug-ins: by a function of theirs, or by what they have told the analyses."""

from mlir_lens.interfaces.running import Does, RunsBy
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation
from mlir_lens.ir.plugins import PrintingAside
from mlir_lens.simulator.clock import Fence
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.plugins import deeds, functions
from mlir_lens.simulator.plugins.blaming import blaming
from mlir_lens.simulator.semantics.common import groups
from mlir_lens.simulator.values import Datum


class _Deeds(dict[Operation, list[object]]):
    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self._machine = machine

    def __missing__(self, op: Operation) -> list[object]:
        """Of two statements of one kind, the first counts, as it does for the analyses."""
        found: dict[type, object] = {}
        for function in op.kind.hooks(Does):
            with blaming(function, self._machine), PrintingAside():
                deed = function.call(op)
            found.setdefault(type(deed), deed)
        self[op] = list(found.values())
        return self[op]


def _meet(machine: Machine, group: Level) -> None:
    if group is Level.WORKGROUP:
        groups.meet_block(machine, Fence())
    else:
        groups.require_all(machine, groups.subgroup_size(machine), "barrier")
        machine.clock.meet_subgroup(machine.active)


def run(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    stated = machine.unit(_Deeds)[op]
    group = next((each for each in stated if isinstance(each, Level)), None)
    if group is not None:
        _meet(machine, group)
    if function := RunsBy.of(op.kind):
        results = functions.run(function, op, machine, operands, group)
        if group is not None:
            _meet(machine, group)
        return results
    if len(stated) > 1 or (group is not None and (op.operands or op.results or op.regions)):
        raise Unsupported(deeds.NOT_ALL_SAID)
    return deeds.run(stated[0], op, machine) if group is None else None
