"""spirv-update-vce: the least version, capabilities and extensions that a module needs."""

from collections.abc import Iterable

from mlir_lens.dialects.spirv.attributes import TARGET_ENV, TripleAttr, Version, declared_target_env, triple
from mlir_lens.ir import Operation
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.transforms.spirv_requirements import (
    Provisions,
    Requirement,
    case_requirements,
    implied_capabilities,
    op_requirements,
    validator_requirements,
)


@defines_pass("spirv-update-vce", anchor="spirv.module")
def spirv_update_vce(module: Operation, options: NoOptions) -> None:
    """Give a spirv.module the least version, capabilities and extensions that its ops need."""
    if (target := declared_target_env(module)) is None:
        raise PassError(module, f"missing '{TARGET_ENV}' attribute")
    module.set_attribute("vce_triple", least_triple(module, target.triple))


def _complaint(subject: str, requirement: Requirement, version: Version) -> str:
    listed = ", ".join(requirement.choices)
    if requirement.kind == "version":
        return f"{subject} requires min version {listed} but target environment allows up to {version}"
    return f"{subject} requires at least one {requirement.kind} in [{listed}] but none allowed in target environment"


def least_triple(root: Operation, allowed: TripleAttr, first: Iterable[Requirement] = ()) -> TripleAttr:
    """The part of `allowed` that the SPIR-V ops in `root` need, after what it has of `first`."""
    provided = Provisions(allowed)
    chosen: dict[str, list[str]] = {"version": [Version.V1_0], "last version": [], "extension": [], "capability": []}

    def choose(requirements: Iterable[Requirement]) -> None:
        for requirement in requirements:
            choices = chosen[requirement.kind]
            if set(choices).isdisjoint(requirement.choices) and (choice := provided.choice_for(requirement)):
                choices.append(choice)

    def demand(op: Operation, subject: str, requirements: Iterable[Requirement]) -> None:
        for requirement in (each for each in requirements if settled.isdisjoint(each.choices)):
            if (choice := provided.choice_for(requirement)) is None and requirement.kind != "last version":
                raise PassError(op, _complaint(subject, requirement, allowed.version))
            if choice and choice not in chosen[requirement.kind]:
                chosen[requirement.kind].append(choice)

    choose(first)
    settled = {choice for choices in chosen.values() for choice in choices}
    ops = [op for op in (*inside_out(root), root) if op.kind.dialect == "spirv" and not op.is_opaque]
    for op in ops:
        demand(op, f"'{op.name}'", op_requirements(op))
    chosen["capability"] = implied_capabilities(chosen["capability"])
    choose(each for op in ops for each in validator_requirements(op))
    capabilities = implied_capabilities(chosen["capability"])
    for name in capabilities:
        needs = case_requirements("Capability", name)
        demand(root, f"Capability '{name}'", (each for each in needs if each.kind == "version"))
        choose(each for each in needs if each.kind == "extension")
    return triple(max(chosen["version"]), capabilities, chosen["extension"])
