"""missing-capability"""

from collections.abc import Iterator, Sequence

from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Repair, replacing
from mlir_lens.dialects.spirv.attributes import TARGET_ENV, TargetEnvAttr, TripleAttr, triple
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers
from mlir_lens.passes.transforms.spirv_requirements import (
    Provisions,
    Requirement,
    case_requirements,
    op_requirements,
    requirements_of,
)

answers = Answers()
CODE = "missing-capability"

_WRITTEN_TRIPLE = r"#spirv\.vce<[^>]*>|(?<=requires )#[\w$]+"


def declaration_of(op: Operation) -> tuple[Operation, TripleAttr] | None:
    """A module that requires nothing yet can be given what its target environment allows."""
    for owner in (op, *op.ancestors()):
        if owner.is_opaque:
            return None
        if declared := owner.optional_attr("vce_triple", TripleAttr):
            return owner, declared
        if target := owner.optional_attr(TARGET_ENV, TargetEnvAttr):
            return owner, target.triple
    return None


def _extended(declared: TripleAttr, unmet: Sequence[Requirement]) -> TripleAttr:
    """With the first choice of each requirement, and with what that needs in turn."""
    pending = list(unmet)
    for requirement in pending:
        if Provisions(declared).choice_for(requirement) is None:
            first, kind = requirement.choices[0], requirement.kind
            pending += case_requirements("Capability", first) if kind == "capability" else ()
            declared = triple(
                first if kind == "version" else declared.version,
                (*declared.capabilities, *[first] * (kind == "capability")),
                (*declared.extensions, *[first] * (kind == "extension")),
            )
    return declared


def _repairs(owner: Operation, declared: TripleAttr, unmet: Sequence[Requirement]) -> Iterator[Repair]:
    if all(requirement.kind != "last version" for requirement in unmet):
        wanted = _extended(declared, unmet)
        added = [
            *[f"SPIR-V {wanted.version}"] * (wanted.version != declared.version),
            *wanted.capabilities[len(declared.capabilities) :],
            *wanted.extensions[len(declared.extensions) :],
        ]
        yield Repair(f"Declare {', '.join(added)}", owner, replacing(_WRITTEN_TRIPLE, str(wanted)))


@answers.implements(Warns, "spirv")
def requirements_are_declared(op: Operation, analyses: Analyses) -> Hazards:
    if (found := declaration_of(op)) is None:
        return
    owner, declared = found
    provided, is_final = Provisions(declared), "vce_triple" in owner.attributes
    needed = dict.fromkeys(requirements_of(op) if is_final or op.enclosing("spirv.module") else op_requirements(op))
    if unmet := [each for each in needed if each not in analyses.reported and provided.choice_for(each) is None]:
        analyses.reported.update(unmet)
        declarer = "the module" if is_final else "the target environment"
        message = f"'{op.name}' needs {', and '.join(map(str, unmet))}, which {declarer} does not declare"
        yield Hazard(
            CODE, op, message, ((owner, f"this declares {declared}"),), tuple(_repairs(owner, declared, unmet))
        )
