"""Reads and writes the attributes that TableGen does not define."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.spirv import attributes
from mlir_lens.dialects.spirv.attributes import UNKNOWN, TripleAttr
from mlir_lens.dialects.spirv.parsing import enum_keyword, word
from mlir_lens.ir import Attribute, Show

dialect = Dialect("spirv")

dialect.makes_instance("#spirv.interface_var_abi")(attributes.interface_var_abi)
dialect.makes_instance("#spirv.target_env")(attributes.make_target_env)
dialect.makes_instance("#spirv.vce")(attributes.triple)


@dialect.parses_parameters("#spirv.vce")
def parse_triple(p: Reader) -> Sequence[Any]:
    p.expect("<")
    version = enum_keyword(p, "Version", "unknown version: {}")
    p.expect(",")
    capabilities = p.bracketed("[", lambda: enum_keyword(p, "Capability", "unknown capability: {}"))
    p.expect(",")
    extensions = p.bracketed("[", lambda: enum_keyword(p, "Extension", "unknown extension: {}"))
    p.expect(">")
    return version, capabilities, extensions


@dialect.prints_parameters("#spirv.vce")
def spell_triple(show: Show, version: str, capabilities: Sequence[str], extensions: Sequence[str]) -> str:
    return f"<{version}, [{', '.join(capabilities)}], [{', '.join(extensions)}]>"


def _client_api(p: Reader) -> str:
    if not p.accept_keyword("api"):
        return UNKNOWN
    p.expect("=")
    api = enum_keyword(p, "ClientAPI", "unknown client API: {}")
    p.expect(",")
    return api


def _device(p: Reader) -> tuple[str, str, int | None]:
    """`NVIDIA:DiscreteGPU:42,` or the start of that."""
    if not p.peek_keyword():
        return UNKNOWN, UNKNOWN, None
    vendor = enum_keyword(p, "Vendor", "unknown vendor: {}")
    device_type, device_id = UNKNOWN, None
    if p.accept(":"):
        device_type = enum_keyword(p, "DeviceType", "unknown device type: {}")
        device_id = word(p) if p.accept(":") else None
    p.expect(",")
    return vendor, device_type, device_id


@dialect.parses_parameters("#spirv.target_env")
def parse_target_env(p: Reader) -> Sequence[Any]:
    p.expect("<")
    triple = p.attribute_of_class(TripleAttr)
    p.expect(",")
    api, device = _client_api(p), _device(p)
    start = p.pos
    if not ir.is_dialect_attr(limits := p.attribute(), "spirv.resource_limits"):
        raise p.error("invalid kind of attribute specified", start)
    p.expect(">")
    return triple, limits, api, *device


@dialect.prints_parameters("#spirv.target_env")
def spell_target_env(
    show: Show, triple: Attribute, limits: Attribute, api: str, vendor: str, device_type: str, device_id: int | None
) -> str:
    parts = [show(triple)]
    if api != UNKNOWN:
        parts.append(f"api={api}")
    if vendor != UNKNOWN:
        number = "" if device_id is None else f":{device_id}"
        parts.append(vendor if device_type == UNKNOWN else f"{vendor}:{device_type}{number}")
    return f"<{', '.join(parts)}, {show(limits)}>"


@dialect.parses_parameters("#spirv.interface_var_abi")
def parse_interface_var_abi(p: Reader) -> Sequence[Any]:
    p.expect("<")
    p.expect("(")
    descriptor_set = word(p, "missing descriptor set")
    p.expect(",")
    binding = word(p, "missing binding")
    p.expect(")")
    storage_class = enum_keyword(p, "StorageClass", "unknown storage class: {}") if p.accept(",") else None
    p.expect(">")
    return descriptor_set, binding, storage_class


@dialect.prints_parameters("#spirv.interface_var_abi")
def spell_interface_var_abi(show: Show, descriptor_set: int, binding: int, storage_class: str | None) -> str:
    return f"<({descriptor_set}, {binding}){f', {storage_class}' if storage_class else ''}>"
