"""The attributes that describe a target and a shader's interface, and the lookup of an op's target."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, cast

from mlir_lens import ir
from mlir_lens.dialects.spirv.definitions import attr_or_type_def
from mlir_lens.ir import Operation

TARGET_ENV = "spirv.target_env"
ENTRY_POINT_ABI = "spirv.entry_point_abi"
INTERFACE_VAR_ABI = "spirv.interface_var_abi"
DECORATION = "spirv.decoration"

UNKNOWN = "Unknown"
"""The client API, vendor or device type that a target leaves out."""


class Version(StrEnum):
    """They compare in the order of their release."""

    V1_0 = "v1.0"
    V1_1 = "v1.1"
    V1_2 = "v1.2"
    V1_3 = "v1.3"
    V1_4 = "v1.4"
    V1_5 = "v1.5"
    V1_6 = "v1.6"


def attribute(mnemonic: str, *values: Any, **named: Any) -> ir.DialectAttr:
    """One that the catalog defines: `attribute("scope", "Subgroup")`, `attribute("resource_limits")`."""
    return cast(ir.DialectAttr, attr_or_type_def(f"#spirv.{mnemonic}").make(*values, **named))


def flags(op: Operation, name: str) -> frozenset[str]:
    """The keywords in one of the op's flag attributes."""
    return frozenset((op.enum(name) or "None").split("|")) - {"None"}


def is_imported(op: Operation) -> bool:
    linkage = op.optional_attr("linkage_attributes", ir.DialectAttr)
    return linkage is not None and linkage["linkage_type"].parameters == ("Import",)


class TripleAttr(ir.DialectAttr):
    """`#spirv.vce`: a version, capabilities and extensions."""

    __slots__ = ()

    @property
    def version(self) -> Version:
        return cast(Version, self["version"])

    @property
    def capabilities(self) -> tuple[str, ...]:
        """As listed, without those that they imply."""
        return cast(tuple[str, ...], self["capabilities"])

    @property
    def extensions(self) -> tuple[str, ...]:
        return cast(tuple[str, ...], self["extensions"])


def triple(version: str, capabilities: Iterable[str] = (), extensions: Iterable[str] = ()) -> TripleAttr:
    return TripleAttr(attr_or_type_def("#spirv.vce"), (Version(version), tuple(capabilities), tuple(extensions)))


class TargetEnvAttr(ir.DialectAttr):
    __slots__ = ()

    @property
    def triple(self) -> TripleAttr:
        return cast(TripleAttr, self["triple"])

    @property
    def version(self) -> Version:
        return self.triple.version

    @property
    def limits(self) -> ir.DialectAttr:
        """A `#spirv.resource_limits`, read by name: `limits["subgroup_size"]`."""
        return cast(ir.DialectAttr, self["limits"])

    @property
    def client_api(self) -> str:
        return cast(str, self["client_api"])


def make_target_env(
    triple: TripleAttr,
    limits: ir.DialectAttr | None = None,
    client_api: str = UNKNOWN,
    vendor: str = UNKNOWN,
    device_type: str = UNKNOWN,
    device_id: int | None = None,
) -> TargetEnvAttr:
    parameters = triple, limits or attribute("resource_limits"), client_api, vendor, device_type, device_id
    return TargetEnvAttr(attr_or_type_def("#spirv.target_env"), parameters)


def default_target_env() -> TargetEnvAttr:
    return make_target_env(triple(Version.V1_0, ["Shader"]))


def declared_target_env(op: Operation) -> TargetEnvAttr | None:
    """That of the nearest symbol table that has one, starting with `op` itself."""
    current: Operation | None = op
    while current is not None:
        if current.has_trait("SymbolTable") and (found := current.optional_attr(TARGET_ENV, TargetEnvAttr)):
            return found
        current = current.parent
    return None


def target_env(op: Operation) -> TargetEnvAttr:
    return declared_target_env(op) or default_target_env()


class InterfaceVarABIAttr(ir.DialectAttr):
    __slots__ = ()

    @property
    def descriptor_set(self) -> int:
        return cast(int, self["descriptor_set"])

    @property
    def binding(self) -> int:
        return cast(int, self["binding"])

    @property
    def storage_class(self) -> str | None:
        return cast(str | None, self["storage_class"])


def interface_var_abi(descriptor_set: int, binding: int, storage_class: str | None = None) -> InterfaceVarABIAttr:
    return InterfaceVarABIAttr(attr_or_type_def("#spirv.interface_var_abi"), (descriptor_set, binding, storage_class))


def entry_point_abi(workgroup_size: Iterable[int], subgroup_size: int | None = None) -> ir.DialectAttr:
    return attribute("entry_point_abi", workgroup_size=ir.i32_array(workgroup_size), subgroup_size=subgroup_size)
