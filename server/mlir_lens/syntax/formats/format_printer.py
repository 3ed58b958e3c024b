"""Compiles an op's declarative format into a printer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import Element
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.attr_or_type_format import variables_in
from mlir_lens.syntax.formats.format_attributes import attribute_syntax, case_syntax
from mlir_lens.syntax.formats.format_parser import arity_of, is_flag, part_name
from mlir_lens.syntax.formats.property_lists import PropertyList
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.formats.spacing import Spacing, UnreadableFormat
from mlir_lens.syntax.printing.printer import Printer, spell_stripped

Step = Callable[[Printer, Operation], None]
Getter = Callable[[Operation], Sequence[Any]]


def compile_printer(op: OpSignature) -> Step | None:
    try:
        return _Compiler(op).sequence(op.facts["syntax"]) if "syntax" in op.facts else None
    except UnreadableFormat:
        return None


def _flatten(element: Element) -> Iterator[Element]:
    yield element
    for inner in element if isinstance(element, list) else ():
        yield from _flatten(inner)


class _Compiler:
    def __init__(self, op: OpSignature) -> None:
        self.op = op
        self.spacing = Spacing()
        syntax = op.facts.get("syntax", [])
        self.has_properties = ["prop-dict"] in syntax
        self.elided = {*variables_in(syntax)} & op.inherent
        self.elided.update(slot["segments"] for slot in op.facts.get("operands", []) if "segments" in slot)
        if ["operands"] not in syntax:
            self.elided.add(OPERAND_SEGMENTS)
        if ["results"] not in _flatten(syntax):
            self.elided.add(RESULT_SEGMENTS)

    def sequence(self, elements: list[Element], guard: Element = None) -> Step:
        steps = [self._step(element, is_guard=element is guard) for element in elements]

        def run(p: Printer, op: Operation) -> None:
            for step in steps:
                step(p, op)

        return run

    def _step(self, element: Element, *, is_guard: bool) -> Step:
        match element:
            case ["space", "\n"]:
                return lambda p, op: p.newline()
            case ["space", text]:
                self.spacing.whitespace(text)
                return lambda p, op: p.write(text)
            case str() if not element.startswith("$"):
                literal = self.spacing.literal(element) + element
                return lambda p, op: p.write(literal)
            case ["optional", then, otherwise, anchor]:
                return self._optional(then, otherwise, anchor)
            case ["oilist", *clauses]:
                return self._clauses(clauses)
            case ["attr-dict" | "attr-dict-with-keyword" as name]:
                self.spacing.after_punctuation = False
                elided = self.op.inherent if self.has_properties else self.elided
                return lambda p, op: p.attributes(op, *elided, keyword=name != "attr-dict")
            case ["prop-dict"]:
                self.spacing.after_punctuation = False
                return PropertyList(self.op).print if self.op.facts.get("strict_properties") else self._properties
        space, step = self.spacing.variable(), self._content(element, is_guard)
        return lambda p, op: p.spaced(space, step, op)

    def _content(self, element: Element, is_guard: bool) -> Step:
        match element:
            case ["type", part] | ["qualified", ["type", part]]:
                name = part_name(part)
                is_stripped = element[0] == "type" and arity_of(self.op, name) == "one"
                if is_stripped and (definition := self.op.constraints[name].definition) and definition.has_body:
                    get = self._getter(name)
                    return lambda p, op: p.write(spell_stripped(get(op)[0].type, p.show))
                return self._listing(name, lambda p, value: p.type(value.type))
            case ["functional-type", inputs, results]:
                takes, gives = self._getter(part_name(inputs)), self._getter(part_name(results))
                return lambda p, op: p.function_type([v.type for v in takes(op)], [v.type for v in gives(op)])
            case ["custom", name, *arguments]:
                fit = self.op.directive(hooks.FittedDirectivePrinter, name)
                write = fit(arguments) if fit else self.op.directive(hooks.DirectivePrinter, name)
                if write is None:
                    raise UnreadableFormat
                getters = [self._argument(argument) for argument in arguments]
                return lambda p, op: write(p, op, *(get(op) for get in getters))
        is_qualified = element[0] == "qualified"
        name = part_name(element[1] if is_qualified else element)
        if name in self.op.attribute_slots:
            constraint = self.op.constraints[name]
            if element[0] == "enum":
                syntax = case_syntax(name, constraint)
            else:
                syntax = attribute_syntax(name, constraint, is_optional=is_guard, is_qualified=is_qualified)
            default = self.op.implied.get(name)
            return lambda p, op: p.write(
                syntax.spell(p.show, value) if (value := op.attributes.get(name, default)) else ""
            )
        if name in self.op.regions.index or name == "*regions":
            return self._listing(name, lambda p, region: p.region(region, terminators=not ends_plainly(region)))
        if name in self.op.successors.index or name == "*successors":
            return self._listing(name, lambda p, block: p.successor(block))
        return self._listing(name, lambda p, value: p.value(value))

    def _getter(self, name: str) -> Getter:
        definition = self.op
        if name.startswith("*"):
            return lambda op: getattr(op, name[1:])
        if name in definition.results.index:
            return lambda op: op.result_group(name)
        if name in definition.regions.index:
            return lambda op: op.regions[definition.regions.range_of(name, len(op.regions))]
        if name in definition.successors.index:
            return lambda op: op.successors[definition.successors.range_of(name, len(op.successors))]
        if segments := definition.facts["operands"][definition.operands.index[name]].get("segments"):
            return lambda op: op.nested_operands(name, segments)
        return lambda op: op.operand_group(name)

    def _listing(self, name: str, write: Callable[[Printer, Any], None]) -> Step:
        get = self._getter(name)
        if arity_of(self.op, name) != "nested":
            return lambda p, op: p.separated(get(op), lambda item: write(p, item))

        def group(p: Printer, items: Sequence[Any]) -> None:
            p.write("(")
            p.separated(items, lambda item: write(p, item))
            p.write(")")

        return lambda p, op: p.separated(get(op), lambda items: group(p, items))

    def _argument(self, argument: Element) -> Callable[[Operation], Any]:
        match argument:
            case ["word", word]:
                return lambda op: word
            case ["ref", inner]:
                return self._argument(inner)
            case ["attr-dict" | "prop-dict"]:
                return lambda op: op.attributes
        is_type = argument[0] == "type"
        name = part_name(argument[1] if is_type else argument)
        if name in self.op.attribute_slots:
            return lambda op: op.attributes.get(name)
        get, arity = self._getter(name), arity_of(self.op, name)

        def shaped(item: Any) -> Any:
            return [shaped(each) for each in item] if isinstance(item, list | tuple) else item.type if is_type else item

        if arity in ("variadic", "nested"):
            return lambda op: shaped(get(op))
        return lambda op: next(iter(shaped(get(op))), None)

    def _presence(self, element: Element) -> Callable[[Operation], bool]:
        whole = [part_name(each) for each in _flatten(element) if each in (["operands"], ["results"])]
        tests = [self._has(name) for name in [*variables_in(element), *whole]]
        return lambda op: any(test(op) for test in tests)

    def _has(self, name: str) -> Callable[[Operation], bool]:
        if name in self.op.attribute_slots:
            return lambda op: op.attributes.get(name) not in (None, self.op.implied.get(name))
        get = self._getter(name)
        if name in self.op.regions.index and arity_of(self.op, name) == "one":
            return lambda op: bool(get(op)[0].blocks)
        return lambda op: bool(get(op))

    def _optional(self, then: list[Element], otherwise: list[Element], anchor: int) -> Step:
        anchored = (then + otherwise)[anchor]
        first = next(element for element in then if element[0] != "space")
        flag = anchored if is_flag(self.op, anchored) and anchored != first else None
        is_set = self._presence(anchored)
        present, absent = (self.sequence([each for each in part if each != flag], first) for part in (then, otherwise))
        return lambda p, op: (present if is_set(op) == (anchor < len(then)) else absent)(p, op)

    def _clauses(self, clauses: list[list[Element]]) -> Step:
        self.spacing.literal(" ")
        compiled = []
        for clause in clauses:
            self.spacing = Spacing()
            is_bare = len(clause) == 2 and is_flag(self.op, clause[1])
            compiled.append((self._presence(clause), self.sequence(clause[:1] if is_bare else clause)))

        def step(p: Printer, op: Operation) -> None:
            for is_set, write in compiled:
                if is_set(op):
                    write(p, op)

        return step

    def _properties(self, p: Printer, op: Operation) -> None:
        shown = {
            name: value
            for name, value in op.attributes.items()
            if name in self.op.inherent - self.elided and value is not self.op.implied.get(name)
        }
        if shown:
            p.write(f" <{p.show(ir.DictionaryAttr.of(shown))}>")


def ends_plainly(region: ir.Region) -> bool:
    """Whether its terminator is the bare one that the parser would add."""
    owner, last = region.parent, region.blocks[0].last if region.blocks else None
    is_implied = owner is not None and owner.has_trait("SingleBlockImplicitTerminator")
    return is_implied and last is not None and not (last.operands or last.results or last.attributes)
