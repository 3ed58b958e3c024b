"""The constraints and enums that a dialect's definitions share."""

import json
import re

from mlir_lens.catalog.importer.predicates import UNCHECKED, Predicates
from mlir_lens.catalog.importer.records import Names, Record, class_name, enum_width, short_name
from mlir_lens.catalog.schema import Availability, Constraint, DialectFacts, EnumFacts


def innermost(attribute: Record) -> Record:
    """Without the wrappers that make an attribute optional, defaulted or confined."""
    while attribute["baseAttr"]:
        attribute = attribute["baseAttr"]
    return attribute


def availability(requirements: list[Record], names: Names) -> Availability:
    found = Availability()
    for requirement in requirements:
        constants = re.findall(r"\w+::\w+(?![\w:])", f"{requirement['instance']} {requirement['instancePreparation']}")
        keywords = [keyword for constant in constants if (keyword := names.enum_keyword(constant))]
        if not keywords:
            continue
        if requirement.is_a("MinVersion"):
            found["min_version"] = keywords[0]
        elif requirement.is_a("MaxVersion"):
            found["max_version"] = keywords[0]
        elif requirement.is_a("Extension"):
            found["extensions"] = keywords
        elif requirement.is_a("Capability"):
            found["capabilities"] = keywords
    return found


class Tables:
    def __init__(self, names: Names, facts: DialectFacts) -> None:
        self.names = names
        self.facts = facts
        self._positions = {json.dumps(constraint): at for at, constraint in enumerate(facts["constraints"])}
        self._by_record: dict[str, int] = {}

    def enum(self, record: Record) -> str:
        """Enter the enum, and return its key."""
        key: str = record["className"]
        if key not in self.facts["enums"]:
            self.facts["enums"][key] = self._enum_facts(record)
        return key

    def _enum_facts(self, record: Record) -> EnumFacts:
        cases: list[Record] = record["enumerants"]
        facts = EnumFacts(
            qualified_name=f"{record['cppNamespace']}::{record['className']}",
            summary=record["summary"],
            width=enum_width(record),
            cases={case["str"]: case["value"] for case in cases},
        )
        if record.is_a("BitEnumBase", "BitEnumAttr"):
            facts["separator"] = record["separator"]
            facts["prefers_groups"] = bool(record["printBitEnumPrimaryGroups"])
        if needs := {
            case["str"]: availability(case["availability"], self.names) for case in cases if case["availability"]
        }:
            facts["availability"] = needs
        if implies := {case["str"]: [other["str"] for other in case["implies"]] for case in cases if case["implies"]}:
            facts["implies"] = implies
        return facts

    def constraint(self, record: Record, namespace: str) -> int:
        """Enter the constraint, and return its position."""
        if record.name not in self._by_record:
            constraint = self._constraint_facts(record, namespace)
            position = self._positions.setdefault(json.dumps(constraint), len(self._positions))
            if position == len(self.facts["constraints"]):
                self.facts["constraints"].append(constraint)
            self._by_record[record.name] = position
        return self._by_record[record.name]

    def _constraint_facts(self, record: Record, namespace: str) -> Constraint:
        if record.is_a("Property"):
            return self._property_facts(record, namespace)
        reader = Predicates(self.names, namespace)
        # Diagnostics name a constraint by its summary, or failing that by its record.
        facts = Constraint(summary=record["summary"] or ("" if record.name.startswith("anonymous_") else record.name))
        if record["predicate"] and (test := reader.predicate(record["predicate"])) is not True:
            facts["test"] = test
        typed = record["baseType"] if record.is_a("Optional", "Variadic") else record
        if record.is_a("Attr"):
            typed = record["valueType"]
            base = innermost(record)
            facts["storage"] = (
                "SymbolName" if base.name == "SymbolNameAttr" else class_name(record["storageType"] or "Attribute")
            )
            if base.is_a("EnumAttrInfo"):
                facts["enum"] = self.enum(base)
        if typed and typed["builderCall"] and (builds := reader.expression(typed["builderCall"])) != UNCHECKED:
            facts["builds"] = builds
        class_ = record["storageType"] if record.is_a("Attr") else typed and (typed["cppType"] or typed["cppClassName"])
        if "enum" not in facts and class_ and (definition := self.names.definition(class_, namespace)):
            facts["definition"] = definition
        elif class_ and not record.is_a("Attr") and class_name(class_) != "Type":
            facts["storage"] = class_name(class_)
        return facts

    def _property_facts(self, record: Record, namespace: str) -> Constraint:
        facts = Constraint(summary=record["summary"] or "", property="other")
        if record.is_a("EnumProp") and record["enum"]:
            facts["property"], facts["enum"] = "enum", self.enum(record["enum"])
            if record["mnemonic"]:
                facts["keyword"] = record["mnemonic"]
        elif record.is_a("EnumProp", "EnumProperty") and (enum := self.names.enum(record["storageType"], namespace)):
            facts["property"], facts["enum"] = "enum", self.enum(enum)  # before 21 it is named, not given
        elif short_name(record.name) in ("UnitProp", "UnitProperty"):
            facts["property"], facts["storage"] = "unit", "UnitAttr"
        return facts
