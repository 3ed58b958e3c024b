"""Templates for types and attributes: of one that a dialect defines, or whatever satisfies a constraint."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import Element, Parameter
from mlir_lens.catalog.terms import is_instance
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ide.completion.templates import Hole, Template, choice, filled, handwritten, parse_template
from mlir_lens.ir import Attribute, Type, Unknowable
from mlir_lens.ir.attributes import BARE_NAME, quote
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.formats.spacing import Spacing, UnreadableFormat
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef, Definitions

_PLAIN_PARAMETERS = {"integer": "1", "boolean": "false", "string": '""', "affine_map": "(d0) -> (d0)"}


@memoized()
def _read(context: Definitions, text: str, *, is_type: bool) -> Type | Attribute:
    return BuiltinReader(text, context).type() if is_type else BuiltinReader(text, context).attribute()


@memoized()
def type_written(context: Definitions, text: str) -> Type | None:
    """None for a text that is something else."""
    try:
        return BuiltinReader(text, context).optional_type()
    except ParseError:
        return None


def _samples(context: Definitions, *, is_type: bool) -> Iterator[tuple[str, Type | Attribute]]:
    """Read as they are needed, since the later ones load dialects."""
    for text in handwritten("samples")["types" if is_type else "attributes"]:
        yield text, _read(context, text, is_type=is_type)


def _sample_for(constraint: Constraint, context: Definitions, *, is_type: bool) -> str | None:
    fitting = (text for text, value in _samples(context, is_type=is_type) if constraint.allows(value))
    of_class = (text for text, value in _samples(context, is_type=is_type) if constraint.is_of_class(value))
    return next(fitting, None) or next(of_class, None)


@memoized()
def sample_type(context: Definitions, constraint: Constraint) -> str:
    if constraint.built:
        return str(constraint.built)
    if constraint.definition:
        return filled(instance_template(constraint.definition))
    return _sample_for(constraint, context, is_type=True) or "f32"


def enum_keywords(enum: Enum) -> list[str]:
    return [case if BARE_NAME.fullmatch(case) else quote(case) for case in enum.cases]


def attribute_template(name: str, constraint: Constraint, context: Definitions, *, is_in_format: bool) -> Template:
    """An op's format leaves out what the definition already says; a dictionary does not."""
    definition, element = constraint.definition, DENSE_ARRAY_ELEMENTS.get(constraint.storage)
    if cases := enum_spellings(constraint, is_in_format=is_in_format):
        return (choice(name, cases.values()),)
    if definition:
        body = _body(definition) if is_in_format and definition.has_body else None
        return _owned(name, _stripped(body) if body else instance_template(definition))
    if constraint.storage.endswith("SymbolRefAttr") or (constraint.storage == "SymbolName" and is_in_format):
        return (Hole(name, "@name" if name == "sym_name" else f"@{name}", label=f"@{name}"),)
    if element:
        value = "false" if element is ir.I1 else "0.0" if isinstance(element, ir.FloatType) else "0"
        opener, closer = ("[", "]") if is_in_format else (f"array<{element}: ", ">")
        return opener, Hole(name, value, label=name), closer
    text = _sample_for(constraint, context, is_type=False) or "unit"
    if constraint.built and constraint.storage in ("IntegerAttr", "FloatAttr") and " : " in text:
        number = Hole(name, text.partition(" : ")[0], label=name)
        return (number,) if is_in_format else (number, f" : {constraint.built}")
    if text == '""':
        return '"', Hole(name, name, label=name), '"'
    return (Hole(name, text, label=name),)


def enum_spellings(constraint: Constraint, *, is_in_format: bool) -> dict[str, str]:
    """By keyword, how to write each case that the constraint allows."""
    if (enum := constraint.enum) is None:
        return {}
    values = {case: constraint.attribute_from(case) for case in enum.cases}
    allowed = [case for case, value in values.items() if constraint.allows(value)]
    keywords, definition = dict(zip(enum.cases, enum_keywords(enum), strict=True)), constraint.definition
    if is_in_format and constraint.integer_enum:
        wrapper = constraint.facts.get("keyword")
        return {case: f"{wrapper}<{case}>" if wrapper else keywords[case] for case in allowed}
    if definition and not definition.is_readable:
        return {}
    if is_in_format and definition and definition.has_body:
        return {case: definition.spell_body((case,), str).lstrip() for case in allowed}
    return {case: str(values[case]) for case in allowed}


