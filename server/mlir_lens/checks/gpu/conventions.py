"""calling-convention: the rules of LLVM's verifier and of its AMDGPU backend, which mlir-opt does not check."""

import re
from collections.abc import Iterator
from functools import partial

from mlir_lens import ir
from mlir_lens.analysis.kernels import SHADER_STAGES, convention_of
from mlir_lens.analysis.targets import target_attributes
from mlir_lens.checks import retired
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark, Repair, replacing
from mlir_lens.checks.gpu.support import can_be_emitted
from mlir_lens.dialects.llvm import functions, types
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "calling-convention"

_RETURN_VOID = {"amdgpu_kernelcc", "spir_kernelcc"}
_NOT_CALLED = {*_RETURN_VOID, *SHADER_STAGES}
_WITHOUT_SRET = _NOT_CALLED - {"amdgpu_lscc", "amdgpu_escc"}
_WITHOUT_STACK_ARGUMENTS = _WITHOUT_SRET - {"spir_kernelcc"}
_NOT_VARIADIC = {*_WITHOUT_SRET, "ptx_kernelcc", "ptx_devicecc", "fastcc", "coldcc", "intel_ocl_bicc"}
_NOT_ON_HSA = {*SHADER_STAGES, "amdgpu_gfxcc"}
_STACK_SPACE = 5
_PAL = "amdgcn-amd-amdpal"

_SHADER_TYPES = {"0": "amdgpu_pscc", "1": "amdgpu_vscc", "2": "amdgpu_gscc", "3": "amdgpu_cscc"}
_SHADER_TYPE = re.compile(r'\[\s*"ShaderType"\s*,\s*"[0-3]"\s*\]|"?\bShaderType"?\s*=\s*("[0-3]"|[0-3](\s*:\s*\w+)?)')
_EMPTIED = (re.compile(r"\bpassthrough\s*=\s*\[\s*\]"), re.compile(r"\s*\battributes\s*\{\s*\}"))


def _signature_faults(op: Operation, convention: str) -> Iterator[tuple[str, int | None]]:
    """Each with the argument at fault."""
    type = functions.type_of(op)
    if convention in _RETURN_VOID and types.result_of(type) is not types.VOID:
        yield "must return void", None
    if convention in _NOT_VARIADIC and types.is_variadic(type):
        yield "cannot be variadic", None
    banned = ["sret"] * (convention in _WITHOUT_SRET)
    banned += ["byval", "inalloca", "preallocated", "byref"] * (convention in _WITHOUT_STACK_ARGUMENTS)
    for at, input in enumerate(types.inputs_of(type)):
        for name in (name for name in banned if f"llvm.{name}" in attributes_at(op, "arg_attrs", at)):
            if name != "byref":
                yield f"cannot have an argument with 'llvm.{name}'", at
            elif types.is_pointer(input) and types.address_space(input) == _STACK_SPACE:
                yield f"cannot have an 'llvm.byref' argument on the stack (address space {_STACK_SPACE})", at


@answers.implements(Warns, "llvm.func")
def signature_suits_the_convention(op: Operation, analyses: Analyses) -> Hazards:
    convention = convention_of(op) or ""
    giver = next((f"'{mark}'" for mark in ("nvvm.kernel", "rocdl.kernel") if mark in op.attributes), "its header")
    for fault, at in _signature_faults(op, convention):
        if at is None or functions.is_declaration(op):
            note: Remark = op, f"{giver} gives it that convention"
        else:
            note = op.regions[0].entry.arguments[at], "this is the argument"
        yield Hazard(CODE, op, f"a function with the convention {convention} {fault}", (note,))


@answers.implements(Warns, "llvm.func")
def entry_point_can_be_emitted(op: Operation, analyses: Analyses) -> Iterator[Hazard | None]:
    is_entry_point = (convention_of(op) or "").startswith(("amdgpu_", "ptx_")) and not functions.is_declaration(op)
    if is_entry_point and not op.enclosing("gpu.module"):
        yield from can_be_emitted(op, analyses)


