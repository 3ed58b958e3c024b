"""The dialect's enums, types and attributes, with those that TableGen does not define."""

from mlir_lens import releases
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import DialectFacts, handwritten_facts
from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.grammars.dialect_grammar import UnknownName

dialect = Dialect("spirv")

# Constraints read a parameter by its name, so the names follow the catalog's terms.
_TYPES = {
    "array": ("length", "element_type", "stride"),
    "coopmatrix": ("rows", "columns", "element_type", "scope", "use"),
    "image": ("element_type", "dim", "depth_info", "arrayed_info", "sampling_info", "sampler_use_info", "format"),
    "matrix": ("columns", "rows", "element_type"),
    "ptr": ("pointee_type", "storage_class"),
    "rtarray": ("element_type", "stride"),
    "sampled_image": ("image_type",),
    "struct": ("members", "decorations", "identifier"),
}
_ATTRIBUTES = {
    "interface_var_abi": ("descriptor_set", "binding", "storage_class"),
    "target_env": ("triple", "limits", "client_api", "vendor", "device_type", "device_id"),
    "vce": ("version", "capabilities", "extensions"),
}

dialect.implements(UnknownName, "!spirv")("unknown SPIR-V type: {}")
dialect.implements(UnknownName, "#spirv")("unknown SPIR-V attribute kind: {}")


@dialect.defines("spirv")
def add_attrs_and_types(facts: DialectFacts) -> None:
    facts["types"].update({name: handwritten_facts(*parameters) for name, parameters in _TYPES.items()})
    facts["attributes"].update({name: handwritten_facts(*parameters) for name, parameters in _ATTRIBUTES.items()})


@dialect.defines("spirv", since=21)
def add_tensors(facts: DialectFacts) -> None:
    facts["types"]["arm.tensor"] = handwritten_facts("dimensions", "element_type")


def attr_or_type_def(name: str, release: int = releases.BASE) -> AttrOrTypeDef:
    """`name` has its sigil: `!spirv.ptr`, `#spirv.scope`. The hand-written ones hold any release's keywords."""
    found = upstream(release).attr_or_type_def(name)
    assert found, f"{name} is not defined"
    return found


def enum(name: str, release: int = releases.BASE) -> Enum:
    """By its name in the SPIR-V specification, such as `StorageClass`."""
    dialect = upstream(release).load("spirv")
    assert dialect
    return dialect.enums[name]


def enum_with(name: str, keyword: str) -> Enum:
    """As the first release with that keyword has it."""
    found = (enum(name, release) for release in releases.BY_PREFERENCE)
    return next((each for each in found if each.number(keyword) is not None), enum(name))


def case_number(enum_name: str, keyword: str) -> int:
    """Of a keyword of any release."""
    return enum_with(enum_name, keyword).cases[keyword]
