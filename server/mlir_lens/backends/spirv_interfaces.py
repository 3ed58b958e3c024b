"""What a shader must tell its driver and its host, beyond what spirv-lower-abi-attrs declares."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from mlir_lens import ir
from mlir_lens.analysis.aliasing import views_of, with_views
from mlir_lens.analysis.calls import run_by
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.ir import Operation, Value, symbols
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.spirv_requirements import HOST_SET_SIZE, Provisions
from mlir_lens.syntax.context import context_of


def _function_of(declaration: Operation) -> Operation:
    function = symbols.resolve(declaration, declaration.attr("fn", ir.SymbolRefAttr))
    assert function
    return function


def _addresses(module: Operation, variables: Sequence[Operation]) -> dict[Operation, list[Operation]]:
    """For each variable, the ops that take its address."""
    named: dict[ir.Attribute | None, Operation] = {ir.symbol(each.string("sym_name")): each for each in variables}
    found: dict[Operation, list[Operation]] = {variable: [] for variable in variables}
    for op in module.walk() if variables else ():
        if variable := named.get(op.attributes.get("variable")):
            found[variable].append(op)
    return found


def size_built_ins(module: Operation) -> list[Operation]:
    return [op for op in module.children() if op.attributes.get("built_in") is ir.StringAttr("WorkgroupSize")]


def let_the_host_set_sizes(module: Operation, provided: Provisions) -> None:
    """A compute shader that states no workgroup size takes it from three specialization constants."""
    members, built_ins = module.regions[0].entry.ops, size_built_ins(module)
    if any(op.name != "spirv.GlobalVariable" for op in built_ins):
        return
    entries = [op for op in members if op.name == "spirv.EntryPoint" and op.enum("execution_model") == "GLCompute"]
    modes = [op for op in members if op.name == "spirv.ExecutionMode" and op.enum("execution_mode") == "LocalSize"]
    sized = set(map(_function_of, modes))
    unsized = [function for function in map(_function_of, entries) if function not in sized]
    if unsized and provided.first_unmet([HOST_SET_SIZE]):
        reason = f"@{unsized[0].symbol_name} states no block size, and the host can set one only in {HOST_SET_SIZE}"
        raise PassError(unsized[0], f"{reason}: give it known_block_size, or a workgroup_size in its entry point ABI")
    build = Builder(context_of(module))
    constants = _size_constants(module, build) if unsized else []
    for function in unsized:
        build.source = function
        build.move_to_end(module.regions[0].entry)
        build.op("spirv.ExecutionMode", fn=function.symbol_name, execution_mode="LocalSizeId", values=constants)
    for variable, addresses in _addresses(module, built_ins if entries else ()).items():
        for address in addresses:
            if not constants or any(address.enclosing("spirv.func") in run_by(each) for each in sized):
                reason = "Vulkan has no variable for the block size, and kernels with a size of their own run this"
                raise PassError(address, f"{reason}; pass the size as an argument")
            _read_constants(address, constants, build)
        reference = ir.symbol(variable.string("sym_name"))
        for entry in entries:
            listed = (each for each in entry.attr("interface", ir.ArrayAttr) if each is not reference)
            entry.set_attribute("interface", ir.ArrayAttr(tuple(listed)))
        variable.erase()


def duties_of_the_host(module: Operation) -> Iterator[tuple[Operation, str]]:
    """For each kernel of a prepared module whose size the host must set, what to tell the user."""
    for mode in module.regions[0].entry.ops:
        if mode.name == "spirv.ExecutionMode" and mode.enum("execution_mode") == "LocalSizeId":
            names = (each for each in mode.attr("values", ir.ArrayAttr) if isinstance(each, ir.SymbolRefAttr))
            ids = ", ".join(str(each.integer("spec_id")) for name in names if (each := symbols.resolve(mode, name)))
            kernel, duty = _function_of(mode), f"the host must set the specialization constants {ids} to its x, y and z"
            yield kernel, f"@{kernel.symbol_name} has no known_block_size, so {duty}"


def _size_constants(module: Operation, build: Builder) -> list[ir.SymbolRefAttr]:
    """With the first three ids that are free."""
    taken = {op.integer("spec_id") for op in module.regions[0].entry.ops if "spec_id" in op.attributes}
    build.move_to_start(module.regions[0].entry)
    names = []
    for axis, number in zip("xyz", islice((each for each in count() if each not in taken), 3), strict=True):
        name = f"block_size_{axis}"
        while symbols.lookup_in(module, name):
            name += "_"
        numbers = {"default_value": ir.IntegerAttr(1, ir.I32), "spec_id": ir.IntegerAttr(number, ir.I32)}
        build.op("spirv.SpecConstant", sym_name=name, attributes=numbers)
        names.append(ir.symbol(name))
    return names


def _read_constants(address: Operation, constants: Sequence[ir.SymbolRefAttr], build: Builder) -> None:
    for load in list(address.result.users):
        if load.name != "spirv.Load" or load.result.type is not ir.VectorType((3,), ir.I32):
            raise PassError(load, "the block size is a constant on Vulkan, and can only be loaded as a vector<3xi32>")
        build.source = load
        build.move_before(load)
        sizes = [build.value("spirv.mlir.referenceof", ir.I32, spec_const=each) for each in constants]
        load.result.replace_uses(build.value("spirv.CompositeConstruct", load.result.type, *sizes))
        load.erase()
    address.erase()


def _may_write(pointer: Value) -> bool:
    users = (user for view in with_views(pointer) for user in view.users if not views_of(view, user))
    return any(not (accesses := accesses_of(user)) or any(each.writes for each in accesses) for user in users)


def _orders_buffers(op: Operation) -> bool:
    names = (name for name in ("memory_semantics", "semantics") if name in op.attributes)
    return any("UniformMemory" in flags(op, name) for name in names)


def share_buffers(module: Operation, variables: Sequence[Operation]) -> None:
    """GLSL's memory model takes buffers not to overlap, and orders only the coherent ones.

    `variables` stand for the arguments of kernels, which promise neither.
    """
    by_kernel: dict[Operation | None, dict[Operation, bool]] = {}
    for variable, addresses in _addresses(module, variables).items():
        pointee = variable.type_attr("type", types.PointerType).pointee
        held = pointee.member_types if isinstance(pointee, types.StructType) else ()
        if any(isinstance(each, types.ArrayType | types.RuntimeArrayType) for each in held):
            for address in addresses:
                by_kernel.setdefault(address.enclosing("spirv.func"), {})[variable] = _may_write(address.result)
    for kernel, buffers in by_kernel.items():
        if kernel is None or not any(buffers.values()):
            continue
        is_ordered = any(_orders_buffers(op) for function in run_by(kernel) for op in function.walk())
        for variable in buffers:
            if len(buffers) > 1:
                variable.set_attribute("aliased", ir.UNIT)
            if is_ordered and module.enum("memory_model") == "GLSL450":
                variable.set_attribute("coherent", ir.UNIT)
