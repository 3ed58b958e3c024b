"""Lowers ops, functions and modules for the editor."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, TARGET_ENV, TargetEnvAttr
from mlir_lens.ir import Attribute, Operation, symbols
from mlir_lens.passes.conversions import affine_to_standard, scf_to_cf
from mlir_lens.passes.conversions.gpu_to_spirv import environment, modules
from mlir_lens.passes.conversions.gpu_to_spirv.ids import stated_size
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_foreign
from mlir_lens.passes.conversions.to_spirv.types import TypeOptions
from mlir_lens.passes.conversions.to_spirv.views import FOLDED_INTO_USERS
from mlir_lens.passes.migrations.detours import kinds_at_base
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.policy import IN_PLACE, Policy
from mlir_lens.passes.rewriter import Rewriter, free_name
from mlir_lens.passes.transforms.spirv_validity import require_valid
from mlir_lens.syntax.context import context_of

_ONLY_WITH_THEIR_FUNCTION = frozenset(
    ("gpu.func", "gpu.return", "func.func", "func.return", "func.call", "memref.global", "memref.get_global")
).union(FOLDED_INTO_USERS)
_PARALLEL_LOOPS = ("scf.parallel", "scf.forall")
_SINGLE_OP_PATTERNS = Patterns[SpirvConverter](modules.patterns, affine_to_standard.patterns)

_Users = Mapping[Operation, Sequence[Operation]]
"""For each symbol, the ops that name it."""


def _converter(scope: Sequence[Operation], chips: ChipChoice, policy: Policy = IN_PLACE) -> SpirvConverter:
    stated = modules.stated_target(scope[0])
    target = stated or environment.generous_target(scope, chips)
    build = SpirvConverter(context_of(scope[0]), target, TypeOptions(), policy)
    build.has_declared_target = stated is not None
    return build


def _named_by(op: Operation) -> Iterator[Operation]:
    """The symbols that its attributes name, and the tables on the way to them."""
    for reference in op.attributes.values():
        if isinstance(reference, ir.SymbolRefAttr):
            for length in range(1, len(reference.path) + 1):
                paths = (symbols.resolve_in(table, ir.symbol(*reference.path[:length])) for table in _tables_around(op))
                if found := next(filter(None, paths), None):
                    yield found


def _tables_around(op: Operation) -> Iterator[Operation]:
    return (each for each in op.ancestors() if each.has_trait("SymbolTable"))


def _symbol_users(member: Operation) -> _Users:
    """Of the whole program that holds the op."""
    users = defaultdict(list)
    for op in list(member.ancestors())[-1].walk():
        for symbol in _named_by(op):
            users[symbol].append(op)
    return users


def _outside_users(scope: Sequence[Operation], users: _Users) -> _Users:
    """For each op in `scope`, the ops outside it that name that one."""
    inside = {op for outer in scope for op in outer.walk()}
    return {op: [user for user in users.get(op, ()) if user not in inside] for op in inside}


def _free_module_name(source: Operation, beside: Operation) -> str:
    """Modules inside `source` may move out beside the new one."""
    tables = [*filter(None, [symbols.nearest_table(beside)]), source]
    return free_name(f"{modules.NAME_PREFIX}{source.symbol_name}", tables, count(1))


def _globals_of(functions: Sequence[Operation]) -> list[Operation]:
    """Those beside the functions that they use, which an earlier lowering of one op may have made."""
    pending, found = [op for function in functions for op in function.walk()], set[Operation]()
    while pending:
        op = pending.pop()
        listed = op.optional_attr("constituents", ir.ArrayAttr) or ()
        named = [*_named_by(op), *(symbols.resolve(op, each) for each in listed if isinstance(each, ir.SymbolRefAttr))]
        new = {each for each in named if each and not each.regions and each.block is functions[0].block} - found
        found |= new
        pending += new
    return sorted(found, key=lambda op: op.order)


class SpirvLowering:
    def handles(self, op: Operation) -> bool:
        if op.name in _ONLY_WITH_THEIR_FUNCTION or (op.regions and op.kind.dialect == "affine"):
            return False
        return any(map(_SINGLE_OP_PATTERNS.for_kind, kinds_at_base(op)))

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        build = _converter([ops[0].enclosing("FunctionOpInterface") or ops[0]], chips, IN_PLACE.only_for(ops))
        build.convert(ops, _SINGLE_OP_PATTERNS)
        _require_loadable(build)

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        parent, shared = functions[0].parent, _globals_of(functions)
        assert parent
        if parent.name == "gpu.module" and len(_members(parent)) == len(functions) + len(shared):
            self.lower_modules([parent], chips)
        else:
            _lower(functions, functions, shared, _converter(functions, chips), _symbol_users(functions[0]))

    def lower_modules(self, modules: Sequence[Operation], chips: ChipChoice) -> None:
        users = _symbol_users(modules[0])
        for module in modules:
            _lower([module], _members(module), [], _converter([module], chips), users)


def lower_for_device(module: Operation, target: TargetEnvAttr) -> None:
    """`target` has all that the device can do, and no type that it lacks is held in another."""
    module.set_attribute("targets", None)
    module.set_attribute(TARGET_ENV, None)
    build = SpirvConverter(context_of(module), target, TypeOptions(emulate_lt_32_bit_scalar_types=False), IN_PLACE)
    build.has_declared_target = False
    _lower([module], _members(module), [], build, _symbol_users(module))


def _require_loadable(build: SpirvConverter) -> None:
    """Some rules depend on an op's users, so they wait until the end."""
    require_valid((op for op in build.all_made if op.block), is_shader=not build.types.is_kernel)


