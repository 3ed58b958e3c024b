"""Reduces an `Op` record to its facts."""

import re

from mlir_lens.catalog.assembly_format import parse_format
from mlir_lens.catalog.importer.predicates import Predicates
from mlir_lens.catalog.importer.records import Names, Record, short_name
from mlir_lens.catalog.importer.tables import Tables, availability
from mlir_lens.catalog.importer.traits import flatten
from mlir_lens.catalog.schema import AttributeSlot, Encoding, OpFacts, Relation, ValueSlot


def op_facts(op: Record, tables: Tables) -> OpFacts:
    namespace = op.namespace
    reader = Predicates(tables.names, namespace, [name for _, name in op["arguments"] + op["results"]])
    qualified = f"{namespace}::{op.name.partition('_')[2] or op.name}"
    facts = OpFacts(class_name=qualified.removeprefix("::").removeprefix("mlir::"))
    for record, name in _parts(op["arguments"]):
        if record.is_a("Attr", "Property"):
            if not record.is_a("DerivedAttr"):
                facts.setdefault("attributes", []).append(_attribute(record, name, namespace, tables))
        else:
            facts.setdefault("operands", []).append(_slot(record, name, namespace, tables))
    for key in ("results", "regions", "successors"):
        if parts := _parts(op[key]):
            facts[key] = [_slot(record, name, namespace, tables) for record, name in parts]
    for trait in flatten(op["traits"]):
        if trait.is_a("PredTrait"):
            facts.setdefault("relations", []).append(_relation(trait, reader))
        else:
            _add_trait(trait, namespace, tables, facts)
    for slots, trait_name in (
        (facts.get("operands"), "TokenConsumerTrait"),
        (facts.get("results"), "TokenProducerTrait"),
    ):
        classes = [tables.facts["constraints"][slot["constraint"]].get("storage") for slot in slots or ()]
        if "TokenType" in classes and trait_name not in facts.get("traits", ()):
            facts.setdefault("traits", []).append(trait_name)  # mlir-tblgen implies it
    if effects := _effects(op):
        facts.setdefault("traits", []).extend(sorted(effects))
    if default := re.search(r'getDefaultDialect\(\)\s*\{\s*return\s+"(\w+)"', op["extraClassDeclaration"] or ""):
        facts["default_dialect"] = default[1]
    if op["assemblyFormat"] is not None and (syntax := parse_format(op["assemblyFormat"])) is not None:
        facts["syntax"] = syntax
    elif op["hasCustomAssemblyFormat"] or op["assemblyFormat"]:
        facts["handwritten_syntax"] = True
    if op["hasVerifier"] or op["hasRegionVerifier"]:
        facts["handwritten_rules"] = True
    if op["availability"]:
        facts["availability"] = availability(op["availability"], tables.names)
    if op.is_a("SPIRV_Op") and (encoding := _encoding(op, tables.names)):
        facts["encoding"] = encoding
    return facts


def _encoding(op: Record, names: Names) -> Encoding | None:
    arguments = [name for _, name in op["arguments"]]
    if instruction_set := op["extendedInstSetName"]:
        return Encoding(opcode=op["extendedInstOpcode"], instruction_set=instruction_set, arguments=arguments)
    opcode = names.enum_number(f"Opcode::{op['spirvOpName']}") if op["hasOpcode"] else None
    return None if opcode is None else Encoding(opcode=opcode, arguments=arguments)


def _effects(op: Record) -> set[str]:
    """The memory effects that the op declares, on itself or on a value, as traits: `MemoryRead`."""
    declared = [effect for trait in flatten(op["traits"]) for effect in trait["effects"] or ()]
    declared += [effect for part, _ in op["arguments"] + op["results"] for effect in part["decorators"] or ()]
    return {f"Memory{short_name(effect['effect'])}" for effect in declared if effect["effect"]}


def _parts(dag: list[tuple[Record, str]]) -> list[tuple[Record, str]]:
    return [(record["constraint"] if record.is_a("OpVariable") else record, name) for record, name in dag]


def _slot(record: Record, name: str, namespace: str, tables: Tables) -> ValueSlot:
    slot = ValueSlot(name=name, constraint=tables.constraint(record, namespace))
    if record.is_a("VariadicOfVariadic"):
        slot["arity"], slot["segments"] = "nested", record["segmentAttrName"]
    elif record.is_a("Variadic", "VariadicRegion", "VariadicSuccessor"):
        slot["arity"] = "variadic"
    elif record.is_a("Optional"):
        slot["arity"] = "optional"
    return slot


def _attribute(record: Record, name: str, namespace: str, tables: Tables) -> AttributeSlot:
    slot = AttributeSlot(name=name, constraint=tables.constraint(record, namespace))
    is_unit = tables.facts["constraints"][slot["constraint"]].get("storage") == "UnitAttr"
    if record["isOptional"] or is_unit:
        slot["optional"] = True
    if record["defaultValue"] and not is_unit:
        slot["default"] = Predicates(tables.names, namespace).expression(record["defaultValue"])
    return slot


def _relation(trait: Record, reader: Predicates) -> Relation:
    relation = Relation(summary=trait["summary"], test=reader.predicate(trait["predicate"]))
    if trait.is_a("AllTypesMatch"):
        relation["same_type"] = trait["values"]
    elif trait.is_a("TypesMatchWith"):
        relation["source"], relation["target"] = trait["lhs"], trait["rhs"]
        relation["transform"] = reader.expression(trait["transformer"])
    return relation


def _add_trait(trait: Record, namespace: str, tables: Tables, facts: OpFacts) -> None:
    spelling = trait["cppInterfaceName"] or (trait["trait"] or trait.name).removesuffix("::Trait")
    path, _, template = spelling.removesuffix("::Impl").removesuffix(">").partition("<")
    name = short_name(path)
    if name in ("HasParent", "SingleBlockImplicitTerminator"):
        resolved = [tables.names.op_name(class_.strip(), namespace) for class_ in template.split(",")]
        if ops := [op for op in resolved if op] if all(resolved) else []:
            if name == "HasParent":
                facts["parents"] = ops
            else:
                facts["terminator"] = ops[0]
    elif template:
        name += f"<{','.join(map(short_name, template.split(',')))}>"
    names = [name]
    if trait.is_a("SideEffectsTraitBase") and trait["effects"] == []:
        names.append("NoMemoryEffect")
    known = facts.setdefault("traits", [])
    known += [name for name in names if name not in known]
