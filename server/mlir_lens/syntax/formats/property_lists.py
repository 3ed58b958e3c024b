"""`prop-dict` under strict properties: the attributes that a format leaves out, as `<alignment = 4, nontemporal>`."""

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation
from mlir_lens.syntax.formats.attr_or_type_format import variables_in
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.format_attributes import AttributeSyntax, attribute_syntax, case_syntax
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars import attribute_grammar
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState
from mlir_lens.syntax.printing.printer import Printer


def refused_in_dictionary(op: OpSignature) -> list[str]:
    names = op.attribute_slots if op.facts.get("strict_properties") else ()
    return [name for name in names if "property" not in op.constraints[name].facts]


def value_syntax(name: str, constraint: Constraint) -> AttributeSyntax:
    if constraint.enum:
        return case_syntax(name, constraint)
    return attribute_syntax(name, constraint, is_optional=False, is_qualified=False)


class PropertyList:
    def __init__(self, op: OpSignature) -> None:
        self._op = op
        written = {*variables_in(op.facts.get("syntax", []))}
        self._values = {
            name: value_syntax(name, op.constraints[name]) for name in op.attribute_slots if name not in written
        }

    def parse(self, p: OpParser, state: OpState) -> None:
        if not p.accept("<"):
            return
        entries = self._dictionary(p, state) if p.at("{") else {}
        if not entries and not p.at(">"):
            p.separated(lambda: self._entry(p, entries))
        p.expect(">")
        state.attributes.update(entries)

    def _dictionary(self, p: OpParser, state: OpState) -> dict[str, Attribute]:
        entries = dict(attribute_grammar.parse_entries(p))
        for name, value in entries.items():
            if name not in self._values:
                problem = f"unknown key '\"{name}\"' when parsing properties dictionary"
            elif not self._op.constraints[name].is_of_class(value):
                problem = f"Invalid attribute `{name}` in property conversion: {value}"
            else:
                continue
            raise p.error(f"invalid properties {ir.DictionaryAttr.of(entries)}: {problem}", state.start)
        return entries

    def _entry(self, p: OpParser, entries: dict[str, Attribute]) -> None:
        start, name = p.pos, p.keyword()
        if name not in self._values or name in entries:
            complaint = f"duplicate or unknown property in properties dictionary: {name}"
            raise p.misspelt(complaint, start, [each for each in self._values if each not in entries])
        if self._op.constraints[name].storage == "UnitAttr" and not p.at("="):
            entries[name] = ir.UNIT
        else:
            p.expect("=")
            entries[name] = self._values[name].parse(p)

    def print(self, p: Printer, op: Operation) -> None:
        shown = [
            name if self._op.constraints[name].storage == "UnitAttr" else f"{name} = {syntax.spell(p.show, value)}"
            for name, syntax in self._values.items()
            if (value := op.attributes.get(name)) is not None and value is not self._op.implied.get(name)
        ]
        if shown:
            p.write(f" <{', '.join(shown)}>")
