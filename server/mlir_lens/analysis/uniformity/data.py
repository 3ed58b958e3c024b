"""The rules for the results of ops without regions, and for the arguments of functions and launches."""

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.analysis.kernels import is_in_scalar_registers, is_kernel, shader_stage
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges, predicate_of
from mlir_lens.analysis.uniformity.divergence import UNIFORM, Divergence, differing, unknown
from mlir_lens.analysis.uniformity.graph import Node, Reach, Rule, use, uses
from mlir_lens.analysis.uniformity.runs import BY_CHIP, Runs
from mlir_lens.interfaces.formulas import formula_of
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.kernels import id_in_argument, launches_its_body
from mlir_lens.interfaces.memory import Access, Allocation, Storage
from mlir_lens.interfaces.threads import FromLane, Id, Level, Register, Varying, register_read_by, variation_of
from mlir_lens.ir import Operation, Value

_MAY_DROP_DIFFERENCES = (
    *("div", "signed div", "floordiv", "ceildiv", "signed ceildiv", "shr", "signed shr"),
    *("and", "or", "xor", "mul", "sub"),
    *("affine.apply", "affine.delinearize_index"),
)


def _is_variable(op: Operation) -> bool:
    return Allocation.of(op.kind) is Storage.STACK


def _scalar_access(op: Operation) -> Access | None:
    """Where all that it does is to load or store what an address holds."""
    match accesses_of(op):
        case [access] if access.reads != access.writes and not access.indices and not access.span:
            return access
    return None


class Data:
    def __init__(self, program: Program, ranges: Ranges, runs: Runs) -> None:
        self._program, self._ranges, self._runs = program, ranges, runs

    def _is_one_subgroup(self, home: Operation | None) -> bool:
        count = self._ranges.thread_count(home)
        return count is not None and count <= self._ranges.subgroup_sizes.low

    def _per_subgroup(self, place: Operation | Value, home: Operation | None) -> Rule:
        return Rule() if self._is_one_subgroup(home) else Rule(own=differing(Level.SUBGROUP, place))

    def _shared_in_subgroup(self, op: Operation, inputs: list[Node]) -> Rule:
        return Rule() if self._is_one_subgroup(self._program.home(op.block)) else Rule(capped=inputs)

    def _register(self, register: Register, value: Value, place: Operation | Value, home: Operation | None) -> Rule:
        if register.id not in (Id.THREAD, Id.GLOBAL, Id.LANE, Id.SUBGROUP) or self._ranges.constant(value) is not None:
            return Rule()
        sizes = self._ranges.sizes(home, "block")
        if register.id is Id.GLOBAL and sizes[register.axis] == 1:
            return Rule()
        row = (sizes[0] or 1) * ((sizes[1] or 1) if register.axis == 2 else 1)
        if register.id is Id.SUBGROUP or (register.axis and row % self._ranges.subgroup_sizes.high == 0):
            return self._per_subgroup(place, home)
        divergence = differing(Level.LANE, place)
        is_unsure = register.axis and row % self._ranges.subgroup_sizes.low == 0
        return Rule(own=differing(Level.SUBGROUP, place).joined(unknown(place, BY_CHIP)) if is_unsure else divergence)

    def parameter(self, home: Operation, argument: Value) -> Rule:
        if launches_its_body(home):
            register = id_in_argument(home, argument.index)
            return self._register(register, argument, argument, home) if register else Rule()
        is_attribution = home.name == "gpu.func" and argument.index >= len(signature_of(home).inputs)
        if is_attribution or is_kernel(home, self._program) or is_in_scalar_registers(home, argument.index):
            return Rule()
        if shader_stage(home):
            return Rule(own=differing(Level.LANE, argument))
        return Rule(own=Divergence(parameters=frozenset({(argument, Level.LANE)})))

    def result(self, op: Operation, value: Value) -> Rule:
        home, known = self._program.home(op.block), self._ranges.known
        if register := register_read_by(op, known):
            return self._register(register, value, op, home)
        match variation_of(op, value.index, known):
            case Varying.AS_OPERANDS:
                return self._pure(op, value)
            case Varying.AS_ADDRESS:
                return self._load(op)
            case Varying.NEVER:
                return Rule()
            case Varying.PER_SUBGROUP:
                return self._per_subgroup(op, home)
            case Varying.PER_LANE:
                return Rule(own=differing(Level.LANE, op))
            case Varying.SHUFFLE:
                return Rule(uses(op))
            case Varying.BROADCAST:
                return self._shared_in_subgroup(op, uses(op))
            case Varying.REDUCTION if op.block:
                return self._shared_in_subgroup(op, [*uses(op), Reach(op.block)])
            case FromLane(moved, lane):
                return self._shared_in_subgroup(op, [use(moved, op)])._replace(inputs=uses(op, lane))
            case str(reason):
                return Rule(own=unknown(op, reason))
        return Rule(own=unknown(op, "is each thread's own memory") if _is_variable(op) else unknown(op))

    def _pure(self, op: Operation, value: Value) -> Rule:
        if (formula := formula_of(op)) is not None:
            return self._runs.formula(op, formula)
        predicate = predicate_of(op) if value.type is ir.I1 else None
        if predicate or intervals.OPERATIONS.get(op.name, op.name) in _MAY_DROP_DIFFERENCES:
            if self._ranges.constant(value) is not None:
                return Rule()
            if rule := self._runs.comparison(op, predicate) if predicate else self._runs.value(op, value):
                return rule
        return Rule(uses(op))

    def _load(self, op: Operation) -> Rule:
        if stored := self._only_stored(op):
            return Rule([stored])
        if any(space_of(operand.type) is MemorySpace.PRIVATE for operand in op.operands):
            return Rule(own=unknown(op, "reads each thread's own memory"))
        may_change = "volatile_" in op.attributes or any(access.is_atomic for access in accesses_of(op))
        return Rule(uses(op), unknown(op, "reads memory that may change", Level.SUBGROUP) if may_change else UNIFORM)

    def _only_stored(self, load: Operation) -> Node | None:
        """What is stored to a scalar variable that is written once, and otherwise only read."""
        variable = self._program.definition(read.buffer) if (read := _scalar_access(load)) else None
        if not (variable and _is_variable(variable)) or (variable.name == "spirv.Variable" and variable.operands):
            return None
        address = variable.results[0]
        users = [(user, _scalar_access(user) if self._program.is_valid(user) else None) for user in address.raw_users]
        match [(user, access) for user, access in users if access is None or access.writes]:
            case [(store, Access(stored=Value() as stored))] if stored is not address and store.block:
                return use(stored, store)
        return None