@answers.implements(Warns, "llvm.call", "llvm.invoke")
def calls_no_entry_point(op: Operation, analyses: Analyses) -> Hazards:
    callee = analyses.program.symbol(op, "callee")
    if callee and (convention := convention_of(callee)) in _NOT_CALLED:
        note = callee, f"'@{callee.symbol_name}' is an entry point"
    elif (convention := convention_of(op)) in _NOT_CALLED:
        note = op, "the call states that convention"
    else:
        return
    yield Hazard(CODE, op, f"a function with the convention {convention} cannot be called", (note,))


def _with_pal_triple(text: str) -> str | None:
    if "amdhsa" in text:
        return text.replace("amdhsa", "amdpal")
    if text.count("#rocdl.target") != 1:
        return None
    with_others = replacing(r"#rocdl\.target<(?!\s*>)", f'#rocdl.target<triple = "{_PAL}", ')
    return with_others(text) or replacing(r"#rocdl\.target(<\s*>)?", f'#rocdl.target<triple = "{_PAL}">')(text)


@answers.implements(Warns, "llvm.func")
def shader_is_not_for_hsa(op: Operation, analyses: Analyses) -> Hazards:
    if (convention := convention_of(op)) not in _NOT_ON_HSA or functions.is_declaration(op):
        return
    for module in op.ancestors():
        triples = [each["triple"] for each in target_attributes(module) if ir.is_dialect_attr(each, "rocdl.target")]
        triples += [stated.value] if (stated := module.optional_attr("llvm.target_triple", ir.StringAttr)) else []
        if triple := next((each for each in triples if "amdhsa" in each), None):
            message = f"a shader with the convention {convention} cannot target HSA, which runs only kernels"
            repair = Repair(f"Target {_PAL}", module, _with_pal_triple)
            yield Hazard(CODE, op, message, ((module, f"the target triple is {triple}"),), (repair,))
        if triples:
            return


def _shader_type(op: Operation) -> str | None:
    stated = op.attributes.get("ShaderType")
    for entry in op.optional_attr("passthrough", ir.ArrayAttr) or ():
        if isinstance(entry, ir.ArrayAttr) and len(entry.items) == 2 and entry.items[0] is ir.StringAttr("ShaderType"):
            stated = entry.items[1]
    return str(stated.value) if isinstance(stated, ir.StringAttr | ir.IntegerAttr) else None


def _without_entry(text: str, entry: re.Pattern[str]) -> str:
    """Takes an entry out of its list, with one of the commas beside it."""
    return re.sub(rf"\s*,\s*(?:{entry.pattern})|(?:{entry.pattern})(\s*,\s*)?", "", text, count=1)


def _with_convention(convention: str | None, text: str) -> str | None:
    """None as the convention only drops the attribute."""
    if not text.startswith("llvm.func") or not _SHADER_TYPE.search(text):
        return None
    for entry in (_SHADER_TYPE, *_EMPTIED):
        text = _without_entry(text, entry)
    return replacing(r"(\bccc\s+)?@", f"{convention} @")(text) if convention else text


@answers.implements(Warns, "llvm.func")
def has_no_shader_type(op: Operation, analyses: Analyses) -> Hazards:
    if (wanted := _SHADER_TYPES.get(_shader_type(op) or "")) is None:
        return
    convention = convention_of(op)
    if convention in (None, "ccc"):
        # mlir-opt 22 cannot read the convention of a pixel shader.
        repair = Repair(f"Change to '{wanted}'", op, partial(_with_convention, wanted), wanted != "amdgpu_pscc")
    else:
        repair = Repair("Remove the attribute", op, partial(_with_convention, None), convention == wanted)
    message = f"the attribute 'ShaderType' has no effect; a {SHADER_STAGES[wanted]} shader has the convention {wanted}"
    yield Hazard(retired.CODE, op, message, (), (repair,))
