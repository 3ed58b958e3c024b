"""The rules for the results of ops without regions, and for the arguments of functions and launches."""

from mlir_lens import ir
from mlir_lens.analysis import intervals, threads
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.analysis.kernels import is_in_scalar_registers, is_kernel, shader_stage
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges, predicate_of
from mlir_lens.analysis.threads import Id, Register
from mlir_lens.analysis.uniformity import behaviours
from mlir_lens.analysis.uniformity.behaviours import Behaviour
from mlir_lens.analysis.uniformity.divergence import Divergence, Level, differing, unknown
from mlir_lens.analysis.uniformity.graph import Node, Reach, Rule, use, uses
from mlir_lens.analysis.uniformity.runs import BY_CHIP, Runs
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.memory import Access, Allocation, Storage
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
        if home.name == "gpu.launch":
            register = threads.launch_argument(argument.index)
            return self._register(register, argument, argument, home) if register else Rule()
        is_attribution = home.name == "gpu.func" and argument.index >= len(signature_of(home).inputs)
        if is_attribution or is_kernel(home, self._program) or is_in_scalar_registers(home, argument.index):
            return Rule()
        if shader_stage(home):
            return Rule(own=differing(Level.LANE, argument))
        return Rule(own=Divergence(parameters=frozenset({(argument, Level.LANE)})))

    def result(self, op: Operation, value: Value) -> Rule:
        home = self._program.home(op.block)
        if register := self._ranges.register_read_by(op):
            return self._register(register, value, op, home)
        if op.name == "spirv.mlir.addressof":
            return self._variable(op)
        match behaviours.behaviour_of(op, threads.effective_name(op)):
            case Behaviour.PURE:
                return (
                    self._group_op(op, Behaviour.PURE) if "group_operation" in op.attributes else self._pure(op, value)
                )
            case Behaviour.LOAD:
                return self._load(op)
            case Behaviour.SAME_FOR_ALL:
                return Rule()
            case Behaviour.PER_SUBGROUP:
                return self._per_subgroup(op, home)
            case Behaviour.PER_LANE:
                return Rule(own=differing(Level.LANE, op))
            case Behaviour.SHUFFLE:
                return self._shuffle(op, value)
            case Behaviour.UNKNOWN:
                return Rule(own=unknown(op, "is each thread's own memory") if _is_variable(op) else unknown(op))
            case behaviour:
                return self._group_op(op, behaviour)

    def _pure(self, op: Operation, value: Value) -> Rule:
        predicate = predicate_of(op) if value.type is ir.I1 else None
        if predicate or intervals.OPERATIONS.get(op.name, op.name) in _MAY_DROP_DIFFERENCES:
            if self._ranges.constant(value) is not None:
                return Rule()
            if rule := self._runs.comparison(op, predicate) if predicate else self._runs.value(op, value):
                return rule
        return Rule(uses(op))

    def _variable(self, address: Operation) -> Rule:
        """The address of a SPIR-V input stands for what it holds."""
        if (variable := self._program.symbol(address, "variable")) is None:
            return Rule(own=unknown(address, "names nothing that can be read"))
        built_in = variable.optional_attr("built_in", ir.StringAttr)
        if built_in and built_in.value in behaviours.LANE_BUILT_INS:
            return Rule(own=differing(Level.LANE, address))
        if built_in and built_in.value == "SubgroupId":
            return self._per_subgroup(address, self._program.home(address.block))
        is_own = getattr(address.result.type, "storage_class", "") in ("Input", "Output")
        is_uniform = built_in.value in behaviours.UNIFORM_BUILT_INS if built_in else not is_own
        return Rule() if is_uniform else Rule(own=unknown(address))

    def _load(self, op: Operation) -> Rule:
        if stored := self._only_stored(op):
            return Rule([stored])
        if any(space_of(operand.type) is MemorySpace.PRIVATE for operand in op.operands):
            return Rule(own=unknown(op, "reads each thread's own memory"))
        may_change = "volatile_" in op.attributes or any(access.is_atomic for access in accesses_of(op))
        return (
            Rule(uses(op), unknown(op, "reads memory that may change", Level.SUBGROUP))
            if may_change
            else Rule(uses(op))
        )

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

    def _shuffle(self, op: Operation, value: Value) -> Rule:
        mode = op.enum("mode") if op.name == "gpu.shuffle" else op.enum("kind") if op.name == "nvvm.shfl.sync" else None
        moved, *lanes = uses(op, op.operands[op.name == "nvvm.shfl.sync" :])
        if value.index and op.kind.dialect == "gpu":
            is_edged = mode in ("up", "down") and self._ranges.constant(op.operands[1]) != 0
            return Rule(own=differing(Level.LANE, op) if is_edged else unknown(op, "may leave some lanes out"))
        if op.name == "rocdl.ds_bpermute":
            moved, *lanes = lanes[0], moved
        elif op.name == "nvvm.shfl.sync" and mode == "idx" and (self._ranges.constant(op.operands[3]) or 0) >> 8:
            mode = None  # each segment of the warp reads a lane of its own
        if mode != "idx" and op.name not in ("rocdl.ds_bpermute", "spirv.GroupNonUniformShuffle"):
            return Rule(uses(op))
        return self._shared_in_subgroup(op, [moved])._replace(inputs=lanes)

    def _group_op(self, op: Operation, behaviour: Behaviour) -> Rule:
        is_spirv = op.kind.dialect == "spirv"
        operation = op.enum("group_operation") if is_spirv else None
        if operation and operation.endswith("Scan"):
            return Rule(own=differing(Level.LANE, op))
        cluster = op.optional_attr("cluster_size", ir.IntegerAttr)
        is_clustered = operation == "ClusteredReduce" or (cluster and cluster.value < self._ranges.subgroup_sizes.high)
        if behaviour is Behaviour.PURE or is_clustered:
            return Rule(uses(op))
        if is_spirv and op.enum("execution_scope") == "Workgroup":
            return Rule()
        takers: list[Node] = [Reach(op.block)] if behaviour is Behaviour.REDUCTION and op.block else []
        return self._shared_in_subgroup(op, [*uses(op), *takers])