def _members(module: Operation) -> list[Operation]:
    """Without what has been lowered to a module of its own already."""
    return [op for op in module.regions[0].entry.ops if op.name != "spirv.module"]


def _lower(
    scope: Sequence[Operation],
    members: Sequence[Operation],
    shared: Sequence[Operation],
    build: SpirvConverter,
    all_users: _Users,
) -> None:
    """`members` go into a new spirv.module, with copies of `shared`. `scope` stays too if something else names it."""
    users = _outside_users(scope, all_users)
    abis = [
        environment.supplied_abi(op, [each for each in users[op] if each.name == "gpu.launch_func"], build.target)
        if is_kernel(op) and not stated_size(op)
        else None
        for op in members
    ]
    # A spirv.module holds no op of another dialect, so functions with such ops become SPIR-V where they stand.
    if any(is_foreign(op, build.context) for member in members for op in member.walk()):
        _convert([*members, *shared], abis, build)
        holder = scope[0] if scope[0].name == "gpu.module" else None
    else:
        holder, lowered = _gather(scope, members, shared, build, keeps_scope=any(users[op] for op in scope))
        _convert(lowered, abis, build)
        modules.finish(holder, build)
    _require_loadable(build)
    if holder and not build.has_declared_target:
        holder.set_attribute(TARGET_ENV, environment.needed_target(holder, build.target))


def _gather(
    scope: Sequence[Operation],
    members: Sequence[Operation],
    shared: Sequence[Operation],
    build: SpirvConverter,
    *,
    keeps_scope: bool,
) -> tuple[Operation, list[Operation]]:
    """The new spirv.module, and the members and then the shared ops as it holds them."""
    first = scope[0]
    place = (first.enclosing("gpu.module") or first) if keeps_scope else first
    build.move_before(place)
    holder = modules.new_module(first, _free_module_name(first, place), build)
    build.move_to_end(holder.regions[0].entry)
    copies = [build.clone(op) for op in shared]
    lowered = [build.clone(op) if keeps_scope else build.insert(op) for op in members]
    if first.name == "gpu.module" and not keeps_scope:
        build.move_before(first)
        for earlier in first.regions[0].entry.ops:
            build.insert(earlier)
        first.erase()
    return holder, [*lowered, *copies]


def _convert(ops: Sequence[Operation], abis: Sequence[Attribute | None], build: SpirvConverter) -> None:
    for op, abi in zip(ops, abis, strict=False):
        if abi:
            op.set_attribute(ENTRY_POINT_ABI, abi)
    rewriter = Rewriter(build.context, IN_PLACE)
    for function in [each for op in ops for each in op.walk() if each.has_trait("FunctionOpInterface")]:
        affine_to_standard.lower_in_place(function)
        for loop in [each for each in function.walk() if each.name in _PARALLEL_LOOPS and not each.is_opaque]:
            if not rewriter.apply(loop, scf_to_cf.patterns):
                raise PassError(loop, rewriter.refusals[loop])
    modules.convert_wholly(ops, build)
