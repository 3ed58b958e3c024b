"""Reduces a `TypeDef` or `AttrDef` record to its facts."""

import re

from mlir_lens.catalog.assembly_format import parse_format
from mlir_lens.catalog.importer.predicates import Predicates
from mlir_lens.catalog.importer.records import Record, class_name, short_name
from mlir_lens.catalog.importer.tables import Tables
from mlir_lens.catalog.importer.traits import flatten
from mlir_lens.catalog.schema import AttrOrTypeFacts, Parameter

_INTEGER = re.compile(r"u?int(\d+_t)?|unsigned( int)?|size_t|long|APInt")
_WRAPPER = re.compile(r"(?:::)?(?:\w+::)*(optional|ArrayRef|SmallVector)<(.*)>")


def attr_or_type_facts(definition: Record, tables: Tables) -> AttrOrTypeFacts:
    facts = AttrOrTypeFacts()
    namespace = definition.namespace
    if parameters := [_parameter(record, name, namespace, tables) for record, name in definition["parameters"]]:
        facts["parameters"] = parameters
    traits = [trait for trait in flatten(definition["traits"]) if not trait.is_a("PredTrait")]
    if interfaces := sorted({_interface_name(trait) for trait in traits}):
        facts["interfaces"] = interfaces
    if definition["assemblyFormat"] is not None and (syntax := parse_format(definition["assemblyFormat"])) is not None:
        facts["syntax"] = syntax
    elif definition["hasCustomAssemblyFormat"] or parameters:
        facts["handwritten_syntax"] = True
    if definition.is_a("EnumAttr"):
        facts["is_enum"] = True
    return facts


def _interface_name(trait: Record) -> str:
    if trait["cppInterfaceName"]:
        return class_name(f"{trait['cppNamespace']}::{trait['cppInterfaceName']}")
    return short_name((trait["trait"] or trait.name).partition("<")[0])


def _parameter(record: Record | str, name: str, namespace: str, tables: Tables) -> Parameter:
    parameter = Parameter(name=name, kind="custom")
    class_ = (record if isinstance(record, str) else record["cppType"] or "").strip()
    while wrapped := _WRAPPER.fullmatch(class_):
        class_ = wrapped[2].strip()
        parameter["is_list"] = parameter.get("is_list") or wrapped[1] != "optional"
    if not parameter.get("is_list"):
        parameter.pop("is_list", None)
    if isinstance(record, Record) and record["defaultValue"]:
        parameter["optional"] = True
        # A default-constructed value, `Foo()`, is what the syntax leaves out: here it is simply absent.
        if not record["defaultValue"].endswith("()"):
            parameter["default"] = Predicates(tables.names, namespace).expression(record["defaultValue"])
    _classify(parameter, class_, namespace, tables)
    if isinstance(record, Record):
        if record.is_a("AttributeSelfTypeParameter"):
            parameter["kind"] = "self_type"
        elif record["parser"] and not record.is_a("EnumParameter"):
            parameter["kind"] = "custom"
    return parameter


def _classify(parameter: Parameter, class_: str, namespace: str, tables: Tables) -> None:
    name = short_name(class_)
    if _INTEGER.fullmatch(name):
        parameter["kind"] = "integer"
    elif name == "bool":
        parameter["kind"] = "boolean"
    elif name in ("StringRef", "string"):
        parameter["kind"] = "string"
    elif name == "AffineMap":
        parameter["kind"] = "affine_map"
    elif enum := tables.names.enum(class_, namespace):
        parameter["kind"], parameter["of"] = "enum", tables.enum(enum)
    elif found := re.search(r"(Type)(Interface)?$|Attr(ibute|Interface)?$|Loc$|Interface$", name):
        parameter["kind"] = "type" if found[1] else "attribute"
        parameter["of"] = tables.names.definition(class_, namespace) or class_name(class_)
