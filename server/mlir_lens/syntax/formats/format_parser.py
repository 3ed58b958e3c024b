"""Compiles an op's declarative format into a parser."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from mypy_extensions import mypyc_attr

from mlir_lens import ir
from mlir_lens.catalog.schema import Element
from mlir_lens.ir import Type
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Arity
from mlir_lens.releases import TRUNK
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.format_attributes import attribute_syntax, case_syntax
from mlir_lens.syntax.formats.format_types import Found, plan_deductions, type_key
from mlir_lens.syntax.formats.property_lists import PropertyList, refused_in_dictionary
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.formats.spacing import UnreadableFormat, is_keyword
from mlir_lens.syntax.grammars import attribute_grammar, type_grammar
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState, RegionSyntax, ResultTypes

Step = Callable[[OpParser, OpState, Found], object]
Test = Callable[[OpParser], bool]

_BUILTIN_NAMES = {
    "ComplexType": "complex",
    "FunctionType": "function",
    "IndexType": "index",
    "IntegerType": "integer",
    "MemRefType": "memref",
    "RankedTensorType": "tensor",
    "UnrankedMemRefType": "unranked_memref",
    "VectorType": "vector",
}


def compile_parser(op: OpSignature) -> Callable[[OpParser, OpState], None] | None:
    try:
        return FormatCompiler(op).compile() if "syntax" in op.facts else None
    except UnreadableFormat:
        return None


def part_name(element: Element) -> str:
    """`lhs` for `$lhs`. The directives that stand for all parts of a kind are `*operands` and the like."""
    if isinstance(element, str):
        return element[1:]
    return part_name(element[1]) if element[0] == "enum" else f"*{element[0]}"


def arity_of(op: OpSignature, name: str) -> Arity:
    for groups in (op.operands, op.results, op.regions, op.successors):
        if name in groups.index:
            return groups.all[groups.index[name]].arity
    return "variadic"


def is_flag(op: OpSignature, element: Element) -> bool:
    """A unit attribute: its optional group is all that is written of it."""
    name = part_name(element)
    return element[0] == "$" and name in op.attribute_slots and op.constraints[name].storage == "UnitAttr"


def _run(steps: list[Step]) -> Step:
    def run(p: OpParser, state: OpState, found: Found) -> None:
        for step in steps:
            step(p, state, found)

    return run


def _listed(value: Any, arity: Arity) -> list[Any]:
    """Directives give one value or None for a part that is not variadic."""
    return list(value) if arity in ("variadic", "nested") else [] if value is None else [value]


def _storing(key: str, read: Callable[[OpParser], list[Any]]) -> Step:
    return lambda p, state, found: found.__setitem__(key, read(p))


def _reader(arity: Arity, starts: Test, item: Callable[[OpParser], Any]) -> Callable[[OpParser], list[Any]]:
    def several(p: OpParser) -> list[Any]:
        return p.separated(lambda: item(p)) if starts(p) else []

    def group(p: OpParser) -> list[Any]:
        return p.bracketed("(", lambda: item(p))

    match arity:
        case "one":
            return lambda p: [item(p)]
        case "optional":
            return lambda p: [item(p)] if starts(p) else []
        case "nested":
            return lambda p: p.separated(lambda: group(p)) if p.at("(") else []
    return several


@mypyc_attr(allow_interpreted_subclasses=True)
class FormatCompiler:
    def __init__(self, op: OpSignature) -> None:
        self.op = op
        self.typed: set[str] = set()
        self.written: set[str] = set()

    def compile(self) -> Callable[[OpParser, OpState], None]:
        steps = self._steps(self.op.facts["syntax"])
        steps += self._assembly()

        def parse(p: OpParser, state: OpState) -> None:
            found: Found = {}
            for step in steps:
                step(p, state, found)

        return parse

    def _steps(self, elements: list[Element]) -> list[Step]:
        return [self._step(element) for element in elements if element[0] != "space"]

    def _step(self, element: Element) -> Step:
        match element:
            case str() if not element.startswith("$"):
                if is_keyword(element):
                    return lambda p, state, found: p.expect_keyword(element)
                return lambda p, state, found: p.expect(element)
            case ["attr-dict" | "attr-dict-with-keyword"]:
                keyword, refused = element[0] != "attr-dict", refused_in_dictionary(self.op)
                return lambda p, state, found: state.read_attributes(keyword=keyword, refused=refused)
            case ["prop-dict"] if self.op.facts.get("strict_properties"):
                properties = PropertyList(self.op)
                return lambda p, state, found: properties.parse(p, state)
            case ["prop-dict"]:
                return _properties
            case ["type", part]:
                return self._types(part, is_qualified=False)
            case ["qualified", ["type", part]]:
                return self._types(part, is_qualified=True)
            case ["functional-type", inputs, results]:
                return self._functional_type(part_name(inputs), part_name(results))
            case ["optional", then, otherwise, anchor]:
                return self._optional(then, otherwise, anchor)
            case ["oilist", *clauses]:
                return self._any_order(clauses)
            case ["custom", name, *arguments]:
                return self._directive(name, arguments)
            case ["qualified", part]:
                return self._variable(part)[1]
            case str() | ["enum", _] | ["operands" | "regions" | "successors"]:  # mypyc gets `as` wrong here
                return self._variable(element)[1]
        raise UnreadableFormat

    def _variable(self, part: Element, *, is_optional: bool = False) -> tuple[Test, Step]:
        self.written.add(name := part_name(part))
        if name in self.op.attribute_slots:
            constraint = self.op.constraints[name]
            if part[0] == "enum":
                syntax = case_syntax(name, constraint)
            else:
                syntax = attribute_syntax(name, constraint, is_optional=is_optional, is_qualified=False)
            return syntax.starts, lambda p, state, found: state.attributes.__setitem__(name, syntax.parse(p))
        item: Callable[[OpParser], Any]
        if name in self.op.regions.index or name == "*regions":
            first, item = "{", lambda p: p.region()
        elif name in self.op.successors.index or name == "*successors":
            first, item = "^", OpParser.successor
        else:
            first, item = "%", OpParser.use

        def starts(p: OpParser) -> bool:
            return p.at(first)

        return starts, _storing(name, _reader(arity_of(self.op, name), starts, item))

    def _types(self, part: Element, *, is_qualified: bool) -> Step:
        name = part_name(part)
        self.typed.add(name)
        arity = arity_of(self.op, name)
        if arity != "one":
            # A variadic list has at least one type; only an optional one may be left out.
            starts: Test = (lambda p: True) if arity == "variadic" else type_grammar.starts_type
            return _storing(type_key(name), _reader(arity, starts, OpParser.type))
        constraint = self.op.constraints[name]
        definition = None if is_qualified else constraint.definition
        is_checked = not is_qualified and (constraint.storage or definition)

        def read(p: OpParser) -> list[Type]:
            start = p.pos
            if definition and not p.at("!"):
                if definition.has_body:
                    return [definition.parse_stripped(p)]
                if not definition.is_readable:
                    raise p.unreadable()
            type = p.type()
            if is_checked and not constraint.is_of_class(type):
                wanted = definition.name if definition else _BUILTIN_NAMES.get(constraint.storage)
                detail = f": expected {'' if definition else 'builtin.'}{wanted}, but found {type!r}" if wanted else ""
                stripped = definition and definition.has_body
                raise p.error(
                    "invalid kind of Type specified" if stripped else f"invalid kind of type specified{detail}", start
                )
            return [type]

        return _storing(type_key(name), read)

    def _functional_type(self, inputs: str, results: str) -> Step:
        self.typed |= {inputs, results}

        def step(p: OpParser, state: OpState, found: Found) -> None:
            type = p.function_type()
            found[type_key(inputs)], found[type_key(results)] = list(type.inputs), list(type.results)

        return step

    def _optional(self, then: list[Element], otherwise: list[Element], anchor: int) -> Step:
        anchored = (then + otherwise)[anchor]
        first, *rest = [element for element in then if element[0] != "space"]
        flag = anchored if is_flag(self.op, anchored) and anchored != first else None
        enter = self._guard(first)
        branches = [self._steps([each for each in elements if each != flag]) for elements in (rest, otherwise)]
        if flag:
            branches[anchor >= len(then)].append(_setting(flag[1:]))
        present, absent = map(_run, branches)
        return lambda p, state, found: (present if enter(p, state, found) else absent)(p, state, found)

    def _guard(self, first: Element) -> Step:
        """Reads the first element of an optional group, and says whether it was there."""
        if isinstance(first, str) and not first.startswith("$"):
            if is_keyword(first):
                return lambda p, state, found: p.accept_keyword(first)
            return lambda p, state, found: p.accept(first)
        starts: Test
        if first[0] == "custom":
            starts, step = lambda p: True, self._step(first)
        elif first[0] == "type" or first[1][0] == "type":
            starts, step = type_grammar.starts_type, self._step(first)
        else:
            starts, step = self._variable(first[1] if first[0] == "qualified" else first, is_optional=True)

        def enter(p: OpParser, state: OpState, found: Found) -> bool:
            start = p.pos
            if starts(p):
                step(p, state, found)
            return p.pos != start

        return enter

    def _clause(self, elements: list[Element]) -> list[Step]:
        """Before trunk, an optional builtin attribute may be missing even after its keyword."""
        if self.op.release >= TRUNK:
            return self._steps(elements)

        def may_be_missing(element: Element) -> bool:
            if not isinstance(element, str) or element[0] != "$" or element[1:] not in self.op.attribute_slots:
                return False
            slot, constraint = self.op.attribute_slots[element[1:]], self.op.constraints[element[1:]]
            is_builtin = constraint.storage in ("ArrayAttr", "IntegerAttr") and not constraint.enum
            return is_builtin and slot.get("optional", False)

        return [
            self._guard(each) if may_be_missing(each) else self._step(each) for each in elements if each[0] != "space"
        ]

    def _any_order(self, clauses: list[list[Element]]) -> Step:
        steps = {}
        for keyword, *elements in clauses:
            is_bare = len(elements) == 1 and is_flag(self.op, elements[0])
            steps[keyword] = _setting(elements[0][1:]) if is_bare else _run(self._clause(elements))

        def step(p: OpParser, state: OpState, found: Found) -> None:
            seen = set()
            while keyword := next((k for k in steps if (p.accept_keyword if is_keyword(k) else p.accept)(k)), None):
                if keyword in seen:
                    once = "clause can appear at most once in the expansion of the oilist directive"
                    raise p.error(f"`{keyword}` {once}", state.start)
                seen.add(keyword)
                steps[keyword](p, state, found)

        return step

    def _directive(self, name: str, arguments: list[Element]) -> Step:
        fit = self.op.directive(hooks.FittedDirectiveParser, name)
        read = fit(self.op, arguments) if fit else self.op.directive(hooks.DirectiveParser, name)
        if read is None:
            raise UnreadableFormat
        inputs = [self._input(argument) for argument in arguments if argument[0] in ("ref", "word")]
        outputs = [self._output(argument) for argument in arguments if argument[0] not in ("ref", "word")]

        def step(p: OpParser, state: OpState, found: Found) -> None:
            for store, value in zip(outputs, read(p, *[get(state, found) for get in inputs]), strict=True):
                store(state, found, value)

        return step

    def _key(self, argument: Element) -> tuple[str, Arity]:
        name = part_name(argument[1] if argument[0] == "type" else argument)
        return type_key(name) if argument[0] == "type" else name, arity_of(self.op, name)

    def _input(self, argument: Element) -> Callable[[OpState, Found], Any]:
        if argument[0] == "word":
            return lambda state, found: argument[1]
        key, arity = self._key(argument[1])
        if key == "*attr-dict":
            return lambda state, found: state.attributes
        if key in self.op.attribute_slots:
            return lambda state, found: state.attributes.get(key)
        if arity in ("variadic", "nested"):
            return lambda state, found: found.get(key, [])
        return lambda state, found: next(iter(found.get(key, ())), None)

    def _output(self, argument: Element) -> Callable[[OpState, Found, Any], object]:
        key, arity = self._key(argument)
        (self.typed if argument[0] == "type" else self.written).add(key.removeprefix(type_key("")))
        if key in ("*attr-dict", "*prop-dict"):
            return lambda state, found, value: state.attributes.update(value)
        if key in self.op.attribute_slots:
            return lambda state, found, value: state.attributes.update({} if value is None else {key: value})
        return lambda state, found, value: found.__setitem__(key, _listed(value, arity))

    # From what was read to the op's state

    def _assembly(self) -> list[Step]:
        op = self.op
        typed = set(self.typed)
        typed.update(op.operands.index if "*operands" in typed else (), op.results.index if "*results" in typed else ())
        plan = plan_deductions(op, typed)
        is_inferred = not typed.issuperset(op.results.index.keys() - plan.keys())
        if (op.operands.index.keys() - typed - plan.keys()) or (is_inferred and not ResultTypes.of(op)):
            raise UnreadableFormat
        # The types that a later deduction needs may be written only as one list.
        steps: list[Step] = [
            _spreading(op, kind) for kind in ("operands", "results") if plan and f"*{kind}" in self.typed
        ]

        def deduce(p: OpParser, state: OpState, found: Found) -> None:
            for name, deduction in plan.items():
                found[type_key(name)] = deduction(p, state, found)

        steps += [deduce] if plan else []
        steps += [self._operands()] if op.operands.all else []
        steps += [self._regions_and_successors] if op.regions.all or op.successors.all else []
        return [*steps, (lambda p, state, found: state.infer_results()) if is_inferred else self._results]

    def _operands(self) -> Step:
        op = self.op
        is_one_list, has_one_type_list = "*operands" in self.written, "*operands" in self.typed
        segments = {slot["name"]: slot["segments"] for slot in op.facts["operands"] if "segments" in slot}
        has_sizes = OPERAND_SEGMENTS in op.inherent and not is_one_list
        names = [group.name for group in op.operands.all]
        type_keys = list(map(type_key, names))

        def step(p: OpParser, state: OpState, found: Found) -> None:
            uses = [found.get(name, []) for name in names]
            types = [found.get(key, []) for key in type_keys]
            for name, attribute in segments.items():
                at = op.operands.index[name]
                state.attributes[attribute] = ir.i32_array(map(len, uses[at]))
                uses[at] = list(chain(*uses[at]))
                if not isinstance(types[at], Type):
                    types[at] = list(chain(*types[at]))
            if has_sizes:
                state.set_segments(*map(len, uses))
            if is_one_list or has_one_type_list:
                every_use = found.get("*operands", []) if is_one_list else list(chain(*uses))
                if has_one_type_list:
                    state.add(every_use, found.get(type_key("*operands"), []))
                elif len(types) == 1:
                    state.add(every_use, types[0])
                else:
                    state.add(every_use, list(chain(*[[each] if isinstance(each, Type) else each for each in types])))
            else:
                for group_uses, group_types in zip(uses, types, strict=True):
                    state.add(group_uses, group_types)

        return step

    def _results(self, p: OpParser, state: OpState, found: Found) -> None:
        if "*results" in self.typed:
            state.result_types = found.get(type_key("*results"), [])
            return
        groups = [found.get(type_key(name), []) for name in self.op.results.index]
        groups = [[group] if isinstance(group, Type) else group for group in groups]
        state.result_types = list(chain(*groups))
        if RESULT_SEGMENTS in self.op.inherent:
            state.attributes[RESULT_SEGMENTS] = ir.i32_array(map(len, groups))

    def _regions_and_successors(self, p: OpParser, state: OpState, found: Found) -> None:
        state.regions += found.get("*regions", [])
        for name, arity in self.op.regions.all if "*regions" not in self.written else ():
            state.regions += found.get(name) or ([RegionSyntax()] if arity == "one" else [])
        for name in ("*successors", *self.op.successors.index):
            state.successors += found.get(name, [])


def _spreading(op: OpSignature, kind: str) -> Step:
    groups = op.operands if kind == "operands" else op.results

    def step(p: OpParser, state: OpState, found: Found) -> None:
        types = found.get(type_key(f"*{kind}"), [])
        for name in groups.index:
            found[type_key(name)] = types[groups.range_of(name, len(types))]

    return step


def _setting(flag: str) -> Step:
    return lambda p, state, found: state.attributes.__setitem__(flag, ir.UNIT)


def _properties(p: OpParser, state: OpState, found: Found) -> None:
    if p.accept("<"):
        state.attributes.update(attribute_grammar.parse_entries(p))
        p.expect(">")
