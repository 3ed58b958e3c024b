"""From a module in a document to the `spirv.module` that is serialized."""

from mlir_lens.analysis.calls import callee_of
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends.spirv_floats import keep_float_order, relaxed_origins
from mlir_lens.backends.spirv_interfaces import let_the_host_set_sizes, share_buffers, size_built_ins
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, TripleAttr, declared_target_env, target_env
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.lowering import lowering_to
from mlir_lens.passes.migrations.detours import to_base
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import spirv_lower_abi_attrs
from mlir_lens.passes.transforms.spirv_requirements import (
    Provisions,
    capability,
    case_requirements,
    has_entry_point,
    require_provided,
    requirements_of,
)
from mlir_lens.passes.transforms.spirv_update_vce import least_triple, spirv_update_vce
from mlir_lens.passes.transforms.spirv_validity import require_bindable, require_valid
from mlir_lens.syntax.context import context_of
from mlir_lens.text.diagnostics import Severity
from mlir_lens.verifier import verify

_MODULE = "spirv.module"


def spirv_modules_in(program: Operation) -> list[Operation]:
    """Every `spirv.module`, or where there is none, every `gpu.module`."""
    ops = list(program.walk())
    return [op for op in ops if op.name == _MODULE] or [op for op in ops if op.name == "gpu.module"]


def prepare_spirv(module: Operation, chips: ChipChoice) -> Operation:
    """A copy that has its entry points and states what it requires. Raises `PassError`.

    The whole program is copied, since the launches of a kernel give its workgroup size.
    """
    cloner = Cloner()
    cloner.op([module, *module.ancestors()][-1])
    finished = finish_spirv(cloner.ops[module], chips)
    if not has_entry_point(finished):
        _require_library(finished)
    return finished


def _require_library(module: Operation) -> None:
    if "Linkage" not in module.attr("vce_triple", TripleAttr).capabilities:
        raise PassError(module, "a module with no entry point needs the capability Linkage, to be a library")
    for variable in size_built_ins(module) if module.enum("memory_model") != "OpenCL" else ():
        raise PassError(variable, "a shader has a block size only in an entry point, and this module has none")


def finish_spirv(module: Operation, chips: ChipChoice) -> Operation:
    """The same for a module that is a copy already, and may be only a part of one."""
    to_base(module)
    if module.name != _MODULE:
        module = _lowered(module, chips)
    stated, target = module.optional_attr("vce_triple", TripleAttr), declared_target_env(module)
    provided = Provisions(stated or target_env(module).triple)
    is_shader = module.enum("memory_model") != "OpenCL"
    require_valid(module.walk(), is_shader=is_shader)
    if kernels := [op for op in module.children() if op.name == "spirv.func" and ENTRY_POINT_ABI in op.attributes]:
        for kernel in kernels if is_shader else ():
            require_bindable(kernel)
        written = set(module.regions[0].entry.ops)
        spirv_lower_abi_attrs(module, NoOptions())
        made = [op for op in module.regions[0].entry.ops if op.name == "spirv.GlobalVariable" and op not in written]
        require_valid(made, is_shader=is_shader)
        share_buffers(module, made)
    if stated or target:
        let_the_host_set_sizes(module, provided)
    if not stated:
        if has_entry_point(module):
            _drop_declarations(module, may_link=not is_shader)
        _state_requirements(module)
    declared = Provisions(module.attr("vce_triple", TripleAttr))
    require_provided(module.walk(), declared, "the module" if stated else "the target environment")
    return module


def _lowered(module: Operation, chips: ChipChoice) -> Operation:
    root = [module, *module.ancestors()][-1]
    originals, relaxed = set(root.walk()), relaxed_origins(module)
    lowering_to("spirv").lower_modules([module], chips)
    made = next((op for op in root.walk() if op.name == _MODULE and op not in originals), None)
    if made is None:
        foreign = next((op for op in module.regions[0].walk() if op.kind.dialect != "spirv"), module)
        raise PassError(foreign, f"'{foreign.name}' has no SPIR-V form")
    context = context_of(made)
    for op in made.walk():
        for fault in verify(op, context):
            if fault.severity is Severity.ERROR:
                raise PassError(op, f"its SPIR-V form would not be valid: {fault.message}")
    keep_float_order(made, relaxed)
    return made


def _drop_declarations(module: Operation, *, may_link: bool) -> None:
    """Even one that nothing calls would make it a module to be linked."""
    calls = {op: callee for op in module.walk() if (callee := callee_of(op)) and not callee.regions[0].blocks}
    for call, callee in () if may_link else calls.items():
        raise PassError(call, f"@{callee.symbol_name} has no body, and Vulkan cannot link a shader")
    for op in module.regions[0].entry.ops:
        if op.name == "spirv.func" and not op.regions[0].blocks and op not in calls.values():
            op.erase()


def _state_requirements(module: Operation) -> None:
    spirv_update_vce(module, NoOptions())
    if not has_entry_point(module):
        module.set_attribute("vce_triple", least_triple(module, target_env(module).triple, [capability("Linkage")]))
    chosen = module.attr("vce_triple", TripleAttr)
    for name in (each for each in chosen.capabilities if each != "Groups"):  # which is core, whatever MLIR lists
        needs = (each for each in case_requirements("Capability", name) if each.kind == "extension")
        if unmet := Provisions(chosen).first_unmet(needs):
            user = next(
                (op for op in module.walk() if any(name in each.choices for each in requirements_of(op))), module
            )
            raise PassError(user, f"the capability {name} needs {unmet}, which the target environment does not have")