def _owned(name: str, template: Template) -> Template:
    """Its holes become those of the op's attribute."""
    return tuple(each._replace(name=f"{name}.{each.name}") if isinstance(each, Hole) else each for each in template)


def _stripped(template: Template) -> Template:
    return template[1:] if template[0] == " " else template


def instance_template(definition: AttrOrTypeDef) -> Template:
    """With its name."""
    body = _body(definition)
    if not body or filled(body).startswith("<"):
        return definition.full_name, *body
    dialect, _, mnemonic = definition.full_name.partition(".")
    return f"{dialect}<{mnemonic}", *body, ">"


def _body(definition: AttrOrTypeDef) -> Template:
    if written := handwritten("attrs_and_types").get(definition.full_name):
        return parse_template(written)
    unknown = ("<", Hole("parameters", "", label="..."), ">") if definition.parameters else ()
    if definition.facts.get("handwritten_syntax"):
        return unknown
    try:
        return tuple(filter(None, _elements(definition, definition.facts.get("syntax", []), Spacing())))
    except UnreadableFormat:
        return unknown


def _elements(definition: AttrOrTypeDef, elements: list[Element], spacing: Spacing) -> Iterator[str | Hole]:
    """Only what must be written."""
    parameters = {f"${each['name']}": each for each in definition.parameters if each["kind"] != "self_type"}
    for element in elements:
        match element:
            case ["space", text]:
                yield spacing.whitespace(text).strip("\n")
            case ["optional", _, otherwise, _]:
                yield from _elements(definition, otherwise, spacing)
            case ["params"] | ["struct", ["params"]]:
                yield spacing.variable()
                yield from _listed(definition, list(parameters.values()), has_keys=element[0] == "struct")
            case ["struct", *members] if all(isinstance(member, str) for member in members):
                yield spacing.variable()
                yield from _listed(definition, [parameters[member] for member in members], has_keys=True)
            case ["qualified", str() as name] | (str() as name) if name in parameters:
                yield spacing.variable()
                yield _parameter(definition, parameters[name])
            case str():
                yield spacing.literal(element) + element
            case _:
                raise UnreadableFormat


def _listed(definition: AttrOrTypeDef, parameters: list[Parameter], *, has_keys: bool) -> Iterator[str | Hole]:
    required = [each for each in parameters if not each.get("optional")]
    for at, parameter in enumerate(required):
        yield ", " * bool(at) + f"{parameter['name']} = " * has_keys
        yield _parameter(definition, parameter)
    if not required:
        yield Hole("parameters", "", label="...")


def _parameter(definition: AttrOrTypeDef, parameter: Parameter) -> Hole:
    name, kind, context = parameter["name"], parameter["kind"], definition.context
    if kind == "enum":
        return choice(name, enum_keywords(definition.dialect.enums[parameter["of"]]))
    if kind not in ("type", "attribute"):
        return Hole(name, _PLAIN_PARAMETERS.get(kind, name), label=name)
    if parameter["of"][0] in "!#":
        inner = context.attr_or_type_def(parameter["of"])
        return Hole(name, filled(instance_template(inner)) if inner and inner is not definition else name, label=name)
    if parameter["of"] in DENSE_ARRAY_ELEMENTS:
        return Hole(name, "[0]", label=name)
    samples = _samples(context, is_type=kind == "type")
    return Hole(
        name, next((text for text, each in samples if _is_a(each, parameter["of"], definition)), name), label=name
    )


def _is_a(value: Type | Attribute, class_name: str, owner: AttrOrTypeDef) -> bool:
    try:
        return is_instance(value, class_name, owner.dialect)
    except Unknowable:
        return True
